"""Runs a named command on arguments that came as JSON."""

from collections.abc import Awaitable, Callable

from pydantic import ValidationError, validate_call

from pace.control.messages import Json
from pace.core.errors import BadInputError, PaceError, unexpected

Command = Callable[..., Awaitable[Json]]


class Dispatcher:
    def __init__(self, *commands: Command) -> None:
        self._commands = {command.__name__: command for command in commands}

    async def __call__(self, name: str, arguments: Json) -> Json:
        if name not in self._commands or not isinstance(arguments, dict):
            raise BadInputError(f"Expected one of {', '.join(self._commands)}, with arguments.")
        try:
            return await validate_call(self._commands[name])(**arguments)
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadInputError(f"Bad {problem['loc'][0]} for {name}: {problem['msg']}.") from None
        except PaceError:
            raise
        except Exception as error:
            raise unexpected(error) from error
