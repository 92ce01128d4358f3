"""Audio as it arrives, and where the voice is in it.

Silero says whether a sound is speech, but takes about 100 ms to notice that it has stopped. The
level says that at once, so a frame is voiced when both agree.
"""

from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pace.speech.audio import HEARING_RATE, Audio, joined

FRAME = 512  # samples, as Silero takes them
FRAME_SECONDS = FRAME / HEARING_RATE
Detector = Callable[[Audio], float]  # the probability that a frame is speech

_LEAST_SPEECH = 3  # frames; a click or a bump can pass for one or two
_MARGIN = 10  # frames kept on each side of the speech
_SILERO_LAG = 6  # frames; if it still hears speech after these, the speech is merely soft
_LEVEL_MEMORY = 100
_LONG_PAUSE = 20  # frames
_PAUSE_SHAPE = np.bartlett(31)  # about a second, so that the end of a sentence beats a breath


def is_noisy(speech: Audio) -> bool:
    """Whether the room is within 30 dB of the loudest syllable."""
    levels = speech[: len(speech) - len(speech) % FRAME].reshape(-1, FRAME).std(axis=1)
    return bool(levels.max() < 32 * np.percentile(levels, 5))


class Recording:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._frames: list[Audio] = []
        self._rest = joined([])
        self._levels: deque[float] = deque(maxlen=_LEVEL_MEMORY)
        self._loud_end = 0
        self._probabilities: list[float] = []
        self._speech_frames = 0
        self._voice_start: int | None = None
        self.voice_end = 0  # in frames

    @property
    def has_speech(self) -> bool:
        return self._speech_frames >= _LEAST_SPEECH

    @property
    def pause(self) -> float:
        """Seconds since the voice stopped."""
        return (len(self._frames) - self.voice_end) * FRAME_SECONDS

    @property
    def start(self) -> float:
        """The second at which `speech` starts."""
        return self._first_frame * FRAME_SECONDS

    @property
    def length(self) -> float:
        """Seconds from `start` to the last word."""
        return self.voice_end * FRAME_SECONDS - self.start

    def add(self, block: Audio) -> None:
        audio = joined([self._rest, block])
        whole = len(audio) - len(audio) % FRAME
        self._rest = audio[whole:]
        for frame in audio[:whole].reshape(-1, FRAME):
            self._frames.append(frame)
            self._judge(frame)

    def speech(self) -> Audio:
        """From just before the first word to just after the last."""
        return joined(self._frames[self._first_frame : self.voice_end + _MARGIN])

    def speech_in_context(self) -> Audio:
        """With up to a second on each side, where noise may have hidden a soft sound."""
        first = max(0, self._first_frame - 2 * _MARGIN)
        return joined(self._frames[first : self.voice_end + 3 * _MARGIN])

    def cut(self, least: float, most: float) -> Audio:
        """Take so many seconds off the front, at their best pause. Empty if they held no speech.

        Every frame goes to one side of the cut, so no word is lost or heard twice.
        """
        first = self._first_frame
        low, high = (first + round(seconds / FRAME_SECONDS) for seconds in (least, most))
        at = low + (
            _first_pause(self._probabilities[low:high]) or _quietest(self._frames[low:high])
        )
        heard = _heard(self._probabilities[:at], 0.3)
        has_speech = len(_heard(self._probabilities[:at], 0.5)) >= _LEAST_SPEECH
        piece = joined(self._frames[first : min(at, heard[-1] + _MARGIN)] if has_speech else [])
        del self._frames[:at], self._probabilities[:at]
        self.voice_end, self._loud_end = self.voice_end - at, self._loud_end - at
        self._speech_frames = len(_heard(self._probabilities, 0.5))
        self._voice_start = min(_heard(self._probabilities, 0.3), default=None)
        return piece

    @property
    def _first_frame(self) -> int:
        return max(0, (self._voice_start or 0) - _MARGIN)

    def _judge(self, frame: Audio) -> None:
        now = len(self._frames)
        probability = self._detector(frame)
        level = float(frame.std())
        self._levels.append(level)
        levels = sorted(self._levels)
        room, loudest = levels[len(levels) // 10], levels[-1]
        is_loud = probability > 0.3 and level > max(2 * room, loudest / 30)
        is_soft = probability > 0.5 and now - self._loud_end > _SILERO_LAG
        self._probabilities.append(probability)
        self._speech_frames += probability > 0.5
        if is_loud:
            self._loud_end = now
        if is_loud or is_soft:
            self.voice_end = now
        if self._voice_start is None and probability > 0.3:
            self._voice_start = now - 1


def _heard(probabilities: list[float], least: float) -> list[int]:
    return [at for at, probability in enumerate(probabilities) if probability > least]


def _first_pause(probabilities: list[float]) -> int | None:
    """Whisper often leaves out what follows a long pause, above all if it is softer."""
    stretches = sliding_window_view(np.array(probabilities), _LONG_PAUSE)
    silent = np.flatnonzero(stretches.max(axis=1) <= 0.3)
    return int(silent[0]) + _LONG_PAUSE // 2 if len(silent) else None


def _quietest(frames: list[Audio]) -> int:
    """The quietest frame near the middle of the quietest second."""
    levels, reach = np.std(frames, axis=1), len(_PAUSE_SHAPE) // 2
    middle = reach + int(np.argmin(np.convolve(levels, _PAUSE_SHAPE, "valid")))
    return middle - 4 + int(np.argmin(levels[middle - 4 : middle + 5]))
