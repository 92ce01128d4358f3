"""The control tools behind an executor, on the fakes or on a kit of your own."""

from pace.actions.controls import control_tools
from pace.actions.executor import Executor
from pace.actions.tools import Occasion
from pace.core.actions import ToolCall
from pace.core.geometry import Box
from tests.support.fake_desktop import FakeDisplay
from tests.support.fake_input import FakeInput
from tests.support.fake_sight import FakeOcr, FakeVision
from tests.support.kit import fake_kit


class Controls:
    def __init__(self, kit, text_tools=()):
        self.executor = Executor(control_tools(kit, text_tools), kit.language)

    async def __call__(self, tool, *values, **occasion):
        """The values are the tool's arguments, in their order."""
        names = self.executor.tools[tool].schema["properties"]
        call = ToolCall(tool, dict(zip(names, values, strict=False)))
        return await self.executor.run(call, Occasion(**occasion))


class FakeControls(Controls):
    """The desktop's front window, or else `treeless`, is on the display too."""

    def __init__(self, desktop, treeless=None, text_tools=(), **settings):
        self.desktop, self.input, self.display = desktop, FakeInput(desktop), FakeDisplay()
        self.ocr, self.vision = FakeOcr(), FakeVision()
        for each in [treeless] if treeless else desktop.windows:
            self.display.show(each, Box(0, 0, 900, 600), app=each.app or "Editor", pid=7)
        kit = fake_kit(desktop, self.input, self.display, self.ocr, self.vision, **settings)
        super().__init__(kit, text_tools)


def no_waiting(monkeypatch):
    monkeypatch.setattr("pace.actions.controls.effects.PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr("pace.actions.controls.pixels.REST_SECONDS", 0)
