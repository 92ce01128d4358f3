"""The layout of Whisper's 30 s window, on which its converter and the recogniser must agree."""

POSITIONS = 1500  # of 20 ms, two mel frames each
FAR_POSITIONS = [400 + 1099 * step // 99 for step in range(100)]  # from 8 s to the very end
SILENT_MEL = -0.7  # where silence lies in the features of speech at a usual level
