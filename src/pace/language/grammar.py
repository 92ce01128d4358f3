"""Commands that need no model.

Each language's `commands.yaml` is a hassil file whose intents are tools and whose slots are their
arguments. The phrase lists `not_<tool>` and `not_<slot>` rule out what only looks like a command.
"""

import yaml
from hassil import Intents, RecognizeResult, recognize_all

from pace.core.actions import ToolCall
from pace.language.lexicon import data_files
from pace.language.utterance import Utterance

_LONGEST_COMMAND = 200  # characters; hassil's wildcards are not linear in the text
_NO_QUOTES = str.maketrans("", "", '"“”„«»‘')


class Grammar:
    def __init__(self, language: str) -> None:
        self._language = language
        self._commands = [
            Intents.from_dict(yaml.safe_load(file.read_text("utf-8")))
            for file in data_files(language, "commands.yaml")
        ]

    def match(self, text: str) -> ToolCall | None:
        """The call that the whole of `text` asks for, if any."""
        request = Utterance.parse(text, self._language).request
        spoken = request.as_said.translate(_NO_QUOTES)
        if len(spoken) > _LONGEST_COMMAND:
            return None
        readings = [each for commands in self._commands for each in recognize_all(spoken, commands)]
        if not readings:
            return None
        # The reading that leaves least to its wildcards has taken "on the" out of the label.
        best = min(readings, key=_wildcard_length)
        if request.has(f"not_{best.intent.name}") or self._has_bad_slot(best):
            return None
        arguments = {
            name: slot.value.strip(" '") if slot.is_wildcard else slot.value
            for name, slot in best.entities.items()
        }
        return ToolCall(best.intent.name, arguments)

    def _has_bad_slot(self, reading: RecognizeResult) -> bool:
        return any(
            Utterance.parse(slot.text, self._language).has(f"not_{name}")
            for name, slot in reading.entities.items()
        )


def _wildcard_length(reading: RecognizeResult) -> int:
    return sum(len(slot.text) for slot in reading.entities_list if slot.is_wildcard)
