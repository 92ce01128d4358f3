from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from pace.actions.executor import Executor
from pace.actions.system import Timers, watching
from pace.actions.tools import Occasion
from pace.core.actions import ToolCall
from tests.support.fake_desktop import FakeAccessibility, window
from tests.support.fake_input import FakeInput
from tests.support.fake_system import FakeSystem, app
from tests.support.kit import User, all_tools, fake_kit
from tests.support.menu import Menu

APPS = (
    app("Mousepad", "TextEditor", id="mousepad", generic_names=("Text Editor",)),
    app("Vim", "TextEditor", generic_names=("Text Editor",), in_terminal=True),
    app("Text Editor Settings", "Settings"),
    app("Galculator"),
    app("File Manager PCManFM", "FileManager", id="pcmanfm"),
    app("Chromium Web Browser", "WebBrowser", id="chromium"),
    app("Firefox", "WebBrowser"),
    app("LibreOffice Writer", "WordProcessor", keywords=("Letter",)),
    app("LibreOffice Calc"),
    app("LXTerminal", "TerminalEmulator"),
    app("KeePassXC"),
)


class Computer:
    """The tools on the fakes. Time passes only by `wait`."""

    def __init__(self, home, language="en"):
        self.home, self.system = home, FakeSystem(*APPS)
        self.apps, self.windows = self.system.apps, self.system.windows
        self.desktop = FakeAccessibility(window("Save"))
        self.now = datetime(2031, 3, 14, 15, 9, tzinfo=UTC)
        kit = fake_kit(self.desktop, FakeInput(self.desktop), language=language)
        kit = replace(kit, now=lambda: self.now)
        self.timers = Timers(kit.now, language)
        self.executor = Executor(all_tools(kit, self.system, self.timers), language)

    async def do(self, tool, /, answer=None, occasion=None, **arguments):
        self.user = User(answer)
        occasion = occasion or Occasion(None if answer is None else self.user)
        return await self.executor.run(ToolCall(tool, arguments), occasion)

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def write(self, *names):
        for name in names:
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text("text")

    @property
    def titles(self):
        return [each.title for each in self.windows.stack]


@pytest.fixture
def menu(tmp_path, monkeypatch):
    monkeypatch.setenv("PACE_HOME", str(tmp_path / "pace"))
    menu = Menu(tmp_path)
    menu.adopt(monkeypatch)
    return menu


@pytest.fixture
def computer_in(menu, monkeypatch):
    monkeypatch.setattr(watching, "monotonic", count(step=0.9).__next__)  # patience runs out soon
    monkeypatch.setattr(watching, "_LONGEST_PAUSE_SECONDS", 0)
    return lambda language: Computer(menu.home, language)


@pytest.fixture
def pc(computer_in):
    return computer_in("en")
