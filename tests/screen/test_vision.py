import base64
import io
import json
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import Image
from psutil import Process

from pace.core.elements import Role, Source
from pace.core.errors import UnavailableError
from pace.core.events import Events
from pace.core.geometry import Box
from pace.core.settings import Settings
from pace.models.store import ModelStore
from pace.screen.mark_trials import trial
from pace.screen.mark_trust import MOST_MISSES, SEEDS
from pace.screen.vision import Vision
from tests.support.desk import wait_until
from tests.support.model_server import serving_model
from tests.support.voices import model_path


def red_disc(width=400, height=400):
    rows, columns = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[rows**2 + columns**2 < 0.5] = (0, 0, 255, 255)
    return pixels


@contextmanager
def seeing(events=None, language="en", **table):
    events = events or Events()
    settings = Settings(language=language, vision=table)
    with closing(Vision(settings, ModelStore(events), events)) as vision:
        yield vision


async def answer(vision, pixels, question):
    return "".join([token.text async for token in vision.describe(pixels, question)])


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("PACE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PACE_MODELS", str(tmp_path / "models"))
    with serving_model() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)  # a hub with no models
        yield server


@pytest.fixture(scope="module")
def smolvlm():
    model_path("smolvlm-256m")
    with seeing(model="smolvlm-256m") as vision:
        yield vision


async def test_smolvlm_answers_about_a_picture(smolvlm):
    assert smolvlm.is_at_hand
    assert "red" in (await answer(smolvlm, red_disc(), "What colour is the circle?")).lower()


async def test_smolvlm_gives_a_caption_and_no_boxes(smolvlm):
    (element,) = await smolvlm.elements(red_disc())
    assert (element.role, element.source) == (Role.IMAGE, Source.VISION)
    assert element.box == Box(0, 0, 400, 400)
    assert "circle" in element.label


async def test_the_embedded_server_holds_the_model_to_a_schema(smolvlm):
    schema = {"type": "object", "properties": {"a": {"const": 41}}, "required": ["a"]}
    assert json.loads(await smolvlm.ask(red_disc(), "What is this?", 20, schema)) == {"a": 41}


async def test_an_idle_model_gives_its_memory_back_and_answers_again(smolvlm, monkeypatch):
    monkeypatch.setattr("pace.models.embedded.IDLE_SECONDS", 1)
    with seeing(model="smolvlm-256m") as vision:
        await vision.model.tile()
        loaded = Process().memory_info().rss
        wait_until(lambda: Process().memory_info().rss < loaded - 200e6, "the model to unload")
        assert await answer(vision, red_disc(), "What colour is the circle?")


async def test_a_server_gets_the_picture_shrunk_in_its_true_colours(server):
    with seeing(url=server.url, language="de") as vision:
        assert vision.is_at_hand
        assert await answer(vision, red_disc(2560, 1000), "Was ist {das}?") == server.reply
    picture, text = server.chats[0]["messages"][0]["content"]
    image = Image.open(io.BytesIO(base64.b64decode(picture["image_url"]["url"].partition(",")[2])))
    assert (image.size, image.getpixel((640, 250))) == ((1280, 500), (255, 0, 0))
    assert "Was ist {das}?" in text["text"]
    assert "German" in text["text"]


async def test_a_map_is_in_the_pictures_pixels_and_is_kept_until_they_change(server):
    server.reply = '{"elements": [{"role": "image", "label": "Sun", "box": [0, 100, 500, 500]}]}'
    pixels = red_disc(2000, 1000)
    with seeing(url=server.url) as vision:
        (sun,) = await vision.elements(pixels)
        assert (sun.label, sun.box) == ("Sun", Box(0, 100, 1000, 400))
        assert await vision.elements(pixels.copy()) == [sun]
        assert await vision.elements(pixels[:10, :10]) == []  # blank
        assert len(server.chats) == 1
        pixels[0, 0] = 0
        await vision.elements(pixels)
    assert [chat["response_format"]["type"] for chat in server.chats] == ["json_schema"] * 2


async def test_a_server_elsewhere_is_announced_and_the_embedded_model_is_fetched(server):
    events = Events()
    with seeing(events, url="http://models.invalid/v1", model="eyes") as vision:
        assert not vision.is_at_hand
        assert (server.requests, len(events.announced)) == ([], 1)
        assert "never contacts" in events.announced[0]
        with pytest.raises(UnavailableError, match="Could not fetch smolvlm"):
            await vision.elements(red_disc())


async def is_trusted(server, model):
    server.requests.clear()
    with seeing(url=server.url, model=model) as vision:
        return await vision.is_trusted_with_marks(), len(server.chats)


async def test_trust_is_earned_once_by_each_model(server):
    answers = iter([trial(seed).answer or 0 for seed in SEEDS])
    server.reply = lambda _: json.dumps({"mark": next(answers)})
    assert await is_trusted(server, "good") == (True, len(SEEDS))
    server.reply = "I cannot tell."
    assert await is_trusted(server, "good") == (True, 0)
    assert await is_trusted(server, "poor") == (False, MOST_MISSES + 1)
    assert await is_trusted(server, "poor") == (False, 0)


async def test_a_model_that_never_says_none_is_not_trusted(server):
    answers = iter([trial(seed).answer or 1 for seed in SEEDS])
    server.reply = lambda _: str(next(answers))
    assert not (await is_trusted(server, "eager"))[0]


async def test_a_test_that_fails_to_run_is_not_remembered(server):
    server.rejects = {"messages"}
    with pytest.raises(UnavailableError):
        await is_trusted(server, "eyes")
    server.rejects = set()
    assert (await is_trusted(server, "eyes"))[1] > 0
