"""Work that is started ahead, and may turn out not to be needed."""

import asyncio
from typing import Any


def drop(task: asyncio.Future[Any]) -> None:
    """Cancel a task whose result nobody will want, nor its error."""
    if not task.cancel() and not task.cancelled():
        task.exception()
