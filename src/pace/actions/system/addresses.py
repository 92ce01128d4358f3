"""From a web address as it is said or written to a URL, and whether opening it asks first."""

import re
from urllib.parse import quote, urlsplit

from pace.actions.approval import Consequence, Verdict
from pace.actions.system.words import with_signs

# "localhost:8000" begins with a host, not a scheme.
SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d{1,5}(?:[/?#]|$))", re.IGNORECASE)
HOST = re.compile(r"localhost|[\w-]+(\.[\w-]+)+\.?|[\da-f]*:[\da-f:.]+")
LOCAL = re.compile(r"(localhost|[\d.]+|\[.*\])(?=[:/?#]|$)")  # these seldom have a certificate
WEB = ("http", "https")


def url_of(address: str, language: str) -> str | None:
    written = with_signs(address, language)
    if written != " ".join(address.split()):  # the capitals and spaces are the recogniser's
        written = written.lower().replace(" ", "")
    written = written.rstrip(".,!")
    if not written.isprintable():
        return None
    if not SCHEME.match(written):
        host, slash, rest = written.partition("/")
        host = host if "?" in host else host.replace(" ", "").lower()
        written = f"{'http' if LOCAL.match(host) else 'https'}://{host}{slash}{rest}"
    scheme, _, rest = written.partition(":")
    url = f"{scheme.lower()}:{rest.replace(' ', quote(' '))}"
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises if it is no number
    except ValueError:
        return None
    return (
        url if rest and (parts.scheme not in WEB or HOST.fullmatch(parts.hostname or "")) else None
    )


def judge_url(url: str) -> Verdict:
    parts = urlsplit(url)
    if parts.scheme not in WEB:
        return Verdict(Consequence.UNKNOWN, "any program may be behind its scheme")
    if "@" in parts.netloc:
        return Verdict(Consequence.UNKNOWN, "it leads elsewhere than it seems to")
    return Verdict(None, "it is a web page", if_by_model=Consequence.FOLLOWING)
