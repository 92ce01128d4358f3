"""Running a control's default action, without hiding or freezing a dialog that it opens.

GTK 3 runs a modal dialog inside the call that opened it. Until the dialog closes, the app answers
nothing else on that connection, and hangs for good if the connection is closed. So each press gets
a connection of its own, which a `cat` then holds open: the dialog may well outlive Pace.
"""

import asyncio
import os
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from dbus_fast.aio import MessageBus

from pace.core.errors import UnavailableError
from pace.desktop.linux import roles
from pace.desktop.linux.bus import CONNECTION_ERRORS, CallError
from pace.desktop.linux.front import Front
from pace.desktop.linux.node import ROOT_PATH, Flags, Node

REPLY_SECONDS = 0.2
OPENING_SECONDS = 5  # a dialog that another process draws takes a while to get the focus


@dataclass(frozen=True)
class _Hold:
    peer: str
    since: float
    holder: subprocess.Popen[bytes]


class Presser:
    def __init__(self) -> None:
        self.holds: list[_Hold] = []

    async def press(self, node: Node) -> bool:
        direct = await _connect_directly(node)
        try:
            # Qt replies only once a dialog that it opened has closed, and an app may quit first.
            with suppress(TimeoutError, UnavailableError):
                async with asyncio.timeout(REPLY_SECONDS):
                    own = replace(node, bus=direct or node.bus)
                    return bool(await own.call("Action.DoAction", "i", 0))
            return True
        finally:
            if direct and direct.connected:
                self.holds.append(_Hold(node.peer, time.monotonic(), _hand_over(direct)))

    def let_go(self, front: Front, older_than: float = OPENING_SECONDS) -> None:
        """An app whose ordinary window takes input is inside no dialog."""
        frame = front.frame
        is_free = not (front.popups or frame.role in roles.DIALOGS or Flags.MODAL in frame.flags)
        for hold in self.holds:
            is_due = time.monotonic() - hold.since >= older_than
            if is_free and is_due and hold.peer == frame.node.peer:
                hold.holder.kill()
                hold.holder.wait()
        self.holds = [hold for hold in self.holds if hold.holder.poll() is None]


async def _connect_directly(node: Node) -> MessageBus | None:
    try:
        address = await replace(node, path=ROOT_PATH).call("Application.GetApplicationBusAddress")
        return await MessageBus(address).connect() if address.startswith("unix:") else None
    except (CallError, *CONNECTION_ERRORS):  # none offered, or it is inside a sandbox
        return None


def _hand_over(direct: MessageBus) -> subprocess.Popen[bytes]:
    """The holder ends with the app. dbus-fast's own `disconnect` would shut its copy down too."""
    with os.fdopen(os.dup(cast(int, direct._fd))) as connection:
        direct._finalize()
        os.set_blocking(connection.fileno(), True)
        return subprocess.Popen(
            ["cat"],
            stdin=connection,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
