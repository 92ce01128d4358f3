import os
import re
from functools import cache

import pytest
from hypothesis import settings

from tests.support.desk import Desk, missing_programs
from tests.support.program import MODELS, Pace, headless

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """By module, since a fixture may ask for the desk only once it runs."""
    for item in items:
        if uses_desk(item.path) or item.path.parent.name == "end_to_end":
            item.add_marker("desk")


@cache
def uses_desk(module):
    return bool(re.search(r"\bdesk[,.)]|Desk\(", module.read_text("utf-8")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads the developer's phrases or starts their servers."""
    monkeypatch.setenv("PACE_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def desk():
    """The private desktop, shared by the whole run."""
    if missing := missing_programs():
        pytest.skip(f"The private desktop needs {', '.join(missing)}.")
    with Desk() as desk:
        yield desk


@pytest.fixture(scope="session")
def real_models():
    """Fetched here, where a download does not count against a test's time limit."""
    from tests.support.voices import model_path

    for name in (*MODELS.values(), "piper-john"):
        model_path(name)


@pytest.fixture
def pace(tmp_path):
    """The command on a machine with no desktop, and no assistant running."""
    return Pace(headless(tmp_path), tmp_path / "home")
