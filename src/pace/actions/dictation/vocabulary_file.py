"""The user's words: one a line, or `heard as = written`."""

import asyncio
import unicodedata

from pace.actions.kit import Kit
from pace.core.errors import BadInputError
from pace.core.files import private_folder, read_users_file, replace_file
from pace.core.paths import vocabulary_file
from pace.language.dictation import Passage, Vocabulary, read

MAX_BYTES = 100_000


class VocabularyFile:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._text = ""
        self._vocabulary = Vocabulary()

    async def passage(self, heard: str, spoken: bool, literally: bool = False) -> Passage:
        """A bad file is reported, and costs no dictation."""
        try:
            await asyncio.to_thread(self._refresh)
        except BadInputError as error:
            self._kit.events.announce(str(error))
        return await asyncio.to_thread(
            read, heard, self._kit.language, self._vocabulary, spoken=spoken, literally=literally
        )

    def add(self, word: str) -> None:
        path = vocabulary_file()
        text = read_users_file(path, MAX_BYTES)
        if ("", word) not in entries(text):
            private_folder(path.parent)
            replace_file(path, f"{text.rstrip()}\n{word}\n".lstrip().encode())

    def _refresh(self) -> None:
        text = read_users_file(vocabulary_file(), MAX_BYTES)
        if text != self._text:
            self._vocabulary, self._text = Vocabulary(entries(text), self._kit.language), text


def entries(text: str) -> list[tuple[str, str]]:
    """What is heard, if the line says so, and what is written."""
    found = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        line = " ".join(line.split())
        if not line or line.startswith("#"):
            continue
        heard, is_rule, written = (each.strip() for each in line.partition("="))
        if not (line.isprintable() and any(map(str.isalnum, heard)) and (written or not is_rule)):
            raise BadInputError(
                f"Line {number} of {vocabulary_file()} is no word and no "
                "`heard as = written`: correct or delete it."
            )
        found.append((heard, written) if is_rule else ("", heard))
    return found
