import pytest

from tests.support.room import Room


@pytest.fixture(scope="module", autouse=True)
def _on_real_models(real_models):
    pass


@pytest.fixture(scope="module")
def room(desk):
    with Room(desk) as room:
        yield room
