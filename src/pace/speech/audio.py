"""Audio inside Pace is mono float32."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Audio = NDArray[np.float32]

HEARING_RATE = 16_000
SPEAKING_RATE = 22_050


@dataclass(frozen=True)
class Segment:
    """Words, and the seconds between which they were said."""

    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Decoded:
    text: str
    confidence: float  # the geometric mean of its tokens' probabilities
    weakest: float  # the lowest probability of any part of a word
    is_endless: bool = False  # the decoder had to be stopped, so the text is not what was said


def joined(pieces: list[Audio]) -> Audio:
    return np.concatenate(pieces) if pieces else np.zeros(0, np.float32)
