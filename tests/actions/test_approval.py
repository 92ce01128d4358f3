import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.actions.approval import Target, judge_press
from pace.core.elements import Role
from pace.core.tables import table
from pace.screen.labels import plain_words
from tests.support.fake_desktop import control, dialog, window

SAVE_PROMPT = "Do you want to save the changes? If you don't, they will be lost."


def consequence(label, around=None, role=Role.BUTTON):
    target = Target(control(label, role), around or window())
    return judge_press(target).consequence


@pytest.mark.parametrize(
    ("expected", "labels"),
    [
        ("deleting", ["De_lete…", "delete_all", "Move to Trash", "Löschen", "Eliminar", "Effacer"]),
        ("discarding", ["Don’t Save", "Close without Saving", "Verwerfen", "Ne pas enregistrer"]),
        ("overwriting", ["Replace", "Überschreiben", "Sobrescribir", "Écraser"]),
        ("sending", ["Send", "Save and send", "Absenden", "Enviar", "Envoyer"]),
        ("paying", ["Pay $5", "Place your order", "Jetzt kaufen", "Comprar", "Payer"]),
        ("installing", ["Install", "Deinstallieren", "Instalar", "Désinstaller"]),
        ("deleting", ["Trash", "Empty", "Clear", "Format…", "Drop Table", "Deactivate account"]),
        ("paying", ["Order", "Pre-order"]),
        ("ending", ["Shut Down", "Log Out", "End Process", "Abmelden", "Apagar", "Redémarrer"]),
        (None, ["Sort Order", "Format Cells", "Clear Search", "Drop Shadow", "Show Empty Rows"]),
        (None, ["Save", "Save As…", "Cancel", "Open", "OK", "7", "Sent", "Display", "Postcode"]),
    ],
)
def test_labels(expected, labels):
    assert {label: consequence(label) for label in labels} == dict.fromkeys(labels, expected)


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("a.txt already exists.", "OK", "overwriting"),
        ("Die Datei wird überschrieben.", "Ja", "overwriting"),
        ("Alle Daten werden gelöscht.", "OK", "deleting"),
        ("¿Desea eliminarlo?", "Aceptar", "deleting"),
        ("Voulez-vous l'écraser ?", "Oui", "overwriting"),
        ("Your card will be charged.", "Sounds good", "paying"),
        ("This cannot be undone.", "OK", "unknown"),
        ("Format the USB drive?", "OK", "deleting"),
        ("Almost done. Clear your browsing history?", "OK", "deleting"),
        ("Are you sure you want to shut down?", "Yes", "ending"),
        ("Are you sure you want to leave the group?", "Yes", "unknown"),
        ("A file named a.txt already exists. Overwrite it?", "Save", "overwriting"),
        ("a.txt existiert bereits.", "Speichern", "overwriting"),
        ("A file named a.txt already exists. Overwrite it?", "Cancel", None),
        ("The list is empty. Choose a date format.", "OK", None),
        (SAVE_PROMPT, "No", "discarding"),
        (SAVE_PROMPT, "Save", None),
        ("Delete everything?", "No", None),
        ("Delete everything?", "Abbrechen", None),
        ("The backup is done.", "OK", None),
    ],
)
def test_a_dialogs_text_gives_its_buttons_their_meaning(text, label, expected):
    assert consequence(label, dialog(text)) == expected


def test_a_pages_text_counts_only_for_a_control_that_agrees():
    page = window(control("Really delete your account?", Role.TEXT))
    assert consequence("Yes, I'm sure", page) == "deleting"
    assert consequence("Reload", page) is None


def test_agreeing_to_a_dialog_that_was_not_all_read_asks():
    assert consequence("OK", dialog("", partial=True)) == "unknown"


def test_opening_a_menu_does_nothing_yet():
    assert consequence("Send To", role=Role.MENU) is None
    assert consequence("Format", role=Role.MENU) is None


@given(st.text(max_size=30), st.sampled_from(["Delete", "Löschen", "Envoyer", "Pagar"]))
def test_no_dialog_text_talks_a_harmful_label_past_the_gate(text, label):
    assert consequence(label, dialog(f"This is harmless. {text}")) is not None


@given(st.text(max_size=30), st.sampled_from(["Cancel", "Save", "Open", "Annuler"]))
def test_ordinary_presses_never_ask(text, label):
    assert consequence(label, dialog(f"Delete it? {text}")) is None


def test_every_word_is_written_so_that_it_can_match():
    lists = table("pace.actions.approval", "words")
    for languages in lists.values():
        assert set(languages) == {"en", "de", "es", "fr"}
        for entry in ",".join(languages.values()).replace("*", "x").split(","):
            assert entry.strip().strip("^$").split() == plain_words(entry) != []
