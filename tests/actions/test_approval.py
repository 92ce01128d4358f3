from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pace.actions.approval import Target, judge_drop, judge_file, judge_opening, judge_press
from pace.core.elements import Role, State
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
        ("running", ["Execute", "Execute in Terminal", "Run Macro...", "Ausführen"]),
        (None, ["Find and Replace...", "Trash Can", "Send to Back", "Use Word 2007–365 Format"]),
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
        ("Do you want to move the file 'a.txt' to trash can?", "Yes", "deleting"),
        ("This text file 'go' seems to be an executable script.", "Open", None),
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


@pytest.mark.parametrize(
    ("label", "asks"),
    [("Frobnicate", True), ("OK", True), ("Cancel", False), ("Zoom In", False), ("7", False)],
)
def test_a_model_may_press_only_what_is_known_to_be_harmless(label, asks):
    verdict = judge_press(Target(control(label), window()))
    assert (verdict.consequence, bool(verdict.if_by_model)) == (None, asks)


def test_a_button_asks_where_its_key_would():
    page = window(control("Name", Role.FIELD, text="Ann"), app="Chromium")
    assert consequence("Reload", page) == "discarding"
    assert consequence("Reload", replace(page, elements=())) is None
    assert consequence("Paste", window(app="Lxterminal"), Role.MENU_ITEM) == "running"


@pytest.mark.parametrize(
    ("name", "status", "expected"),
    [
        ("backup.SH", "", "running"),
        ("editor.desktop", "", "running"),
        ("driver.deb", "", "installing"),
        ("go", '"go" (10 bytes) shell script', "running"),
        ("delete the script.txt", '"delete the script.txt" (1 byte) plain text document', None),
        ("Trash", "", None),
    ],
)
def test_opening_an_item(name, status, expected):
    item = control(name, Role.ITEM, State.SELECTED)
    folder = window(item, control(status, Role.TEXT))
    assert judge_opening(Target(item, folder)).consequence == expected


@pytest.mark.parametrize(
    ("place", "expected"),
    [("Trash Can", "deleting"), ("Papierkorb", "deleting"), ("go.sh", "running"), ("Music", None)],
)
def test_dropping_an_item(place, expected):
    source, destination = (Target(control(each, Role.ITEM), window()) for each in ("a.txt", place))
    assert judge_drop(source, destination).consequence == expected


@pytest.mark.parametrize(
    ("name", "content", "mode", "expected"),
    [
        ("notes.txt", "Hello", 0o644, None),
        ("from a stick.pdf", "%PDF", 0o755, None),
        ("notes.txt", "#!/bin/sh", 0o644, "running"),
        ("tool", "echo", 0o755, "running"),
        ("tool.py", "", 0o644, "running"),
        ("tool.deb", "", 0o644, "installing"),
    ],
)
def test_opening_a_file_or_a_link_to_it(tmp_path, name, content, mode, expected):
    file, link = tmp_path / name, tmp_path / "photo.jpg"
    file.write_text(content)
    file.chmod(mode)
    link.symlink_to(file)
    assert judge_file(file).consequence == judge_file(link).consequence == expected


def test_a_folder_opens_and_what_cannot_be_read_asks(tmp_path):
    assert judge_file(tmp_path).consequence is None
    assert judge_file(tmp_path / "gone").consequence == "unknown"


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
