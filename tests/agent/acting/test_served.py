"""The loop with an MCP server, on a scripted model and on the real one."""

import json
import sys

import pytest

from pace.actions.mcp import Servers, grants, server_file
from pace.agent.routing import Route
from pace.core.actions import Outcome
from pace.core.events import Events
from pace.language.intent import Intent
from tests.support import mcp_server
from tests.support.fake_desktop import FakeAccessibility, window
from tests.support.fake_sight import NoEmbedder
from tests.support.kit import User, fake_kit
from tests.support.planner import action, happenings, real_agent, scripted_agent, speech

TEXT = {"type": "string"}
STATUS = "what is the depot status of /srv/north?"


def tool(name, description, read_only=False, **properties):
    listed = mcp_server.tool(name, description, read_only, **properties)
    listed["inputSchema"]["required"] = list(properties)
    return listed


TOOLS = [
    tool("status", "Show the status of a depot.", True, path=TEXT),
    tool("reset", "Reset the status of a depot.", path=TEXT),
    tool("label", "Label the depot.", text=TEXT),
    tool("die", "Demolish a depot."),
]


@pytest.fixture
def serve(home, monkeypatch):
    monkeypatch.setattr("pace.actions.mcp.servers.PATIENCE", 60)

    def serve(tools=TOOLS):
        (home / "tools.json").write_text(json.dumps(tools))
        arguments = [mcp_server.__file__, str(home)]
        server_file.add("depot", {"command": sys.executable, "args": arguments})

    return serve


@pytest.fixture
async def agent(model):
    async with scripted_agent(fake_kit(FakeAccessibility(window("Delete"))), model) as agent:
        yield agent


def called(home):
    requests = map(json.loads, (home / "requests.jsonl").read_text().splitlines())
    return [each["params"]["name"] for each in requests if each["method"] == "tools/call"]


def question(text, **more):
    return Route(text, Intent.PURE_KNOWLEDGE, "asks for general knowledge", **more)


async def test_it_takes_only_what_a_tool_is_named_for(agent, serve, model, home):
    assert not await agent.takes(question(STATUS))
    serve()
    assert await agent.takes(question(STATUS))
    assert await agent.takes(Route("reset the depot /srv/north", Intent.UNKNOWN, ""))
    for text in ("what is a depot", "what does depot status mean", "how do I reset a depot?"):
        assert not await agent.takes(question(text))
    assert not await agent.takes(Route("don't reset the depot /srv/north", Intent.UNKNOWN, ""))
    assert not (model.requests or called(home))


async def test_a_question_gets_only_tools_that_read(agent, serve, model, home):
    serve()
    model.replies = [action("depot.reset", path="/srv/north")]
    (said,) = await happenings(agent, question(STATUS), asker=User(True))
    assert "did nothing" in said and not called(home)


@pytest.mark.parametrize(
    ("reply", "spoken"),
    [
        (speech("answer", "It is in the north."), "It is in the north."),
        (speech("answer", "The north has 12 vans."), "It says: "),
        (speech("answer", "Sent."), "It says: "),
        (speech("answer", "I have reset the north."), "It says: "),
        (action("depot.reset", path="/srv/north"), "It says: "),
    ],
)
async def test_output_is_only_answered_from(agent, serve, model, home, reply, spoken):
    serve()
    model.replies = [action("depot.status", path="/srv/north"), reply]
    result, said = await happenings(agent, question(STATUS), asker=User(True))
    assert result.outcome is Outcome.CONFIRMED and said.startswith(spoken)
    assert called(home) == ["status"]


async def test_a_path_comes_from_the_request(agent, serve, model, home):
    serve()
    model.replies = [action("depot.status", path="/srv/south")]
    await happenings(agent, question(STATUS), asker=User(True))
    assert not called(home)


async def test_a_tool_allowed_for_good_still_asks_about_what_the_model_made_up(agent, serve, model):
    serve()
    servers = Servers(NoEmbedder(), Events(), "en")
    grants.allow(await servers.definitions("depot"))
    await servers.close()
    for text, outcome in (("spare", Outcome.CONFIRMED), ("sold", Outcome.NEEDS_APPROVAL)):
        model.replies = [action("depot.label", text=text)]
        (result,) = await happenings(agent, "label the depot as spare")
        assert result.outcome is outcome


@pytest.mark.parametrize("opening", ["stop the", "undo the", "get round the"])
async def test_a_tool_allowed_for_good_asks_unless_it_is_what_was_ordered(
    agent, serve, model, home, opening
):
    serve()
    servers = Servers(NoEmbedder(), Events(), "en")
    grants.allow(await servers.definitions("depot"))
    await servers.close()
    await happenings(agent, f"{opening} depot reset of /srv/north")
    assert not called(home)
    await happenings(agent, "depot reset ~/north")
    assert called(home) == ["reset"]


async def test_an_unknown_outcome_ends_the_task(agent, serve, home):
    serve()
    request = "demolish the depot, then reset the depot /srv/north"
    result, said = await happenings(agent, request, asker=User(True))
    assert (result.outcome, called(home)) == (Outcome.UNVERIFIED, ["die"])
    assert "stopped" in said.message


async def test_200_tools_leave_the_prefix_alone_and_few_are_offered(agent, serve, model):
    serve([*(tool(f"gauge{n}", f"Read gauge {n}.", True) for n in range(196)), *TOOLS])
    await happenings(agent, question(STATUS))
    await happenings(agent, "label the depot as spare")
    (*prefix, first), (*same, second) = model.prompts
    assert prefix == same
    assert "depot.status(" in first and "depot.label(" in second
    assert max(first.count("\ndepot."), second.count("\ndepot.")) <= 4


@pytest.mark.usefixtures("real_models")
async def test_the_real_model_calls_a_tool_whose_schema_its_decoder_cannot_compile(serve, home):
    awkward = {"type": "string", "pattern": r"(?<![a-z])/\w+", "format": "path"}
    status = tool("status", "Show the status of a depot.", True, path=awkward)
    status["inputSchema"]["properties"]["depot tree"] = {"$ref": "#/$defs/missing"}
    status["inputSchema"]["properties"]["depot"] = {"type": "array", "items": {"$ref": "#"}}
    serve([status])
    async with real_agent(fake_kit(FakeAccessibility())) as agent:
        result, *_ = await happenings(agent, question(STATUS), dry_run=True)
    assert (result.tool, result.arguments["path"]) == ("depot.status", "/srv/north")
