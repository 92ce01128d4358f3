"""Whether opening a file would run or install something."""

import stat
from pathlib import Path

from pace.actions.approval.verdict import Consequence, Verdict
from pace.core.tables import table

_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"[Desktop Entry]")


def judge_name(name: str) -> Verdict | None:
    """None if its suffix is not a program's or an installer's."""
    _, dot, suffix = name.strip().casefold().rpartition(".")
    for consequence in (Consequence.INSTALLING, Consequence.RUNNING):
        if dot and suffix in table(__package__, "files")[consequence].split():
            return Verdict(consequence, "its suffix says so")
    return None


def judge_file(path: Path) -> Verdict:
    try:
        real = path.resolve(strict=True)  # a link's name may hide what it leads to
        mode = real.stat().st_mode
        if stat.S_ISDIR(mode) and real.suffix.casefold() != ".app":
            return Verdict(None, "it is a folder")
        if verdict := judge_name(path.name) or judge_name(real.name):
            return verdict
        if not stat.S_ISREG(mode):
            return Verdict(Consequence.UNKNOWN, "it is no ordinary file")
        with real.open("rb") as file:
            start = file.read(32)
    except (OSError, RuntimeError):  # the second is a loop of links, before Python 3.13
        return Verdict(Consequence.UNKNOWN, "it cannot be read")
    if start.startswith(_PROGRAM_STARTS):
        return Verdict(Consequence.RUNNING, "it starts as a program does")
    # Every file on a FAT drive is marked as executable, so a document's suffix outweighs that.
    is_document = real.suffix[1:].casefold() in table(__package__, "files")["documents"].split()
    if mode & 0o111 and not is_document:
        return Verdict(Consequence.RUNNING, "it is marked as executable")
    return Verdict(None, "it is no program")
