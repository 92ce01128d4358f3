from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from pace.planning.schemas import simplified

KEYS = ["type", "properties", "required", "items", "anyOf", "enum", "$ref", "pattern", "a"]
LEAVES = st.sampled_from([None, True, 1, "a", "object", "array", "#", "#/properties/a", "null"])
ANY = st.recursive(
    LEAVES, lambda each: st.lists(each, max_size=2) | st.dictionaries(st.sampled_from(KEYS), each)
)


@given(ANY)
def test_whatever_a_server_sends_becomes_a_schema(argument):
    Draft202012Validator.check_schema(simplified({"properties": {"a": argument}}))


def test_references_and_optional_values_keep_their_type():
    schema = {
        "properties": {"mode": {"$ref": "#/$defs/Mode"}, "count": {"type": ["null", "integer"]}},
        "required": ["count"],
        "$defs": {"Mode": {"anyOf": [{"type": "null"}, {"enum": ["fast"]}]}},
    }
    expected = {"count": {"type": "integer"}, "mode": {"enum": ["fast"]}}
    assert simplified(schema)["properties"] == expected
