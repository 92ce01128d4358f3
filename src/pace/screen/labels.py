"""Labels as they are written, reduced to what a person would say."""

import re
import unicodedata

SHORTCUT = re.compile(r"\((?:[&_]\w|(?:ctrl|strg|alt|shift|cmd)\+[^)]*)\)", re.IGNORECASE)
MNEMONIC = re.compile(r"[&_](?=\w)")
ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’]")
# Signs that tell labels apart stay: "C++" is not "C", "2.5" is not "25", "-1" is not "1".
WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|[+#%&]|(?<!\w)-(?=\d)")


def spoken_label(label: str) -> str:
    """The label without its mnemonic, shortcut hint and ellipsis."""
    bare = " ".join(MNEMONIC.sub("", SHORTCUT.sub("", label)).split())
    return bare.rstrip(".…: ") or bare


def plain_words(text: str) -> list[str]:
    """Lower-case words with no accents or punctuation. A lone sign, such as "=", is a word."""
    plain = ACCENT_OR_APOSTROPHE.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return WORD.findall(plain) if any(map(str.isalnum, plain)) else plain.split()
