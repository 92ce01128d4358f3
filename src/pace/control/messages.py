"""One JSON object a line, in both directions.

The client sends `{"command", "arguments"}` and gets any number of `{"notice"}` and `{"question"}`,
the latter to be answered with `{"answer"}`, and then `{"result"}` or `{"error", "bad_input"}`.
"""

import json
from typing import Any

from pace.core.errors import BadInputError, PaceError

Json = dict[str, Any]

MAX_REQUEST_BYTES = 1_000_000


def failure(error: PaceError) -> Json:
    return {"error": str(error), "bad_input": isinstance(error, BadInputError)}


def encode(message: Json) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> Json:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadInputError("That is not a control message: send one JSON object a line.")
    return message
