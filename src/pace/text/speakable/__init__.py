"""Makes a model's text fit to be spoken: cleaned as it streams, then respelled for the voice."""

from pace.text.speakable.cleaner import SpeechCleaner, Word, join_words, speakable
from pace.text.speakable.pronunciation import pronounce
from pace.text.speakable.quoting import verbatim

__all__ = ["SpeechCleaner", "Word", "join_words", "pronounce", "speakable", "verbatim"]
