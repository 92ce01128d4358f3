"""Failures that users see. Each message is one sentence with the cause and the fix."""


class PaceError(Exception):
    """Something failed or was refused."""

    exit_status = 1


class BadInputError(PaceError):
    """What the user gave cannot be used as it is."""

    exit_status = 2


class UnavailableError(PaceError):
    """A device, service or model is missing. Only the feature that needs it is lost."""
