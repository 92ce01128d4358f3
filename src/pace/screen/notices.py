"""Saying why some windows can be read only from their pixels, and what would help."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from pace.core.errors import UnavailableError
from pace.desktop import Accessibility
from pace.screen.trees import Gap, Tree

FALLBACK = "Pace reads only the pixels there and cannot find password fields"


async def notices_for(
    trees: Iterable[Tree], accessibility: Callable[[], Awaitable[Accessibility]]
) -> tuple[str, ...]:
    trees = list(trees)
    notices = [str(tree.window) for tree in trees if isinstance(tree.window, UnavailableError)]
    if silent := _apps(trees, Gap.SILENT):
        notices.append(f"No answer comes from {silent}, so {FALLBACK}; wait, or restart it.")
    if unpublished := _apps(trees, Gap.UNPUBLISHED):
        with suppress(UnavailableError):  # the next look will report the lost bus
            notices.append(_unpublished(unpublished, await (await accessibility()).is_on()))
    return tuple(dict.fromkeys(notices))


def _unpublished(apps: str, is_on: bool) -> str:
    if is_on:
        return (
            f"No controls are published by {apps}, so {FALLBACK}; "
            "restart any app that was running before accessibility was switched on."
        )
    return (
        f"Accessibility is off and no controls are published by {apps}, so {FALLBACK}; "
        f'say "turn on accessibility" or run `pace screen enable`, then restart {apps}.'
    )


def _apps(trees: list[Tree], gap: Gap) -> str:
    surfaces = (tree.view.surface for tree in trees if tree.window is gap)
    return ", ".join(sorted({each.app for each in surfaces if each.app and not each.is_popup}))
