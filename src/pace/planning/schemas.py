"""A stranger's JSON schema, cut down to what every constrained decoder can compile.

Patterns, formats, limits and remote references go. The tool still checks its own arguments.
"""

from pace.models.chat import Json
from pace.planning.envelope import record

_SCALARS = ("string", "integer", "number", "boolean")
_DEEPEST = 5  # also ends a schema that refers to itself
_MOST_PROPERTIES = 8
_MOST_VALUES = 40


def simplified(schema: Json) -> Json:
    return _object(schema, schema, 0)


def _object(schema: Json, root: Json, depth: int) -> Json:
    properties, required = _mapping(schema.get("properties")), _list(schema.get("required"))
    names = sorted(properties, key=lambda name: name not in required)[:_MOST_PROPERTIES]
    kept = {name: _value(_mapping(properties[name]), root, depth + 1) for name in names}
    return record(kept, [name for name in names if name in required])


def _value(schema: Json, root: Json, depth: int) -> Json:
    if depth > _DEEPEST:
        return {"type": "string"}
    if isinstance(reference := schema.get("$ref"), str):
        target = root
        for key in reference.split("/")[1:]:
            target = _mapping(target.get(key))
        return _value(target, root, depth + 1)
    for key in ("anyOf", "oneOf", "allOf"):
        for branch in map(_mapping, _list(schema.get(key))):
            if branch.get("type") != "null":
                return _value(branch, root, depth + 1)
    values = [schema["const"]] if "const" in schema else _list(schema.get("enum"))
    if 0 < len(values) <= _MOST_VALUES:
        return {"enum": values}
    kinds = _list(schema.get("type")) or [schema.get("type")]
    if "array" in kinds:
        return {"type": "array", "items": _value(_mapping(schema.get("items")), root, depth + 1)}
    if "object" in kinds:
        return _object(schema, root, depth + 1)
    return {"type": next((kind for kind in kinds if kind in _SCALARS), "string")}


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
