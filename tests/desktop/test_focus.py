"""The focus and the working of controls: one contract for the fake and each toolkit."""

from contextlib import asynccontextmanager

import pytest

from pace.core.elements import Element, Role, State
from pace.desktop import open_accessibility, open_input
from pace.desktop.linux.node import Node
from tests.support import apps
from tests.support.fake_desktop import control, editor, eventually, focus_with
from tests.support.fake_input import FakeInput

PAGE = """<title>Form</title><input autofocus aria-label=Company>
    <div contenteditable aria-label=Body><p>One <b>two</b></p><p>See <a href=x>this</a></p></div>
    <input type=password aria-label=Password value=hunter2><input aria-label=PIN value=1234>
    <select aria-label=Billing><option>Monthly<option>Yearly</select>
    <input type=range aria-label="Alert volume"><a href=#top><h2>Go to <i>the top</i></h2></a>"""


@pytest.fixture
def opened(request, monkeypatch):
    @asynccontextmanager
    async def open(app, *arguments):
        if app == "fake":
            desktop = editor("", control("Password", Role.PASSWORD))
            yield desktop, FakeInput(desktop)
            return
        desk = request.getfixturevalue("desk")
        desk.adopt(monkeypatch)
        ports = await open_accessibility(), await open_input()
        try:
            with getattr(apps, app)(desk, *arguments):
                yield ports
        finally:
            for each in ports:
                await each.close()

    return open


async def find(desktop, label, role):
    async def read():
        elements = front.elements if (front := await desktop.front_window()) else ()
        return next((e for e in elements if (e.label, e.role) == (label, role)), None)

    return await eventually(read)


async def until(read, expected):
    async def is_there():
        return await read() == expected

    await eventually(is_there)


async def check_selecting(desktop, input):
    focus = await focus_with(desktop, is_editable=True)
    front = await desktop.front_window()
    assert (focus.window.id, focus.window.app) == (front.id, front.app)
    assert focus.window.title
    assert not focus.window.elements
    await input.keys("ctrl+a")
    await input.type("A😀 two three")
    field = (await focus_with(desktop, text="A😀 two three", selection=(12, 12))).element
    assert field.role is Role.FIELD
    for place in [(7, 12), (3, 6), (6, 6), (3, 6)]:
        assert await desktop.select_text(field, *place)
        await focus_with(desktop, selection=place)
    assert not await desktop.select_text(field, 3, 13)
    await input.type("2")
    await focus_with(desktop, text="A😀 2 three", selection=(4, 4))


async def check_secret(desktop, label):
    assert await desktop.give_focus(secret := await find(desktop, label, Role.PASSWORD))
    focus = await focus_with(desktop, text=None, is_editable=True, is_multiline=False)
    assert (focus.element.role, focus.element.text) == (Role.PASSWORD, "")
    assert not await desktop.select_text(secret, 0, 1)


async def check_slider(desktop):
    slider = await find(desktop, "Alert volume", Role.SLIDER)
    assert not await desktop.set_number(slider, 1000)
    assert await desktop.set_number(slider, 30)

    async def value():
        return (await desktop.reread(slider)).text

    await until(value, "30")


async def test_the_fake(opened):
    async with opened("fake") as (desktop, input):
        await check_selecting(desktop, input)
        await check_secret(desktop, "Password")
    await check_slider(editor("", control("Alert volume", Role.SLIDER)))


async def test_gtk(opened, monkeypatch):
    async with opened("gtk") as (desktop, input):
        await check_selecting(desktop, input)
        monkeypatch.setattr("pace.desktop.linux.text.MAX_LENGTH", 9)
        await focus_with(desktop, text=None, is_editable=True, is_multiline=True)
        await input.keys("ctrl+shift+s")
        name = await focus_with(desktop, text="notes.txt", is_multiline=False)
        assert (name.window.title, name.window.is_dialog) == ("Save As", True)
        kinds = await find(desktop, "Text Files", Role.COMBO_BOX)
        options = {each.label: each for each in await desktop.options(kinds)}
        assert await desktop.select(options["All Files"])
        await find(desktop, "All Files", Role.COMBO_BOX)


async def test_qt(opened):
    async with opened("qt") as (desktop, input):
        assert await desktop.give_focus(await find(desktop, "Company", Role.FIELD))
        await check_selecting(desktop, input)
        await check_secret(desktop, "Password")
        await check_slider(desktop)
        assert await desktop.select(await find(desktop, "Notes", Role.TAB))
        assert await desktop.give_focus(await find(desktop, "", Role.FIELD))
        await focus_with(desktop, is_multiline=True)
        latecomer = await open_accessibility()  # it has heard no announcement
        assert (await latecomer.focus()).text == "Deliveries go to the side door."
        await latecomer.close()


async def test_chromium(opened):
    async with opened("chromium", PAGE) as (desktop, input):
        await find(desktop, "Company", Role.FIELD)
        await check_selecting(desktop, input)
        await input.keys("tab")
        await focus_with(desktop, text="One two", selection=(0, 0), is_multiline=True)
        await input.keys("ctrl+a")
        await focus_with(desktop, text=None)  # more than one paragraph
        await check_secret(desktop, "PIN")
        await check_slider(desktop)

        billing = await find(desktop, "Billing", Role.COMBO_BOX)
        assert await desktop.select((await desktop.options(billing))[1])

        async def chosen():
            return [e.label for e in await desktop.options(billing) if State.SELECTED in e.states]

        await until(chosen, ["Yearly"])
        link = await find(desktop, "Go to the top", Role.LINK)
        (heading,) = await Node.from_id(desktop._bus, link.id).children()
        assert await desktop.pressable_ancestor(Element(heading.id, Role.HEADING, "")) == link
        assert await desktop.pressable_ancestor(link) is None
        await input.keys("ctrl+l")
        await focus_with(desktop, is_editable=True)
        await check_selecting(desktop, input)


async def test_writer(opened):
    async with opened("writer") as (desktop, input):
        await check_selecting(desktop, input)
        await input.keys("enter")
        await focus_with(desktop, text=" three", selection=(0, 0))
        await input.keys("ctrl+a")
        await focus_with(desktop, text=None)  # more than one paragraph
        await find(desktop, "Font Size", Role.FIELD)
        front = await desktop.front_window()
        assert [each.label for each in front.elements].count("File") == 1
        await input.keys("alt+f")
        await focus_with(desktop, is_editable=False)
        assert await desktop.press(await find(desktop, "Save As...", Role.MENU_ITEM))
        assert (await focus_with(desktop, text="Untitled 1")).window.is_dialog


async def test_a_file_manager(opened, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).touch()
    async with opened("files", tmp_path) as (desktop, input):
        for name in ("b.txt", "a.txt"):
            assert await desktop.select(await find(desktop, name, Role.ITEM))
        elements = (await desktop.front_window()).elements
        assert [e.label for e in elements if State.SELECTED in e.states] == ["a.txt"]
        assert (await desktop.focus()).element.label == "a.txt"
        await input.keys("f2")
        await focus_with(desktop, text="a.txt", is_editable=True)


async def test_a_calculator(opened):
    async with opened("calculator") as (desktop, _):
        for key in "6*7=":
            assert await desktop.press(await find(desktop, key, Role.TOGGLE))

        async def shown():
            elements = (await desktop.front_window()).elements
            return [each.text.strip() for each in elements if each.role is Role.FIELD]

        await until(shown, ["42"])


async def test_a_terminal(opened):
    async with opened("terminal") as (desktop, input):
        await focus_with(desktop, is_terminal=True, selection=(2, 2))
        await input.type("echo Zoë")
        assert (await focus_with(desktop, selection=(10, 10))).text.strip() == "$ echo Zoë"
