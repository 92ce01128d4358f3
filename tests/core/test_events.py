from pace.core.events import Events, Heard, Notice


def test_a_listener_hears_only_while_subscribed():
    events, heard = Events(), []
    events.emit(Heard("before"))
    with events.subscribed(heard.append):
        events.emit(Heard("during"))
    events.emit(Heard("after"))
    assert heard == [Heard("during")]


def test_a_fallback_is_announced_once_and_remembered():
    events, heard = Events(), []
    with events.subscribed(heard.append):
        for message in "aba":
            events.announce(message)
    assert heard == [Notice("a"), Notice("b")]
    assert events.announced == ["a", "b"]
