import os

import pytest
from hypothesis import settings

from tests.support.desk import Desk, missing_programs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def desk():
    """The private desktop, shared by the whole run."""
    if missing := missing_programs():
        pytest.skip(f"The private desktop needs {', '.join(missing)}.")
    with Desk() as desk:
        yield desk
