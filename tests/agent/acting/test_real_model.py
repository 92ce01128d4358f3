"""The default model, on a real editor."""

import pytest

from pace.models.embedded import EmbeddedServer
from tests.support import apps
from tests.support.fake_desktop import eventually
from tests.support.kit import User, real_kit
from tests.support.planner import happenings, real_agent
from tests.support.voices import model_path

pytestmark = pytest.mark.usefixtures("real_models")


async def test_loose_words_work_an_editors_menus(desk, monkeypatch):
    model_path("minilm-l6")
    desk.adopt(monkeypatch)

    async def shows(label):
        window = await (await kit.accessibility()).front_window()
        return window and label in [each.label for each in window.elements]

    async def lacks(label):
        return await shows("File") and not await shows(label)

    with apps.gtk(desk):
        async with real_kit() as kit, real_agent(kit) as agent:
            await eventually(lambda: shows("File"))
            (result,) = await happenings(agent, "I'd like a toolbar", asker=User(True))
            assert result.outcome.went_well
            await eventually(lambda: shows("Undo"))
            (result,) = await happenings(agent, "get rid of the toolbar", asker=User(True))
            assert result.outcome.went_well
            await eventually(lambda: lacks("Undo"))


def test_a_task_leaves_the_conversations_prompt_cached():
    server = EmbeddedServer(model_path("smollm2-360m"))

    def tokens_read(system, request):
        chunks = []
        messages = [{"role": "system", "content": system}, {"role": "user", "content": request}]
        server.complete({"messages": messages, "stream": True, "max_tokens": 1}, chunks.append)
        return chunks[-1]["timings"]["prompt_n"]

    conversation, task = "Answer briefly and well. " * 12, "Pick one tool for it. " * 12
    assert min(tokens_read(conversation, "Hello"), tokens_read(task, "Tick it")) > 60
    assert max(tokens_read(conversation, "Why?"), tokens_read(task, "Save it")) < 15
