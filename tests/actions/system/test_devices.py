from string import Formatter

import pytest

from pace.core.phrases import LANGUAGES
from pace.core.tables import table
from pace.desktop.system import Brightness, Copied, Playback, Player, Volume


@pytest.mark.parametrize(
    ("before", "tool", "arguments", "after"),
    [
        ((50, True), "set_volume", {"percent": 30}, (30, False)),
        ((50, False), "set_volume", {"percent": 400}, (100, False)),
        ((50, False), "set_volume", {"percent": -3}, (0, False)),
        ((95, True), "change_volume", {"by": 10}, (100, False)),
        ((5, True), "change_volume", {"by": -10}, (0, True)),
        ((130, True), "change_volume", {"by": 10}, (130, False)),
        ((50, False), "mute", {}, (50, True)),
        ((50, True), "mute", {"on": False}, (50, False)),
    ],
)
async def test_the_volume_and_its_undo(pc, before, tool, arguments, after):
    pc.system.sound.now = Volume("speaker", *before)
    assert (await pc.do(tool, **arguments)).outcome == "confirmed"
    assert pc.system.sound.now == Volume("speaker", *after)
    await pc.do("undo")
    assert pc.system.sound.now == Volume("speaker", *before)


async def test_undo_leaves_another_devices_volume(pc):
    await pc.do("set_volume", percent=20)
    pc.system.sound.now = Volume("headphones", 20, False)
    assert (await pc.do("undo")).outcome == "refused"
    assert (await pc.do("get_volume")).message == "Volume 20 percent."


async def test_a_volume_that_stays_is_not_claimed(pc):
    async def ignore(volume):
        pass

    pc.system.sound.set_volume = ignore
    assert (await pc.do("set_volume", percent=20)).outcome == "no_effect"


@pytest.mark.parametrize(
    ("steps", "before", "tool", "arguments", "after"),
    [
        (1000, 400, "set_brightness", {"percent": 70}, 700),
        (1000, 400, "set_brightness", {"percent": 0}, 50),
        (1000, 400, "change_brightness", {"by": -(10**400)}, 50),
        (1000, 20, "change_brightness", {"by": -10}, 20),
        (1000, 400, "change_brightness", {"by": 0}, 400),
        (7, 3, "change_brightness", {"by": 5}, 4),
        (7, 3, "set_brightness", {"percent": 1}, 1),
    ],
)
async def test_the_brightness_never_goes_to_black(pc, steps, before, tool, arguments, after):
    pc.system.backlight.now = Brightness(before, steps)
    await pc.do(tool, **arguments)
    assert pc.system.backlight.now.step == after


async def test_the_playing_player_is_paused_and_later_resumed(pc):
    assert (await pc.do("media", action="play")).outcome == "failed"
    players = pc.system.players
    players.players = before = [Player("film", Playback.PAUSED), Player("song", Playback.PLAYING)]
    assert (await pc.do("media", action="pause")).message == "Paused."
    assert (await pc.do("media", action="pause")).message == "Nothing is playing."
    await pc.do("media", action="play")
    assert players.players == before
    assert (await pc.do("media", action="next")).outcome == "confirmed"


@pytest.mark.parametrize(
    ("copied", "message"),
    [
        (Copied("text", " a {b}\n\x1b c "), "The clipboard says: a {b} c"),
        (Copied("text", "word " * 999), "long text, which begins: word"),
        (Copied("image"), "an image"),
        (Copied("empty"), "empty"),
        (Copied("other"), "not text"),
        (Copied("secret"), "won't read it"),
    ],
)
async def test_the_clipboard_is_read_out(pc, copied, message):
    pc.system.clipboard.copied = copied
    result = await pc.do("read_clipboard")
    assert message in result.message
    assert len(result.message) < 400
    assert result.output == copied.text


def test_each_sentence_has_the_same_blanks_in_every_language():
    for key, texts in table("pace.actions.system", "phrases").items():
        blanks = [{name for _, name, *_ in Formatter().parse(texts[code])} for code in LANGUAGES]
        assert all(each - {None} == blanks[0] - {None} for each in blanks), key
