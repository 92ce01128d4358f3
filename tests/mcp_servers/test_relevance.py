from contextlib import closing
from itertools import product

import pytest

from pace.actions.mcp import Servers
from pace.core.events import Events
from pace.core.settings import Settings
from pace.models.embedder import Embedder
from pace.models.store import ModelStore
from tests.support.mcp_server import tool
from tests.support.voices import model_path

THINGS = """invoice customer ticket playlist recipe flight parcel contact album lamp order coupon
employee project comment webhook database survey podcast contract"""
DEEDS = "create delete list update search export archive share rename count"
TOOLS = [
    tool(f"{deed}_{thing}", f"{deed.title()} the {thing}s of the account.")
    for thing, deed in product(THINGS.split(), DEEDS.split())
]


@pytest.fixture(scope="module")
def embedder():
    model_path("minilm-l6")
    with closing(Embedder(Settings(), ModelStore(Events()))) as embedder:
        yield embedder


@pytest.fixture
def shop(mcp, monkeypatch):
    monkeypatch.setattr("pace.actions.mcp.servers.PATIENCE", 120)
    mcp.offer(*TOOLS)
    mcp.write(shop=mcp.faulty())
    return mcp


async def names(setup, request):
    return [each.name for each in await setup.servers.relevant(request)]


async def test_a_few_of_200_tools_fit_and_no_server_sees_the_request(shop, embedder):
    shop.servers = Servers(embedder, shop.events, "en")
    first = await names(shop, "delete the invoice for Zanzibar")
    assert first[0] == "shop.delete_invoice"
    assert len(first) <= 4
    assert "shop.count_employee" in await names(shop, "how many employees are there")
    for request in "what is the capital of France", "tell me a joke", "click save", "":
        assert await names(shop, request) == [], request
    assert await names(shop, "delete the invoice for Zanzibar") == first
    assert "Zanzibar" not in (shop.home / "requests.jsonl").read_text()


async def test_without_the_embedder_words_decide(shop):
    assert (await names(shop, "export my playlists"))[0] == "shop.export_playlist"
    assert await names(shop, "what is the capital of France") == []
    assert "words alone" in shop.events.announced[0]


async def test_the_file_is_followed_while_pace_runs(shop):
    shop.file.unlink()
    await shop.servers.warm()
    shop.write(shop=shop.faulty())
    assert await names(shop, "list the shop's coupons")
    shop.file.unlink()
    assert await names(shop, "list the shop's coupons") == []
    assert not shop.servers.is_configured
