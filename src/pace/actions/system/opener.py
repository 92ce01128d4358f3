"""What "open X" means. People say it for apps, folders, controls, files and links alike."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pace.actions.approval import is_among
from pace.actions.system import files
from pace.actions.system.addresses import judge_url, url_of
from pace.actions.system.files import Found, Likeness
from pace.actions.system.launching import plan_app, plan_file, plan_link, plan_switch
from pace.actions.system.naming import Fit, fitting, kind_of
from pace.actions.system.stage import Stage, topmost_of_each_app
from pace.actions.system.words import bare, entry, refers_to, split, with_signs
from pace.actions.tools import ActionError, Choice, Occasion, Plan, Report, Tool
from pace.core.elements import Role
from pace.core.errors import PaceError, UnavailableError
from pace.desktop.system import App, Shape
from pace.screen.entities.links import find_links
from pace.screen.labels import spoken_label
from pace.screen.targeting import Reason


class Opener:
    def __init__(self, stage: Stage, controls: Mapping[str, Tool]) -> None:
        self._stage = stage
        self._controls = controls
        self._say = stage.say
        self._language = stage.kit.language
        self.last_found: Path | None = None

    async def anything(self, name: str, occasion: Occasion) -> Plan | Choice:
        """The surer reading comes first, so a page's link never stands in for an app's name."""
        stage, language = self._stage, self._language
        if refers_to(name, language) == "found":
            return await self.file(name, await self.find(name), occasion)
        installed = await stage.system.apps.installed(language)
        fit, apps = await asyncio.to_thread(fitting, name, installed, language)
        if fit <= Fit.KIND:
            return await self._app(name, apps)
        if folder := await asyncio.to_thread(files.standard_folder, name, language):
            return await plan_file(stage, folder)
        if control := await self.control(name, occasion):
            return control
        if fit is Fit.PART:
            return await self._app(name, apps)
        found = await files.find(name, language)
        if found.paths and found.likeness < (Likeness.WORDS if apps else Likeness.ONE_WORD):
            return await self.file(name, found, occasion)
        if apps:
            return await self._app(name, apps)
        if any(find_links(with_signs(name, language))) and (url := url_of(name, language)):
            return await plan_link(stage, url, judge_url(url))
        with suppress(UnavailableError):
            if running := topmost_of_each_app(await stage.of_app(name)):
                return await stage.one_of(name, running, partial(plan_switch, stage))
        key = "nothing_to_open_in_time" if found.is_partial else "nothing_to_open"
        raise ActionError(self._say(key, name=name))

    async def control(self, name: str, occasion: Occasion) -> Plan | Choice | None:
        """Only by its label: a guess by meaning would press something for an app's name."""
        kit, said = self._stage.kit, bare(name, self._language)
        try:
            desktop = await kit.accessibility()
            if (window := await desktop.front_window()) is None:
                return None
            roles = [role for role in Role if role.pressable]
            match = await kit.finder.find(name, window.elements, kit.now(), roles=roles)
            is_there = match.reason is Reason.LABEL or await desktop.menu_items(
                window, lambda label: split(spoken_label(label)) == said
            )
        except PaceError:  # a silent app in front keeps no other from being opened
            return None
        return await self._controls["press"].plan({"target": name}, occasion) if is_there else None

    async def previous(self) -> Plan:
        for seen in await self._stage.windows():
            if not seen.window.is_active and seen.window.shape is not Shape.MINIMISED:
                return await plan_switch(self._stage, seen)
        raise ActionError(self._say("no_other_window"))

    async def find(self, name: str) -> Found:
        """At least one path."""
        if refers_to(name, self._language) == "found":
            if self.last_found is None:
                raise ActionError(self._say("nothing_found_yet"))
            name = str(self.last_found)
        found = await files.find(name, self._language)
        if not found.paths:
            key = "no_file_in_time" if found.is_partial else "no_file"
            raise ActionError(self._say(key, name=name))
        return found

    async def file(self, name: str, found: Found, occasion: Occasion) -> Plan | Choice:
        async def plan(path: Path) -> Plan:
            opening = await plan_file(self._stage, path)

            async def perform(waited: bool) -> Report:
                return self.noting(found, await opening.perform(waited))

            return replace(opening, perform=perform)

        if folder := await self._folder_in_view(found):
            return await self._controls["double_click"].plan({"target": folder}, occasion)
        if len(found.paths) == 1:
            return await plan(found.paths[0])
        label = partial(self._say, "file_in")
        return Choice(
            name,
            [(label(name=p.name, folder=self.place(p)), partial(plan, p)) for p in found.paths],
        )

    async def _folder_in_view(self, found: Found) -> str | None:
        """One that the file manager in front shows is entered there, not in a new window."""
        folders = [path for path in found.paths if path.is_dir()]
        with suppress(PaceError):
            window = folders and await (await self._stage.kit.accessibility()).front_window()
            if window and is_among("file_managers", window.app):
                shown = {each.label for each in window.elements if each.role is Role.ITEM}
                inside = (path.name for path in folders if path.parent.name == window.title)
                return next((name for name in inside if name in shown), None)
        return None

    def place(self, path: Path) -> str:
        folder, home = path.parent, Path.home()
        if folder == home:
            return self._say("home")
        return str(folder.relative_to(home) if folder.is_relative_to(home) else folder)

    def noting(self, found: Found, report: Report) -> Report:
        if not found.is_partial:
            return report
        return replace(report, message=f"{report.message} {self._say('cut_short')}")

    async def _app(self, name: str, apps: list[App]) -> Plan | Choice:
        """Of several: the desktop's default, else one that runs, else one with its own window."""
        kind = kind_of(name, self._language)
        if len(apps) > 1 and kind and (opens := entry("kinds", kind).get("opens")):
            default = await self._stage.system.apps.default_for(opens)
            apps = [app for app in apps if app.id == default] or apps
        if len(apps) > 1:
            with suppress(UnavailableError):
                running = {each.app for each in await self._stage.windows()}
                apps = [app for app in apps if app in running] or apps
            apps = [app for app in apps if not app.in_terminal] or apps
        if len(apps) == 1:
            return await plan_app(self._stage, apps[0])
        return Choice(name, [(app.name, partial(plan_app, self._stage, app)) for app in apps])
