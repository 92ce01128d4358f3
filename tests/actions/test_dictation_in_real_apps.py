from contextlib import suppress

import pytest

from pace.actions.dictation import Dictation
from pace.actions.executor import Executor
from pace.actions.spot import look
from pace.actions.tools import Occasion
from pace.core.actions import ToolCall
from pace.desktop import NotRespondingError
from tests.support import apps
from tests.support.fake_desktop import eventually
from tests.support.kit import real_kit

APPS = {
    "mousepad": lambda desk: apps.gtk(desk, text=""),
    "chromium": lambda desk: apps.chromium(desk, "<textarea autofocus rows=12></textarea>"),
    "writer": apps.writer,
}


@pytest.fixture
async def kit(desk, monkeypatch, tmp_path):
    desk.adopt(monkeypatch)
    monkeypatch.setenv("PACE_HOME", str(tmp_path))
    # Only an effect that never shows uses them all up, so patience costs nothing here.
    monkeypatch.setattr("pace.actions.dictation.caret.PAUSES_SECONDS", (0.02,) * 400)
    async with real_kit() as kit:
        yield kit


async def started(kit, is_ready):
    """A function that runs a tool and gives the focused text."""
    executor = Executor(Dictation(kit).tools)

    async def is_there():
        with suppress(NotRespondingError):  # it is still starting
            focus = (await look(kit)).focus
            return focus and is_ready(focus)

    async def do(tool, **arguments):
        result = await executor.run(ToolCall(tool, arguments), Occasion(spoken=True))
        assert result.outcome == "confirmed", result.message
        return (await look(kit)).focus.text

    await eventually(is_there)
    return do


@pytest.mark.parametrize("app", APPS)
async def test_dictating_correcting_and_taking_back(desk, kit, app):
    with APPS[app](desk):
        do = await started(kit, lambda focus: focus.is_editable and focus.is_multiline)
        assert await do("type", text="Done, period.") == "Done."
        assert await do("type", text="next item") == "Done. Next item"
        assert await do("scratch_that") == "Done."
        await do("type", text="Ask Zoë comma please. New paragraph. See you on Monday then.")
        await do("replace_text", old="ask", new="call")
        assert (await do("type", text="Bye.")).endswith("See you on Monday then. Bye")
        text = await do("move_caret", direction="back", unit="word", count=2, then="delete")
        assert text.endswith("on Monday")
        assert "Done. Call Zoë, please" in await do("select_text", phrase="please")
        for _ in range(4):
            text = await do("scratch_that")
        assert text == "Done."


async def test_two_lines_run_nothing_in_a_terminal(desk, kit, tmp_path):
    with apps.terminal(desk, tmp_path):
        do = await started(kit, lambda focus: (focus.text or "").startswith("$ "))
        text = await do("type", text="Touch one. New line. Touch two. New line.")
        assert text.strip() == "$ touch one touch two"
        assert (await do("scratch_that")).strip() == "$"
    assert not (tmp_path / "one").exists()
