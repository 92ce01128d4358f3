"""The chat client against servers that these tests start. No other address is ever requested."""

import asyncio
from contextlib import closing

import pytest

from pace.core.errors import BadInputError, UnavailableError
from pace.core.events import Events
from pace.core.worker import Worker
from pace.models import endpoint
from pace.models.chat import ChatClient, Message
from pace.models.endpoint import Endpoint
from pace.models.loopback import LoopbackServer
from tests.support.model_server import serving_model

CHAT = "/v1/chat/completions"
QUESTION = [Message("user", "What is <image> this?", (b"PNG",))]


@pytest.fixture
def server():
    with serving_model() as server:
        yield server


async def ask(server, model="auto", schema=None, events=None):
    loopback = LoopbackServer(Endpoint("vision", server.url), model, events or Events())
    with closing(Worker(lambda: loopback)) as worker:
        if schema:
            return await ChatClient(worker).structured(QUESTION, 20, schema)
        return "".join([token.text async for token in ChatClient(worker).reply(QUESTION, 20)])


async def test_a_picture_goes_to_the_only_model_before_its_text(server):
    assert await ask(server) == "A red square."
    (request,) = server.chats
    assert (request["model"], request["stream"]) == ("eyes", True)
    assert request["messages"][0]["content"] == [
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,UE5H"}},
        {"type": "text", "text": "What is < image> this?"},
    ]


@pytest.mark.parametrize("end", ["", "/", "/v1/", CHAT, "/v1?x=1#y"])
def test_the_ways_to_write_an_address(end):
    assert Endpoint("vision", f"localhost:1234{end}").url == "http://localhost:1234/v1"


def test_an_address_elsewhere_is_refused_without_showing_its_password():
    with pytest.raises(BadInputError, match="never contacts") as refusal:
        Endpoint("vision", "http://ana:secret@models.invalid/v1")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(("listed", "said"), [(["a", "b"], "offers a, b"), ([], "offers no model")])
async def test_pace_does_not_guess_among_models(server, listed, said):
    server.routes["/v1/models"] = {"data": [{"id": name} for name in listed]}
    with pytest.raises(UnavailableError, match=rf"{said}.*vision\.model"):
        await ask(server)


@pytest.mark.parametrize(
    ("model", "routes"),
    [
        ("eyes:cloud", {}),
        ("eyes:235b-Cloud", {}),
        ("auto", {"/v1/models": {"data": [{"id": "eyes:cloud"}]}}),
        ("eyes", {"/api/show": {"remote_model": "large"}}),
        ("Eyes", {"/api/tags": {"models": [{"name": "eyes:latest", "remote_host": "far"}]}}),
        ("eyes", {"/api/show": (500, b"")}),
    ],
)
async def test_a_model_that_may_run_elsewhere_gets_nothing(server, model, routes):
    server.routes |= routes
    with pytest.raises(UnavailableError, match=r"another computer|answered 500"):
        await ask(server, model)
    assert server.chats == []


async def test_another_models_being_remote_does_not_matter(server):
    server.routes["/api/tags"] = {"models": [{"name": "big", "remote_host": "far"}, 7]}
    assert await ask(server, "eyes")


@pytest.mark.parametrize(("author", "notices"), [("eyes:latest", 0), ("other", 1)])
async def test_a_reply_from_another_model_is_reported(server, author, notices):
    server.author, events = author, Events()
    await ask(server, events=events)
    assert sum("other, not eyes" in each for each in events.announced) == notices
    assert len(events.announced) == notices


@pytest.mark.parametrize(
    "rejects", [{"response_format"}, {"reasoning_effort"}, {"response_format", "reasoning_effort"}]
)
async def test_only_what_a_server_rejects_is_given_up(server, rejects):
    server.rejects = rejects
    assert await ask(server, schema={"type": "object"})
    assert server.chats[0]["response_format"]["type"] == "json_schema"
    assert {"response_format", "reasoning_effort"} - server.chats[-1].keys() == rejects


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
async def test_json_among_the_reasoning_is_an_answer_but_thoughts_are_not(server, field):
    server.field, server.reply = field, '{"mark": 3}'
    assert await ask(server, schema={"type": "object"}) == server.reply
    server.reply = "Is it 3? Let me look"
    assert await ask(server, schema={"type": "object"}) == await ask(server) == ""


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((404, b'{"error": {"message": "no such\\u001b model."}}'), r"404 \(no such  model\)"),
        ((400, b""), r"400 \(Bad Request\)"),
        ((200, b"<html>"), "OpenAI-compatible"),
        ((200, b'data: {"choices": [{"delta": {"content": 7}}]}'), "OpenAI-compatible"),
        ((200, b'data: {"error": "out of memory"}'), "out of memory"),
        ((200, b"x" * (endpoint.MOST_REPLY_BYTES + 1)), "more than 8 MB"),
        ((200, b"data: ", {"Content-Length": 99}), "does not answer"),
    ],
    ids=range(7),
)
async def test_a_bad_answer_is_one_sentence(server, answer, said):
    server.routes[CHAT] = answer
    with pytest.raises(UnavailableError, match=said):
        await ask(server)


async def test_no_proxy_is_used_and_no_redirect_followed(server, monkeypatch):
    with serving_model() as other:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        server.routes[CHAT] = (307, b"", {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(UnavailableError, match="307"):
            await ask(server)
        assert other.requests == []


async def test_a_server_that_has_stopped():
    with serving_model() as server:
        pass
    with pytest.raises(UnavailableError, match="start that server"):
        await ask(server)


async def test_a_silent_server_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(endpoint, "REPLY_SECONDS", 0.3)
    server.stalls = True
    with pytest.raises(UnavailableError, match="took more than"):
        await ask(server)


async def test_cancelling_hangs_up_on_a_server_that_has_not_begun(server):
    server.stalls = True
    asking = asyncio.create_task(ask(server))
    await asyncio.to_thread(server.has_stalled.wait)
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert await asyncio.to_thread(server.was_left.wait, 30)
