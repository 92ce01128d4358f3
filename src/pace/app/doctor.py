"""Checks what Pace needs on this machine. Each failure says how to fix it."""

import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pace.app.configuring import check_together
from pace.control.client import connect
from pace.core import database, paths, settings_file
from pace.core.errors import PaceError, unexpected
from pace.core.events import Events
from pace.core.settings import Settings
from pace.desktop import open_accessibility, open_display, open_hotkey
from pace.models import gguf_files, hardware
from pace.models.catalogue import Role, preferences
from pace.models.store import ModelStore
from pace.models.vision_model import vision_server
from pace.speech.audio import joined
from pace.speech.devices import open_input, open_output

_LEAST_FREE_BYTES = 50_000_000


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


async def examine() -> AsyncIterator[Finding]:
    settings = Settings()
    try:
        settings = settings_file.load()
        check_together(settings)
        yield Finding("settings", True, f"{paths.settings_file()}, language {settings.language}")
    except PaceError as error:
        yield Finding("settings", False, str(error))
    checks: dict[str, Callable[[], Awaitable[str]]] = {
        "storage": _storage,
        "hardware": _hardware,
        **{role.value: partial(_model, role, settings) for role in Role},
        "microphone": _microphone,
        "speaker": _speaker,
        "hotkey": partial(_hotkey, settings),
        "display": _display,
        "accessibility": _accessibility,
        "assistant": _assistant,
    }
    for name, check in checks.items():
        try:
            yield Finding(name, True, await check())
        except PaceError as error:
            yield Finding(name, False, str(error))
        except Exception as error:  # one fault must not hide the other findings
            yield Finding(name, False, str(unexpected(error)))


async def _storage() -> str:
    database.check()
    folder = paths.data_folder()
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise PaceError(f"The disk that holds {folder} is nearly full: free some space.")
    return str(folder)


async def _hardware() -> str:
    return f"{hardware.cores()} cores, so the models for {hardware.detect()}"


async def _model(role: Role, settings: Settings) -> str:
    if role is Role.VISION and (server := vision_server(settings, Events())):
        return await server.name()
    store = ModelStore(Events())
    model = store.active(preferences(role, settings))
    if model.repo is None:
        gguf_files.check(Path(model.name))
    elif not store.path(model):
        if role in (Role.VISION, Role.EMBEDDER):  # Pace starts without them
            return f"{model.name}, which is fetched when first needed, or by `pace models fetch`"
        raise PaceError(f"{model.name} is not installed: run `pace models fetch`.")
    return model.name


async def _microphone() -> str:
    open_input(lambda _: None).close()
    return "opens"


async def _speaker() -> str:
    open_output(lambda _: joined([])).close()
    return "opens"


async def _hotkey(settings: Settings) -> str:
    open_hotkey(settings.listen.hotkey, lambda _: None).close()
    return settings.listen.hotkey


async def _display() -> str:
    display = await open_display()
    try:
        boxes = [frame.monitor.box for frame in await display.capture()]
    finally:
        await display.close()
    return ", ".join(f"{box.width}x{box.height}" for box in boxes)


async def _accessibility() -> str:
    accessibility = await open_accessibility()
    try:
        is_on = await accessibility.is_on()
    finally:
        await accessibility.close()
    return "on" if is_on else "off, so some apps publish no controls; run `pace screen enable`"


async def _assistant() -> str:
    if client := connect(timeout=5):
        with closing(client):
            return "ready" if client.call("status", {})["ready"] else "starting"
    return "not running; `pace run` starts it"
