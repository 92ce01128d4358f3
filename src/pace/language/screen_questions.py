"""What a question about the screen asks for."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pace.core.elements import Role
from pace.language.utterance import Utterance


class Topic(StrEnum):
    """In the order in which they are tried: "explain that error" wants more than its text."""

    CLIPBOARD = auto()
    PASSWORD = auto()
    PICTURE_TEXT = auto()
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
    HEADLINE = auto()
    BYLINE = auto()
    FIRST_PARAGRAPH = auto()
    FIRST_LINE = auto()
    LAST_LINE = auto()
    TEXT = auto()
    DETAIL = auto()  # anything else that the question names
    OVERVIEW = auto()
    ANYTHING = auto()  # not about the screen at all, with `vision.always` on


class Part(StrEnum):
    POPUP = auto()
    TERMINAL = auto()


_KINDS = (Role.BUTTON, Role.LINK, Role.TAB, Role.MENU, Role.FIELD, Role.HEADING)
_NAMING_A_CONTROL = (Topic.STATE, Topic.PLACE, Topic.COMPARISON)


@dataclass(frozen=True)
class ScreenQuestion:
    topic: Topic
    subject: str = ""  # "sales", in "what's the phone number for sales here?"
    kind: Role | None = None  # of control, if it names one
    part: Part | None = None
    names_error: bool = False
    wants_quote: bool = False  # "read ...", which no model may reword


def understand(text: str, language: str) -> ScreenQuestion:
    said = Utterance.parse(text, language).request
    fitting = (each for each in Topic if said.has(f"topic_{each}"))
    topic = next((each for each in fitting if not said.has(f"not_topic_{each}")), None)
    if topic in _NAMING_A_CONTROL:
        subject = said.without("around_control")
    else:
        subject = said.without("asking_words", f"topic_{topic}", keeping="other_line")
    part = next((each for each in Part if said.has(f"part_{each}")), None)
    if topic in (Topic.TEXT, None):
        topic = Topic.DETAIL if subject else Topic.TEXT if topic or part else Topic.OVERVIEW
    return ScreenQuestion(
        topic,
        subject,
        kind=next((role for role in _KINDS if said.has(f"kind_{role}")), None),
        part=part,
        names_error=said.has("fault") or said.has("trouble"),
        wants_quote=said.has("topic_text"),
    )


def asks_for_more(text: str, language: str) -> bool:
    """Whether, after a question about the screen, this is another: "and the email address?"."""
    return Utterance.parse(text, language).skip("filler").has("more_of_screen")
