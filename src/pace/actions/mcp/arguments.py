"""A call's arguments: checked against the server's schema, and written out for the user."""

import json
from collections.abc import Iterator

from pace.actions.mcp.json_file import Json

_ADMIT_OTHER_NAMES = {
    *("additionalProperties", "patternProperties", "$ref"),
    *("allOf", "anyOf", "oneOf", "if"),
}


def faults(arguments: Json, schema: Json) -> set[str] | None:
    """The names of those that are missing or unusable. None if the schema itself is."""
    try:
        return set(_faults(arguments, schema))
    except Exception:  # a malformed schema can fail in any way
        return None


def _faults(arguments: Json, schema: Json) -> Iterator[str]:
    from jsonschema.validators import validator_for
    from referencing import Registry

    yield from (name for name, value in arguments.items() if not _can_be_sent([name, value]))
    # A server would ignore a misspelt `dryRun`, and then do the real thing.
    others = set(arguments) - set(schema.get("properties", arguments))
    if _ADMIT_OTHER_NAMES.isdisjoint(schema):
        yield from others
    # With an empty registry, a `$ref` to a web address is never fetched.
    for error in validator_for(schema)(schema, registry=Registry()).iter_errors(arguments):
        if error.absolute_path:
            yield str(error.absolute_path[0])
        elif error.validator == "required":
            yield from set(error.validator_value) - set(arguments)
        else:
            yield from others or arguments or schema.get("properties") or ["{}"]


def _can_be_sent(value: object) -> bool:
    try:
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False
    return True


def in_full(arguments: Json) -> str:
    return visible(json.dumps(arguments, ensure_ascii=False))


def visible(text: str) -> str:
    """Nothing in it can hide, or reorder what is around it."""
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)
