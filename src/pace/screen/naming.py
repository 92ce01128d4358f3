"""What a phrase could name, in a form that can be compared with labels."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from text_to_num import alpha2digit

from pace.core.elements import Role
from pace.core.phrases import LANGUAGES
from pace.screen.labels import plain_words, sound_of, spoken_label

PRESSABLE = frozenset(role for role in Role if role.pressable)
ROLES_OF_KIND = {
    "button": PRESSABLE - {Role.MENU},  # people call nearly anything a button
    "checkbox": frozenset({Role.CHECKBOX, Role.TOGGLE}),
    "link": frozenset({Role.LINK}),
    "menu": frozenset({Role.MENU, Role.MENU_ITEM, Role.COMBO_BOX}),
    "tab": frozenset({Role.TAB}),
}


@dataclass(frozen=True)
class Name:
    words: tuple[str, ...]
    roles: frozenset[Role] = PRESSABLE

    @property
    def spelling(self) -> str:
        """Without spaces, so that "log in" is "Login"."""
        return "".join(self.words)


class Vocabulary:
    """One language's part of `words.toml`."""

    def __init__(self, language: str) -> None:
        words = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
        self._language = language
        self._words = words[language]
        self._same = {form: word for word, forms in self._words["same"].items() for form in forms}
        self._any_form = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, self._same))})(?!\S)")

    def name(self, text: str) -> Name:
        """A label or a phrase, taken word for word."""
        with_digits = alpha2digit(spoken_label(text), self._language, threshold=0)
        plain = " ".join(plain_words(with_digits))
        return Name(tuple(self._any_form.sub(lambda form: self._same[form[0]], plain).split()))

    def readings(self, phrase: str) -> list[Name]:
        """Most literal first: "the new tab" may be "The New Tab", "New Tab" or the tab "New"."""
        names = [self.name(phrase)]
        words = names[0].words
        if words and words[0] in self._words["articles"]:
            words = words[1:]
            names.append(Name(words))
        for kind, forms in self._words["kinds"].items():
            for form in (tuple(form.split()) for form in forms):
                if words[-len(form) :] == form:
                    names.append(Name(words[: -len(form)], ROLES_OF_KIND[kind]))
                if words[: len(form)] == form:
                    names.append(Name(words[len(form) :], ROLES_OF_KIND[kind]))
        return [name for name in names if name.words]

    def sound(self, name: Name) -> str:
        return "".join(sound_of(self._words["homophones"].get(word, word)) for word in name.words)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language if language in LANGUAGES else "en")
