"""How one request is to be answered."""

from dataclasses import dataclass

from pace.core.actions import ToolCall
from pace.language.intent import Intent
from pace.language.screen_questions import ScreenQuestion
from pace.text import computed


@dataclass(frozen=True)
class Route:
    """With no `calls`, `reply` or question `about_screen`, the model answers from what it knows."""

    request: str
    intent: Intent
    reason: str
    calls: tuple[ToolCall, ...] = ()
    reply: str | None = None
    worked_out: computed.Computed | None = None
    declined: bool = False
    follows_up: bool = False
    about_screen: ScreenQuestion | None = None
    is_task: bool = False  # an order that is no command, so it is the planner's
    unfinished: tuple[ToolCall, ...] = ()  # a command whose `reply` asks for what it lacks
    said: str = ""  # once the turn is over, as much of its reply as was heard

    @property
    def acts(self) -> bool:
        return bool(self.calls or self.is_task)

    @property
    def is_for_model(self) -> bool:
        return not (self.calls or self.reply or self.about_screen or self.is_task)
