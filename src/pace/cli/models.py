"""Listing, fetching, choosing and removing models."""

from typing import TYPE_CHECKING

import click

from pace.cli.config import change
from pace.cli.output import json_option, note, show, show_table
from pace.core.errors import BadInputError

if TYPE_CHECKING:
    from pace.core.settings import Settings
    from pace.models.catalogue import Role


@click.group()
def models() -> None:
    """List, fetch, choose and remove models.

    A NAME is one from the list, a GGUF file, or a hub id such as OWNER/REPO:Q4_K_M.
    """


@models.command(name="list")
@json_option
def list_models(as_json: bool) -> None:
    """Show the catalogue and your own models."""
    from pace.core import settings_file
    from pace.core.events import Events
    from pace.models.catalogue import catalogue, preferences
    from pace.models.store import ModelStore

    settings, store, active = settings_file.load(), ModelStore(Events()), []
    for role in _embedded_roles(settings):
        try:
            active.append(store.active(preferences(role, settings)))
        except BadInputError as error:  # the list is what the user needs to correct it
            note(str(error))
    rows = [
        {
            "name": model.name,
            "role": model.role,
            "active": model in active,
            "installed": bool(path := store.path(model)),
            "path": str(path) if path else None,
            "megabytes": model.megabytes,
            "licence": model.licence,
        }
        for model in dict.fromkeys([*catalogue().values(), *store.from_hub_ids(), *active])
    ]
    show_table(rows, ["name", "role", "active", "installed", "megabytes", "licence"], as_json)


@models.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@json_option
def fetch(names: tuple[str, ...], as_json: bool) -> None:
    """Download models; by default, those that Pace would use."""
    from pace.cli.terminal import reporting
    from pace.core import settings_file
    from pace.models.catalogue import find, preferences
    from pace.models.store import ModelStore

    wanted = [[[find(name)]] for name in names]
    if not wanted:
        settings = settings_file.load()
        wanted = [preferences(role, settings) for role in _embedded_roles(settings)]
    with reporting() as events:
        for groups in wanted:
            model, path = ModelStore(events).obtain(groups)
            show({"name": model.name, "path": str(path)}, f"{model.name}: {path}", as_json)


@models.command()
@click.argument("name")
@json_option
def use(name: str, as_json: bool) -> None:
    """Fetch a model and make it the one for its role."""
    from pace.cli.terminal import reporting
    from pace.core import settings_file
    from pace.models.catalogue import Role, find
    from pace.models.store import ModelStore

    model = find(name)
    with reporting() as events:
        ModelStore(events).fetch(model)
    if model.role is Role.VISION and settings_file.load().vision.url:
        change("vision.url", None)  # or the server would be asked for this model
        note("vision.url is now unset, so that Pace uses this model and not the server's.")
    change(f"{model.role}.model", model.name)
    show({"name": model.name, "role": model.role}, f"{model.role}: {model.name}", as_json)


@models.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Delete a downloaded model."""
    from pace.core import settings_file
    from pace.core.events import Events
    from pace.models.catalogue import find
    from pace.models.store import ModelStore

    model, settings = find(name), settings_file.load()
    ModelStore(Events()).remove(model)
    key = f"{model.role}.model"
    if str(settings_file.get(settings, key)).lower() == model.name.lower():
        change(key, None)  # or the next start would fetch it again
    show({"name": model.name}, f"Removed {model.name}.", as_json)


def _embedded_roles(settings: "Settings") -> list["Role"]:
    """The roles that no server fills."""
    from pace.core.events import Events
    from pace.models.catalogue import Role
    from pace.models.vision_model import vision_server

    is_served = vision_server(settings, Events()) is not None
    return [role for role in Role if not (role is Role.VISION and is_served)]
