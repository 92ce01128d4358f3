"""What lies above, below and beside an element."""

from collections.abc import Callable, Sequence

from pace.core.geometry import Box
from pace.screen.layout import aligned, distance
from pace.screen.targeting.page import CONTROL, Item


def abreast(one: Box, other: Box) -> bool:
    """Looser than one line of text: a button beside two lines is abreast of both."""
    overlap = min(one.bottom, other.bottom) - max(one.y, other.y)
    return 3 * overlap > min(one.height, other.height)


_IS_ON_SIDE: dict[str, Callable[[Box, Box], bool]] = {
    "above": lambda box, anchor: box.centre[1] < anchor.y and not abreast(box, anchor),
    "below": lambda box, anchor: box.centre[1] > anchor.bottom and not abreast(box, anchor),
    "left": lambda box, anchor: box.centre[0] < anchor.x and abreast(box, anchor),
    "right": lambda box, anchor: box.centre[0] > anchor.right and abreast(box, anchor),
}


def on_side(targets: Sequence[Item], way: str, anchor: Item, named: bool) -> list[Item]:
    """The targets on that side of the anchor, nearest first.

    Those that were named need not line up with it: "the Street field under Billing".
    """
    here = anchor.box
    side = [t for t in targets if t.box.height and _IS_ON_SIDE[way](t.box, here)]
    if way in ("above", "below"):
        # In a form, what is below a caption or a heading may be a little to its right.
        band = Box(here.x, here.y, max(here.width, 15 * here.height), here.height)
        close = [t for t in side if distance(t.box, band) <= 2 * here.height]
        straight = [t for t in side if aligned(t.box, here)]
        is_clear = not close or not set(close).isdisjoint(straight)
        side = (straight if is_clear else close + straight) or (side if named else [])
        return sorted(side, key=lambda t: (abs(t.box.y - here.y), distance(t.box, here)))
    return sorted(side, key=lambda target: distance(target.box, here))


def nearest(side: Sequence[Item], way: str) -> list[Item]:
    """The first of `side`, with any that are as near in that direction."""
    if way in ("above", "below"):
        return [item for item in side if abreast(item.box, side[0].box)]
    return list(side[:1])


def beside(targets: Sequence[Item], anchor: Item) -> list[Item]:
    """A control's neighbours, or all in the row of a text. A much nearer side wins."""
    sides = [side for way in ("left", "right") if (side := on_side(targets, way, anchor, False))]
    if anchor.rank == CONTROL and anchor.role in {target.role for target in targets}:
        sides = [side[:1] for side in sides]
    gaps = [distance(side[0].box, anchor.box) for side in sides]
    reach = 4 * min(gaps, default=0) + anchor.box.height
    return [item for side, gap in zip(sides, gaps, strict=True) if gap <= reach for item in side]
