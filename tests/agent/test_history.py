from hypothesis import given
from hypothesis import strategies as st

from pace.agent.history import MOST_EXCHANGES, Exchange, History
from pace.agent.routing import MAX_REQUEST_CHARS, Route
from pace.language.intent import Intent


def exchange(request, reply="So.", by_model=True):
    return Exchange(Route(request, Intent.UNKNOWN, ""), reply, by_model)


@given(st.lists(st.integers(1, MAX_REQUEST_CHARS), max_size=30))
def test_the_prompt_stays_small_and_holds_the_last_exchange(lengths):
    history = History()
    for number, length in enumerate(lengths):
        history.add(exchange("x" * length, str(number)))
        earlier = history.for_prompt()
        assert earlier[-1][1] == str(number)
        assert len(earlier) <= MOST_EXCHANGES
        assert sum(len(request) for request, _ in earlier) <= 2_400


def test_the_model_sees_paces_own_reply_only_when_it_is_followed_up():
    history = History()
    history.add(exchange("Two and two?", "Four.", by_model=False))
    assert history.for_prompt() == []
    assert history.for_prompt(follows_up=True) == [("Two and two?", "Four.")]
