"""What a question about the screen asks for."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pace.core.elements import Role
from pace.language.utterance import Utterance


class Topic(StrEnum):
    """In the order in which they are tried: "explain that error" wants more than its text."""

    CLIPBOARD = auto()
    PICTURE = auto()
    EXPLANATION = auto()
    ERROR = auto()
    SELECTION = auto()
    STATE = auto()
    PLACE = auto()
    PHONE = auto()
    EMAIL = auto()
    LINK = auto()
    ADDRESS = auto()
    DATE = auto()
    COMPARISON = auto()
    WINDOWS = auto()
    APP = auto()
    CONTROLS = auto()
    TEXT = auto()
    DETAIL = auto()  # anything else that the question names
    OVERVIEW = auto()
    ANYTHING = auto()  # not about the screen at all, with `vision.always` on


_KINDS = (Role.BUTTON, Role.LINK, Role.TAB, Role.MENU, Role.FIELD, Role.HEADING)
_NAMING_A_CONTROL = (Topic.STATE, Topic.PLACE, Topic.COMPARISON)


@dataclass(frozen=True)
class ScreenQuestion:
    topic: Topic
    subject: str = ""  # "sales", in "what's the phone number for sales here?"
    kind: Role | None = None  # of control, if it names one
    names_error: bool = False


def understand(text: str, language: str) -> ScreenQuestion:
    said = Utterance.parse(text, language).request
    topic = next((each for each in Topic if said.has(f"topic_{each}")), None)
    kind = next((role for role in _KINDS if said.has(f"kind_{role}")), None)
    if topic in _NAMING_A_CONTROL:
        subject = said.without("around_control")
    else:
        subject = said.without("asking_words", f"topic_{topic}")
    if topic is Topic.TEXT and subject:
        topic = Topic.DETAIL
    topic = topic or (Topic.DETAIL if subject else Topic.OVERVIEW)
    return ScreenQuestion(topic, subject, kind, said.has("fault"))


def asks_for_more(text: str, language: str) -> bool:
    """Whether, after a question about the screen, this is another: "and the email address?"."""
    return Utterance.parse(text, language).skip("filler").has("more_of_screen")
