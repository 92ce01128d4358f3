"""The system's ports in memory. tests/desktop/test_system.py holds them to the real ones."""

from dataclasses import replace
from itertools import count
from urllib.parse import unquote

from pace.core.geometry import Box
from pace.desktop.system import App, AppWindow, Brightness, Copied, Playback, Shape, Volume

_ids = count(1)


def app(name, *categories, **options):
    id = options.pop("id", name.lower().replace(" ", "-"))
    return App(id, (name,), (id,), categories=frozenset(categories), **options)


class FakeWindows:
    def __init__(self):
        self.stack = []  # topmost first
        self.area = Box(0, 0, 1920, 1080)
        self.unsaved = set()  # the ids of those that ask before they close
        self.frozen = set()  # of those that ignore everything

    def show(self, program, title="", **options):
        options = {"box": Box(300, 200, 640, 480)} | options
        window = AppWindow(f"window-{next(_ids)}", title or program, (program,), **options)
        self.stack.insert(0, window)
        return window.id

    async def all(self):
        top = next((each for each in self.stack if each.shape is not Shape.MINIMISED), None)
        return [replace(each, is_active=each is top) for each in self.stack]

    async def work_area(self, box):
        return self.area

    async def activate(self, id):
        for window in self._obeying(id):
            self.stack.remove(window)
            shape = Shape.NORMAL if window.shape is Shape.MINIMISED else window.shape
            self.stack.insert(0, replace(window, shape=shape))

    async def ask_to_close(self, id):
        for window in self._obeying(id):
            if id in self.unsaved:
                self.show(window.programs[0], "Save changes?", is_dialog=True)
            else:
                self.stack.remove(window)

    async def reshape(self, id, shape):
        await self.activate(id)
        self.change(id, shape=shape)

    async def move(self, id, box):
        self.change(id, box=box)

    def change(self, id, **changes):
        for window in self._obeying(id):
            self.stack[self.stack.index(window)] = replace(window, **changes)

    def _obeying(self, id):
        return [each for each in self.stack if each.id == id and id not in self.frozen]


class FakeApps:
    """What it starts shows a window, unless `shows_windows` is off."""

    def __init__(self, windows, apps):
        self.apps = list(apps)
        self.defaults = {}  # media type -> an app's id
        self.launched, self.opened = [], []
        self.shows_windows = True
        self._windows = windows

    async def installed(self, language):
        return self.apps

    async def default_for(self, media_type):
        return self.defaults.get(media_type)

    async def launch(self, app):
        if app not in self.apps:
            return False
        self.launched.append(app.name)
        self._show(app.id, app.name)
        return True

    async def open(self, uri):
        scheme = uri.partition(":")[0]
        if scheme not in ("file", "http", "https") and not self.defaults.get(
            f"x-scheme-handler/{scheme}"
        ):
            return False
        self.opened.append(uri)
        self._show("viewer", unquote(uri))
        return True

    def _show(self, program, title):
        if self.shows_windows:
            self._windows.show(program, title)


class FakeSound:
    def __init__(self):
        self.now = Volume("speaker", 50, False)

    async def volume(self):
        return self.now

    async def set_volume(self, volume):
        self.now = volume


class FakeBacklight:
    def __init__(self):
        self.now = Brightness(400, 1000)

    async def brightness(self):
        return self.now

    async def set_brightness(self, brightness):
        self.now = brightness


class FakePlayers:
    def __init__(self):
        self.players = []

    async def all(self):
        return list(self.players)

    async def send(self, id, action):
        states = {"play": Playback.PLAYING, "pause": Playback.PAUSED, "stop": Playback.STOPPED}
        change = {"playback": states[action]} if action in states else {"track": str(next(_ids))}
        self.players = [replace(p, **change) if p.id == id else p for p in self.players]


class FakeClipboard:
    def __init__(self):
        self.copied = Copied("empty")

    async def read(self):
        return self.copied


class FakeSystem:
    def __init__(self, *apps):
        self.windows = FakeWindows()
        self.apps = FakeApps(self.windows, apps)
        self.sound = FakeSound()
        self.backlight = FakeBacklight()
        self.players = FakePlayers()
        self.clipboard = FakeClipboard()

    async def close(self):
        pass
