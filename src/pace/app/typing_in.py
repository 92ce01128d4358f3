"""Lines typed into the assistant's own terminal."""

import asyncio
import signal
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def typed_lines() -> AsyncIterator[str]:
    """Ends at the end of the input. A job in the background, which may not read, gets no lines."""
    if sys.stdin is None:
        return
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would stop such a job
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    # A thread, because the loop cannot watch a file or /dev/null. It has a reader of its own
    # because Python aborts at exit if a thread is still inside sys.stdin.
    def read() -> None:
        with suppress(OSError, RuntimeError), open(0, errors="replace", closefd=False) as stdin:
            for line in stdin:
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        if line.strip():
            yield line.strip()
