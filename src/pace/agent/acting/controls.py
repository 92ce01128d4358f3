"""What a clause may do to the controls on the screen. A control's kind decides the tool."""

from collections.abc import Mapping, Sequence
from itertools import islice
from textwrap import shorten

from pace.actions.controls.locating import STATIC
from pace.actions.kit import Kit
from pace.actions.tools import Tool
from pace.agent.acting.entries import entries
from pace.agent.acting.naming import ENTRIES, Namer, is_switch
from pace.agent.acting.offers import Offer, offer
from pace.agent.acting.sight import Sight
from pace.agent.acting.wording import Wording
from pace.core.elements import Element, Role, State
from pace.models.embedder import Embedder
from pace.screen.labels import spoken_label

_LONGEST_HANDLE = 60  # characters
_MOST_READINGS = 8
_SELECTED = (*ENTRIES, Role.RADIO, Role.TAB, Role.ITEM, Role.CELL)


class PasswordError(Exception):
    """The clause holds text for a password field, so no model may see it."""


class Controls:
    def __init__(self, tools: Mapping[str, Tool], kit: Kit, embedder: Embedder) -> None:
        self._tools = tools
        self._namer = Namer(kit, embedder)
        self._words = Wording(kit.language)

    async def filling(self, clause: str, sight: Sight) -> list[Offer]:
        if self._words["clicks"].match(clause):
            return []
        fields = [each for each in sight.elements if each.role in ENTRIES]
        for phrase, texts in islice(entries(clause, self._words), _MOST_READINGS if fields else 0):
            # "Change that to capitals" must not overwrite the only field that there is.
            is_named = self._words.gist(phrase) or self._words.has("field", phrase)
            if is_named and (found := await self._namer.named(phrase, fields, sight)):
                if any(each.role is Role.PASSWORD for each in found):
                    raise PasswordError
                return self._offer("set_value", found, phrase, value=texts)
        return []

    async def using(self, clause: str, sight: Sight) -> list[Offer]:
        clause = self._words["aside"].sub("", clause)
        controls = [each for each in sight.elements if each.role not in STATIC]
        if not self._words.has("menu", clause):  # "go up" is not for the Go menu
            controls = [each for each in controls if each.role is not Role.MENU]
        found = await self._namer.named(clause, [*controls, *sight.options], sight)
        by_role = [[each for each in found if each.role is role] for role in reversed(Role)]
        offers = (self._use(clause, alike, sight) for alike in by_role if alike)
        # A button and a menu item of one name are one thing.
        return list({_target(each): each for some in offers for each in some}.values())

    def _use(self, clause: str, found: Sequence[Element], sight: Sight) -> list[Offer]:
        control, wanted = found[0], self._wanted(clause, found[0])
        if is_switch(control):
            return self._offer("set_value", found, clause, value=wanted) if wanted else []
        if wanted == ["off"]:
            if control in sight.options or not self._may_be_setting(control):
                return []  # a press would do the opposite
            if any(each.role is Role.MENU_ITEM and is_switch(each) for each in sight.elements):
                return self._offer("set_value", found, clause, value=wanted)
            # Some toolkits' menus never tell their ticks. Who wants a thing gone sees it there.
        if combo_box := sight.options.get(control):
            offers = self._offer("set_value", [combo_box], clause, value=[control.label])
            return offers if len(found) == 1 else []
        if control.role in ENTRIES and self._words.has("writes", clause):
            return []  # the text is missing
        return self._offer("select" if control.role in _SELECTED else "press", found, clause)

    def _may_be_setting(self, control: Element) -> bool:
        """As "Toolbar" may, and "Print" or "Preferences..." may not."""
        vocabulary = self._words.vocabulary
        is_deed = any(vocabulary["deeds"].opening(vocabulary.words(control.label)))
        opens_dialog = control.label.endswith(("...", "…"))
        return control.role is Role.MENU_ITEM and not (is_deed or opens_dialog)

    def _wanted(self, clause: str, control: Element) -> list[str]:
        """On or off, and neither for a passing mention. A model's guess may be the opposite."""
        words = self._words
        if words.has("flip", clause):
            return ["off" if State.CHECKED in control.states else "on"]
        said = {each[0].casefold() for each in words["off"].finditer(clause)}
        own = {each[0].casefold() for each in words["off"].finditer(control.label)}
        if not (said or words.has("on", clause)):
            return ["on"] if not own and words.gist(control.label) == words.gist(clause) else []
        # "Hide toolbar" goes on for "get rid of the toolbar", and off for "show the toolbar".
        is_off = bool(said - own) != bool(own - said)
        return ["off" if is_off else "on"]

    def _offer(
        self, tool: str, found: Sequence[Element], phrase: str, **values: Sequence[str]
    ) -> list[Offer]:
        if tool not in self._tools:
            return []
        label = shorten(spoken_label(found[0].label), _LONGEST_HANDLE, placeholder="")
        if len(found) == 1:
            handle = label or str(found[0].role)
            return [offer(self._tools[tool], {"target": [handle], **values}, {handle: found[0]})]
        # Between equals a model would guess. Given the words they share, the tool asks the user.
        said = self._words.stems(phrase)
        shared = " ".join(word for word in label.split() if self._words.stems(word) & said)
        return [offer(self._tools[tool], {"target": [shared or phrase.strip()], **values})]


def _target(each: Offer) -> str:
    return str(each.option.arguments["properties"]["target"]).casefold()
