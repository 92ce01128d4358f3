from pace.core import settings_file


def test_a_fault_names_its_place_and_nothing_that_was_said(pace, monkeypatch):
    def fail():
        raise KeyError("my secret")

    monkeypatch.setattr(settings_file, "load", fail)
    run = pace("config", "list")
    assert run.status == 1
    assert "KeyError at cli/config.py:" in run.err
    assert "secret" not in run.err
