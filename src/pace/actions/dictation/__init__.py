"""Typing what the user says, and correcting it."""

from pace.actions.dictation.correcting import correcting_tools
from pace.actions.dictation.moving import moving_tools
from pace.actions.dictation.scribe import Scribe
from pace.actions.dictation.typist import Typist
from pace.actions.dictation.vocabulary_file import VocabularyFile
from pace.actions.kit import Kit


class Dictation:
    def __init__(self, kit: Kit) -> None:
        self._scribe = scribe = Scribe(kit)
        vocabulary = VocabularyFile(kit)
        self.tools = [
            *Typist(scribe, vocabulary).tools(),
            *correcting_tools(scribe, vocabulary),
            *moving_tools(scribe),
        ]

    @property
    def is_on(self) -> bool:
        """Whether all that is said is to be typed."""
        return self._scribe.is_dictating

    def takes(self, spoken: bool) -> bool:
        """Dictation that was started by voice leaves the terminal and scripts to themselves."""
        return self.is_on and (spoken or not self._scribe.began_by_voice)
