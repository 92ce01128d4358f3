"""What a clause may do to the controls on the screen. A control's kind decides the tool."""

from collections.abc import Mapping, Sequence
from itertools import islice
from textwrap import shorten

from pace.actions.kit import Kit
from pace.actions.tools import Tool
from pace.agent.acting.entries import entries
from pace.agent.acting.naming import CHOICES, ENTRIES, is_switch, named
from pace.agent.acting.offers import Offer, offer
from pace.agent.acting.sight import Sight
from pace.agent.acting.wording import Wording
from pace.core.elements import Element, Role, State
from pace.screen.labels import spoken_label

_LONGEST_HANDLE = 60  # characters
_MOST_READINGS = 8


class PasswordError(Exception):
    """The clause holds text for a password field, so no model may see it."""


class Controls:
    def __init__(self, tools: Mapping[str, Tool], kit: Kit) -> None:
        self._tools = tools
        self._kit = kit
        self._words = Wording(kit.language)

    async def filling(self, clause: str, sight: Sight) -> list[Offer]:
        fields = [each for each in sight.elements if each.role in ENTRIES]
        for phrase, texts in islice(entries(clause, self._words), _MOST_READINGS if fields else 0):
            if found := await named(phrase, fields, sight.elements, self._kit):
                if any(each.role is Role.PASSWORD for each in found):
                    raise PasswordError
                return self._offer("set_value", found, phrase, value=texts)
        return []

    async def using(self, clause: str, sight: Sight) -> list[Offer]:
        clause = self._words["aside"].sub("", clause)
        roles = (*CHOICES, *ENTRIES)
        controls = [each for each in sight.elements if each.role.pressable or each.role in roles]
        around = [*sight.elements, *sight.options]
        found = await named(clause, [*controls, *sight.options], around, self._kit)
        if not found:
            return []
        control = next((each for each in found if each in sight.options), found[0])
        wanted = self._wanted(clause, control)
        if is_switch(control):
            return self._offer("set_value", found, clause, value=wanted)
        if wanted == ["off"]:  # it cannot be switched off, and a press would do the opposite
            return []
        if combo_box := sight.options.get(control):
            return self._offer("set_value", [combo_box], clause, value=[control.label])
        if control.role in ENTRIES and self._words.has("writes", clause):
            return []  # the text is missing
        return self._offer("select" if control.role in roles else "press", found, clause)

    def _wanted(self, clause: str, control: Element) -> list[str]:
        """On, off, or both where only the model can tell."""
        words = self._words
        if words.has("flip", clause):
            return ["off" if State.CHECKED in control.states else "on"]
        said = {each[0].casefold() for each in words["off"].finditer(clause)}
        own = {each[0].casefold() for each in words["off"].finditer(control.label)}
        if not (said or words.has("on", clause)):
            return ["on", "off"]
        # "Hide toolbar" goes on for "get rid of the toolbar", and off for "show the toolbar".
        is_off = bool(said - own) != bool(own - said)
        return ["off" if is_off else "on"]

    def _offer(
        self, tool: str, found: Sequence[Element], phrase: str, **values: Sequence[str]
    ) -> list[Offer]:
        if tool not in self._tools:
            return []
        label = shorten(spoken_label(found[0].label), _LONGEST_HANDLE, placeholder="")
        if len({each.role for each in found}) == len(found):
            handle = label or str(found[0].role)
            return [offer(self._tools[tool], {"target": [handle], **values}, {handle: found[0]})]
        # Between equals a model would guess. Given the words they share, the tool asks the user.
        said = self._words.stems(phrase)
        shared = " ".join(word for word in label.split() if self._words.stems(word) & said)
        return [offer(self._tools[tool], {"target": [shared or phrase.strip()], **values})]
