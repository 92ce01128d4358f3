"""The models on disk. One is installed by renaming its finished folder, so never by half."""

import importlib
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, unquote

from filelock import FileLock, Timeout

from pace.core import paths
from pace.core.errors import BadInputError, PaceError, UnavailableError
from pace.core.events import Events, Progress
from pace.models import gguf_files
from pace.models.catalogue import Model, Preferences, catalogue, find
from pace.models.hub import Repository
from pace.privacy import door

Engine = TypeVar("Engine")

_LEAST_SHOWN_BYTES = 10_000_000  # anything smaller is done before its progress can be read
_TRANSFORMERS = ["config.json", "generation_config.json", "tokenizer.json", "model.safetensors"]
_SOURCES = {
    "whisper": ["preprocessor_config.json", *_TRANSFORMERS],
    "smollm": ["tokenizer_config.json", *_TRANSFORMERS],
    "smolvlm": ["tokenizer_config.json", "preprocessor_config.json", *_TRANSFORMERS],
    "piper": ["{file}.json", "{file}"],
    "minilm": ["tokenizer.json", "{file}"],
}


class ModelStore:
    def __init__(self, events: Events) -> None:
        self._root = paths.models_folder()
        self._events = events
        self._stopped = threading.Event()

    def path(self, model: Model) -> Path | None:
        """What the engine loads, if the model is installed."""
        if model.repo is None:
            return Path(model.name) if Path(model.name).is_file() else None
        folder = self._folder(model)
        if model.format in ("gguf", "smollm", "smolvlm"):
            return gguf_files.weights_in(folder)
        return folder if folder.is_dir() else None

    def from_hub_ids(self) -> list[Model]:
        return [find(unquote(folder.name)) for folder in sorted(self._root.glob("*%2F*"))]

    def active(self, groups: Preferences) -> Model:
        """What `obtain` would use, if every download worked."""
        return next((model for model in groups[0] if self.path(model)), groups[0][0])

    def load(self, groups: Preferences, engine: Callable[[Path], Engine]) -> Engine:
        model, path = self.obtain(groups)
        try:
            return engine(path)
        except Exception as error:  # each engine's library has errors of its own
            again = f"`pace models remove {model.name}` and fetch it again"
            raise PaceError(
                f"Could not load {path}, which may be damaged or too large for this machine: "
                f"{again if model.repo else 'choose another with `pace models use`'}."
            ) from error

    def obtain(self, groups: Preferences) -> tuple[Model, Path]:
        """The best model that is here or can be fetched.

        One that is here wins within its group, so that a start needs no network.
        """
        best = groups[0][0]
        failure: PaceError | None = None
        for group in groups:
            for model in sorted(group, key=lambda model: not self.path(model)):
                if failure and self._stopped.is_set():
                    raise failure
                if failure:
                    self._events.announce(f"{failure} Trying {model.name} instead.")
                elif model != best:
                    self._events.announce(
                        f"Using {model.name}; `pace models fetch {best.name}` gets a better one."
                    )
                try:
                    return model, self.fetch(model)
                except PaceError as error:
                    failure = error
        assert failure
        raise failure

    def fetch(self, model: Model) -> Path:
        if model.repo is None:
            return gguf_files.check(Path(model.name))
        try:
            if not self.path(model):
                with self._lock(model):
                    if not self.path(model):  # unless another process just did
                        self._install(model)
        except OSError as error:
            raise UnavailableError(
                f"Could not store {model.name} in {self._root} ({error.strerror or error}): "
                "free some space there, or set PACE_MODELS to another folder."
            ) from error
        except UnavailableError as error:
            raise UnavailableError(f"Could not fetch {model.name}: {error}.") from error
        path = self.path(model)
        assert path
        return path

    def remove(self, model: Model) -> None:
        if model.repo is None:
            raise BadInputError(f"{model.name} is your own file, so Pace leaves it alone.")
        folder, work = self._folder(model), self._work_folder(model)
        if not folder.exists() and not work.exists():
            raise BadInputError(f"{model.name} is not installed: see `pace models list`.")
        try:
            with self._lock(model):
                shutil.rmtree(work, ignore_errors=True)
                if folder.is_symlink():  # what it points to is the user's
                    folder.unlink()
                elif folder.exists():
                    shutil.rmtree(folder.rename(work))
        except OSError as error:
            raise PaceError(
                f"Could not remove {folder} ({error.strerror or error}): delete it yourself."
            ) from error

    def stop(self) -> None:
        """End any download; it resumes next time."""
        self._stopped.set()

    def _install(self, model: Model) -> None:
        work = self._work_folder(model)
        source = work / "source"
        source.mkdir(parents=True, exist_ok=True)
        self._download(model, source)
        try:
            ready = self._prepare(model, source)
        except (OSError, MemoryError) as error:  # the download is sound, so it is kept
            shutil.rmtree(work / "converted", ignore_errors=True)
            if isinstance(error, OSError):
                raise
            raise UnavailableError("converting it needs more memory, so free some") from error
        except Exception as error:  # each format's library has errors of its own
            shutil.rmtree(work)
            raise UnavailableError(
                f"what arrived is not a {model.format} model, so try again or choose another"
            ) from error
        shutil.rmtree(self._folder(model), ignore_errors=True)  # emptied by a cache cleaner
        ready.rename(self._folder(model))
        shutil.rmtree(work)

    def _prepare(self, model: Model, source: Path) -> Path:
        if model.format in ("gguf", "minilm"):  # used as they come
            for file in source.glob("*.gguf"):
                gguf_files.check(file)
            return source
        ready = source.with_name("converted")
        shutil.rmtree(ready, ignore_errors=True)
        ready.mkdir()
        self._events.emit(Progress(f"{model.name}: converting", 0, None))
        importlib.import_module(f"pace.models.convert.{model.format}").convert(source, ready)
        self._events.emit(Progress(f"{model.name}: converting", 1, 1))
        return ready

    def _download(self, model: Model, folder: Path) -> None:
        assert model.repo
        with door.download_client() as client:
            repository = Repository(client, model.repo, model.revision)
            if model.format == "gguf":
                names = gguf_files.choose(repository.file_names(), model.file)
                names += filter(None, [model.projector])
            else:
                names = [name.format(file=model.file) for name in _SOURCES[model.format]]
            for name in names:
                target = folder / Path(name).name
                self._share(model, target)
                if not target.exists():
                    label = f"{model.name}: {target.name}"
                    repository.download(name, target, partial(self._report, label))

    def _share(self, model: Model, target: Path) -> None:
        """A GGUF that fills two roles is downloaded, stored and mapped into memory once."""
        for other in catalogue().values():
            if (other.repo, other.file) == (model.repo, model.file):
                with suppress(OSError):  # it is not installed, or this disk has no hard links
                    target.hardlink_to(self._folder(other) / target.name)

    def _report(self, label: str, done: int, total: int) -> None:
        self._check_not_stopped()
        if max(done, total) >= _LEAST_SHOWN_BYTES:
            self._events.emit(Progress(label, done, total or None))

    @contextmanager
    def _lock(self, model: Model) -> Iterator[None]:
        lock = FileLock(f"{self._work_folder(model)}.lock", timeout=0.2)
        while not lock.is_locked:
            self._check_not_stopped()
            try:
                lock.acquire()
            except Timeout:
                self._events.announce(f"Waiting for another Pace that is fetching {model.name}.")
        try:
            yield
        finally:
            lock.release()

    def _check_not_stopped(self) -> None:
        if self._stopped.is_set():
            raise UnavailableError("Pace was stopped")

    def _folder(self, model: Model) -> Path:
        return self._root / quote(model.name, safe="")

    def _work_folder(self, model: Model) -> Path:
        return self._root / ".partial" / self._folder(model).name
