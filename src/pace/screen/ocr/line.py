"""What OCR finds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pace.core.geometry import Box


@dataclass(frozen=True)
class Line:
    """One label, or one line of a column."""

    text: str = field(repr=False)
    box: Box  # in the picture's pixels
    confidence: float

    def within(self, outer: Box) -> "Line":
        """This line of a crop, in the picture that `outer` was cropped from."""
        return Line(self.text, self.box.moved(outer.x, outer.y), self.confidence)


def in_reading_order(lines: Iterable[Line]) -> list[Line]:
    """Row by row, each from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.box.centre[1], line.box.x)):
        if rows and line.box.y < rows[-1][0].box.centre[1]:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.x)]
