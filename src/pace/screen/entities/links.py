"""Web links and email addresses, as linkify-it finds them, less the names of files and code."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from pace.screen.entities.common import Found, words

if TYPE_CHECKING:
    from linkify_it import LinkifyIt
    from linkify_it.main import Match

# OCR often drops the space after a label, as in "Email:sam@example.com".
_WORD = re.compile(r"(?:[^\W\d][\w-]{0,20}:(?!//))?(\S{4,})")
_COULD_LINK = re.compile(r"\w\.[^\W\d]{2}|://")
_LONGEST = 2048
_RESERVED = ["example", "test", "invalid", "localhost"]  # RFC 2606


def find_emails(text: str) -> Iterator[Found]:
    for start, match in _matches(text, "@"):
        end = start + len(match.raw)
        is_remote_path = re.match(r":[\w~/]", text[end : end + 2])  # git@example.com:team/app
        is_file = re.search(r"@\dx\.", match.raw)  # logo@2x.ai
        if match.schema == "mailto:" and not (is_remote_path or is_file):
            yield Found(start, end, match.url.partition(":")[2])


def find_links(text: str) -> Iterator[Found]:
    for start, match in _matches(text, ""):
        end = start + len(match.raw)
        if match.schema in ("http:", "https:"):
            yield Found(start, end, match.schema + match.raw.partition(":")[2])
        elif not match.schema and _is_site(match.raw) and not text.startswith("(", end):
            yield Found(start, end, f"https://{match.raw}")


def _is_site(bare: str) -> bool:
    """Most file endings and many attribute names are top-level domains too."""
    host, _, path = bare.partition("/")
    name, _, ending = host.partition(":")[0].rpartition(".")
    if name.lower().startswith("www."):
        return True
    if ending != ending.lower() and not host.isupper():  # "Done.It works", ASP.Net
        return False
    if ending == "app" and not name.islower():  # a macOS program
        return False
    if re.fullmatch(r"v?\d+(\.\d+)+", name):  # 1.0.0.dev
        return False
    known = words("links")
    if host.lower() in known["products"] or name in known["variables"]:
        return False
    if ending.lower() in known["common"]:
        return True
    return bool(path) and "." not in path.partition("/")[0]


def _matches(text: str, needed: str) -> Iterator[tuple[int, "Match"]]:
    for word in _WORD.finditer(text):
        if needed in word[1] and len(word[1]) <= _LONGEST and _COULD_LINK.search(word[1]):
            for match in _linkifier().match(word[1]) or ():
                yield word.start(1) + match.index, match


@cache
def _linkifier() -> "LinkifyIt":
    from linkify_it import LinkifyIt
    from linkify_it.tlds import TLDS

    return LinkifyIt({"fuzzy_link": True, "tlds": [*TLDS, *_RESERVED]})
