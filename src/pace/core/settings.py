"""Every setting, declared once with its default, limits and description."""

import locale
import os
from collections.abc import Iterator
from typing import Annotated, Literal

from babel import Locale, UnknownLocaleError
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from pace.core.phrases import LANGUAGES

AUTO = "auto"

# As text, `true` is refused; as a boolean it would pass for 1.
_Number = Annotated[float, BeforeValidator(lambda v: str(v).lower() if type(v) is bool else v)]
_ModelName = Annotated[str, AfterValidator(lambda name: AUTO if name.lower() == AUTO else name)]

# A list in the file; on the command line, names with commas between them.
_Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda names: names.split(",") if isinstance(names, str) else names),
    AfterValidator(lambda names: tuple(filter(None, names))),
]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Listen(_Table):
    hotkey: str = Field(
        default="ctrl+alt",
        description="The keys to hold: ctrl, alt, shift or super, and at most one other key.",
    )
    timeout: _Number = Field(
        default=60,
        ge=1,
        le=600,
        description="Seconds after which Pace stops listening and drops all but dictation.",
    )
    keep_warm: bool = Field(
        default=False,
        description="Keep the microphone open between turns, for one that is slow to start.",
    )


class Planner(_Table):
    tier: Literal["embedded"] = Field(default="embedded", description="Where the planner runs.")
    model: _ModelName = Field(
        default=AUTO,
        description="A catalogue name, a GGUF file, or a hub id such as OWNER/REPO:Q4_K_M.",
    )
    decline_guesses: bool = Field(
        default=True,
        description='Say "I don\'t know" when the model is unsure of a name or number.',
    )


class Recogniser(_Table):
    model: _ModelName = Field(default=AUTO, description="The catalogue name of the recogniser.")


class Voice(_Table):
    model: _ModelName = Field(default=AUTO, description="The catalogue name of the voice.")
    speed: _Number = Field(default=1, ge=0.5, le=2, description="How fast Pace speaks.")


class Screen(_Table):
    excluded_apps: _Names = Field(
        default=(), description="Apps whose windows Pace never reads, with commas between them."
    )
    exclude_password_managers: bool = Field(
        default=True, description="Treat well-known password managers as excluded apps."
    )
    languages: _Names = Field(
        default=(), description="The languages of text on your screen, if not the locale's."
    )


class Vision(_Table):
    model: _ModelName = Field(
        default=AUTO, description="A catalogue name or, with vision.url, the server's name for it."
    )
    url: str = Field(
        default="", description="An OpenAI-compatible server on this computer to use instead."
    )
    always: bool = Field(
        default=False, description="Look at the screen on every turn, whatever was asked."
    )


class Embedder(_Table):
    model: _ModelName = Field(default=AUTO, description="The catalogue name of the embedder.")


class Settings(_Table):
    language: str = Field(
        default_factory=lambda: system_language(),
        description="The language you speak, with a region for dates if you like: de, en_GB.",
    )
    listen: Listen = Listen()
    planner: Planner = Planner()
    speech_to_text: Recogniser = Recogniser()
    text_to_speech: Voice = Voice()
    screen: Screen = Screen()
    vision: Vision = Vision()
    embedder: Embedder = Embedder()

    @field_validator("language")
    @classmethod
    def _check_language(cls, value: str) -> str:
        if supported := _supported(value):
            return supported
        raise ValueError(f"should be one of {', '.join(LANGUAGES)}, with a region if you like")

    @property
    def language_code(self) -> str:
        return self.language.partition("_")[0]


def system_language() -> str:
    """The locale's language where Pace supports it, else English."""
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return _supported(name) or "en"


def describe(table: BaseModel, prefix: str = "") -> Iterator[tuple[str, object, str]]:
    """The dotted key, value and description of each setting."""
    for name, field in type(table).model_fields.items():
        value = getattr(table, name)
        if isinstance(value, BaseModel):
            yield from describe(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value, field.description or ""


def _supported(name: str) -> str | None:
    try:
        parsed = Locale.parse(name.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None
    if parsed.language not in LANGUAGES:
        return None
    return "_".join(filter(None, [parsed.language, parsed.territory]))
