"""The call that a sentence of the graph stands for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pace.core.actions import ToolCall
from pace.core.keys import MODIFIERS
from pace.language.grammar.context import Context
from pace.language.grammar.graph import Rule, Value
from pace.language.grammar.slots import FREE, TYPED, read, typed
from pace.language.grammar.walk import Reading
from pace.language.utterance import Utterance


@dataclass(frozen=True)
class Command:
    calls: tuple[ToolCall, ...] = ()
    reply: str | None = None  # of a phrase of the user's
    typed_from: int | None = None  # where in the text the words to be typed begin
    ends_freely: bool = False  # in a slot that could as well take the next words
    is_fixed: bool = False  # one sentence, with no slot that any words would fit
    problem: str | None = None  # why it cannot be run, as the key of a phrase

    def __add__(self, next_: "Command") -> "Command":
        return Command(
            self.calls + next_.calls,
            " ".join(filter(None, (self.reply, next_.reply))) or None,
            self.typed_from or next_.typed_from,
            next_.ends_freely,
            problem=self.problem or next_.problem,
        )


def best(
    readings: Iterable[Reading], said: Utterance, context: Context, is_last: bool
) -> Command | None:
    """The reading that leaves least to chance: it has taken "on the" out of a label."""
    barred = "never" if context.dictating else "only"
    allowed = (each for each in readings if each.rule.dictation != barred)
    ranked = sorted(allowed, key=lambda each: (_free_words(each), each.rule.rank))
    found = (command(each, said, context, is_last) for each in ranked)
    return next(filter(None, found), None)


def command(reading: Reading, said: Utterance, context: Context, is_last: bool) -> Command | None:
    """None if the words only look like that command."""
    rule = reading.rule
    if rule.when and not getattr(context, rule.when):
        return None
    values: dict[str, list[Any]] = {name: [each] for name, each in rule.arguments.items()}
    typed_from, ends_freely = None, False
    for part in reading.filled:
        if isinstance(part, Value):
            values.setdefault(part.argument, []).append(part.value)
            continue
        slot, start, end = part
        ends_freely = end == len(said) and slot.kind in FREE
        value: object
        if slot.kind in TYPED:
            is_cut = ends_freely and not is_last and slot.kind != "value"
            fits = not is_cut and _may_type(slot.kind, said[start:end])
            value = typed(said, start, end, is_last) if fits else None
            typed_from = typed_from or said.words[max(start - 1, 0)].end
        else:
            value = read(slot.kind, said[start:end], context)
        if value is None:
            return None
        values.setdefault(slot.argument, []).append(value)
    if said.has(f"not_{rule.tool}"):
        return None
    arguments = {name: _merged(name, each) for name, each in values.items() if name}
    calls = tuple(_steps(rule, arguments)) or (ToolCall(rule.tool, arguments),)
    return Command(
        calls, None, typed_from, ends_freely, is_fixed=not _free_words(reading) and not typed_from
    )


def _steps(rule: Rule, slots: Mapping[str, object]) -> Iterator[ToolCall]:
    filled = {f"${name}": value for name, value in slots.items()}
    for step in rule.steps:
        for tool, arguments in step.items():
            yield ToolCall(tool, {name: filled.get(str(v), v) for name, v in arguments.items()})


def _may_type(kind: str, said: Utterance) -> bool:
    if kind != "letters":
        return not said.has(f"not_{kind}")
    # A recogniser runs letters together, in capitals. "Spell necessary" is a question.
    words = (said[at : at + 1] for at in range(len(said)))
    odd = sum(not (len(w.as_said) == 1 or w.as_said.isupper() or w.has("spelling")) for w in words)
    return odd <= len(said) // 4  # "see" for c


def _merged(argument: str, values: list[Any]) -> object:
    """A slot that is filled several times gives a chord or a list."""
    held = [each for each in MODIFIERS if each in values]
    if argument == "keys":
        return "+".join([*held, values[-1]])
    return held if argument == "modifiers" else values[-1]


def _free_words(reading: Reading) -> int:
    slots = (each for each in reading.filled if not isinstance(each, Value))
    return sum(end - start for slot, start, end in slots if slot.kind in FREE)
