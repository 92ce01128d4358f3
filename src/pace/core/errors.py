"""Failures that users see. Each message is one sentence with the cause and the fix."""


class PaceError(Exception):
    """Something failed or was refused."""

    exit_status = 1


class BadInputError(PaceError):
    """What the user gave cannot be used as it is."""

    exit_status = 2


class UnavailableError(PaceError):
    """A device, service or model is missing. Only the feature that needs it is lost."""


def unexpected(error: Exception) -> PaceError:
    """For a fault in Pace itself. It names the place, and nothing of what the user said."""
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{place.filename.rpartition('site-packages/')[2]}:{place.lineno}"
    return PaceError(f"Pace hit a fault ({type(error).__name__} at {where}): please report it.")
