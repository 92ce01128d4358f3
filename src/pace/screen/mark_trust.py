"""Whether a vision model reads marks well enough for a click to rest on its word."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable

from pace.core import paths
from pace.core.files import private_folder, replace_file
from pace.core.frames import Pixels
from pace.screen.mark_trials import trial

PickMark = Callable[[Pixels, str, int], Awaitable[int | None]]

# Four of these lack their target, so a model that always picks something fails.
SEEDS = range(-16, 0)
MOST_MISSES = 1


async def is_trusted(model: str, pick: PickMark) -> bool:
    """Each model is tested once. A test that is cut short, or meets an error, leaves no verdict."""
    folder = paths.data_folder() / "mark-trust"
    record = folder / hashlib.sha256(model.encode()).hexdigest()[:16]
    records = {passed: f"{model}: {'passed' if passed else 'failed'}\n" for passed in (True, False)}
    known = record.read_bytes() if record.is_file() else b""
    for passed, text in records.items():
        if known == text.encode():
            return passed
    passed = await _passes(pick)
    private_folder(folder.parent)
    private_folder(folder)
    await asyncio.to_thread(replace_file, record, records[passed].encode())
    return passed


async def _passes(pick: PickMark) -> bool:
    misses = 0
    for seed in SEEDS:
        each = await asyncio.to_thread(trial, seed)
        misses += await pick(each.marked, each.phrase, each.count) != each.answer
        if misses > MOST_MISSES:
            return False
    return True
