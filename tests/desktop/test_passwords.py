import pytest

from pace.core.elements import Element, Role
from pace.core.geometry import Box
from pace.desktop.passwords import names_a_secret, without_secrets

FIELD = Element("field", Role.FIELD, "", box=Box(200, 100, 200, 30), text="hunter2")


@pytest.mark.parametrize(
    "label", ["New password", "Masterpasswort", "Contraseña", "Mot de passe :", "Card PIN", "Pin:"]
)
def test_a_label_that_names_a_secret(label):
    assert names_a_secret(label)


@pytest.mark.parametrize(
    "label", ["", "Shipping", "Pin a note", "Passenger", "SPINNER", "Passport"]
)
def test_a_label_that_does_not(label):
    assert not names_a_secret(label)


@pytest.mark.parametrize(
    ("caption", "is_secret"),
    [(Box(100, 105, 80, 20), True), (Box(200, 75, 80, 20), True), (Box(200, 140, 80, 20), False)],
    ids=["left", "above", "below"],
)
def test_a_field_with_no_name_goes_by_its_caption(caption, is_secret):
    _, field = without_secrets([Element("caption", Role.TEXT, "Passphrase", box=caption), FIELD])
    assert (field.role, field.text) == (
        (Role.PASSWORD, "") if is_secret else (Role.FIELD, "hunter2")
    )


def test_text_drawn_inside_a_password_field_is_left_out():
    field = Element("field", Role.FIELD, "Password", box=FIELD.box)
    inside = Element("inside", Role.TEXT, "hunter2", box=Box(204, 104, 60, 20))
    assert [each.id for each in without_secrets([field, inside])] == ["field"]
