"""Pictures of the screen."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pace.core.geometry import Monitor

# Rows, columns, and four bytes: blue, green, red, unused. Screens deliver that order.
Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Frame:
    monitor: Monitor
    pixels: Pixels = field(repr=False)
