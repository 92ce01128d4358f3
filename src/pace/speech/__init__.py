"""The microphone, the speaker, voice detection, recognition and synthesis."""
