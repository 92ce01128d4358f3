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

    frames = traceback.extract_tb(error.__traceback__)
    package = __file__.removesuffix("core/errors.py")
    place = next((each for each in frames[::-1] if each.filename.startswith(package)), frames[-1])
    where = f"{place.filename.removeprefix(package)}:{place.lineno}"
    return PaceError(f"Pace hit a fault ({type(error).__name__} at {where}): please report it.")
