"""A language's `commands.yaml` as a graph of words.

The file is hassil's: its intents are tools, and its slots their arguments. hassil parses it, but
its matcher drops the marks from a slot's text and cannot weigh a near miss, so Pace walks the
sentences itself. They must be made of whole words: "(timer|timers)", not "timer[s]".
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import hassil
import yaml

from pace.language.lexicon import data_files
from pace.language.utterance import Utterance


@dataclass(frozen=True)
class Slot:
    """Any words that the reader of `kind` accepts."""

    kind: str
    argument: str  # empty if they are only passed over


@dataclass(frozen=True)
class Value:
    """What the words before it stand for."""

    argument: str
    value: object


@dataclass(frozen=True)
class Rule:
    """The end of a sentence."""

    tool: str
    arguments: Mapping[str, object]
    dictation: str = "never"  # whether it holds while dictating: "never", "also" or "only"
    when: str = ""  # an attribute of `Context` that must be true
    steps: Sequence[Mapping[str, Mapping[str, object]]] = ()  # in place of the tool; "$x" is a slot
    rank: int = 0  # of two rules that fit equally well, the earlier in the file wins


Edges = list[tuple[str | Slot | Value | Rule, "Edges"]]


@cache
def graph(language: str) -> Edges:
    """The English sentences, and those of the language."""
    edges: Edges = []
    lists: dict[str, hassil.SlotList] = {}
    for file in _files(language):
        commands = hassil.Intents.from_dict(file)
        lists |= commands.slot_lists
        builder = _Builder(language, lists, commands.expansion_rules)
        blocks = [(name, data) for name, each in commands.intents.items() for data in each.data]
        for rank, (tool, data) in enumerate(blocks):
            rule = Rule(tool, data.slots, rank=rank, **(data.metadata or {}))
            edges += builder.either((each.expression for each in data.sentences), [(rule, [])])
    return edges


def examples(language: str) -> dict[str, list[str]]:
    """Phrases for each tool."""
    return {tool: said for file in _files(language) for tool, said in file["examples"].items()}


def path(words: Sequence[str], then: Edges) -> Edges:
    for word in reversed(words):
        then = [(word, then)]
    return then


@cache
def _files(language: str) -> list[dict[str, Any]]:
    files = data_files(language, "commands.yaml")
    read = [yaml.load(file.read_text("utf-8"), yaml.CSafeLoader) for file in files]
    return sorted(read, key=lambda each: each["language"] != "en")


class _Builder:
    def __init__(
        self,
        language: str,
        lists: Mapping[str, hassil.SlotList],
        rules: Mapping[str, hassil.Sentence],
    ) -> None:
        self._lists, self._rules = lists, rules
        self._words = cache(lambda text: Utterance.parse(text, language).plain.split())

    def either(self, choices: Iterable[hassil.Expression], then: Edges) -> Edges:
        return [edge for choice in choices for edge in self._edges(choice, then)]

    def _edges(self, part: hassil.Expression, then: Edges) -> Edges:
        match part:
            case hassil.TextChunk(text=text):
                return path(self._words(text), then)
            case hassil.Alternative(items=items):
                return self.either(items, then)
            case hassil.Sequence(items=items):
                for item in reversed(items):
                    then = self._edges(item, then)
                return then
            case hassil.RuleReference(rule_name=name):
                return self._edges(self._rules[name].expression, then)
            case hassil.ListReference():
                return self._listed(part, then)
        raise ValueError(f"The grammar cannot hold a {type(part).__name__}")

    def _listed(self, slot: hassil.ListReference, then: Edges) -> Edges:
        listed = self._lists[slot.list_name]
        if not isinstance(listed, hassil.TextSlotList):
            return [(Slot(slot.list_name, "" if slot.is_capture else slot.slot_name), then)]
        return [
            edge
            for each in listed.values
            for edge in self._edges(each.text_in, [(Value(slot.slot_name, each.value_out), then)])
        ]
