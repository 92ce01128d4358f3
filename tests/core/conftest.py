from tests.core.fixtures import home, pace, settings_path  # noqa: F401
