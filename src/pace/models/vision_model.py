"""The vision model that the settings name: a server's, or else the embedded one."""

from functools import cached_property
from pathlib import Path

from pace.core.errors import BadInputError
from pace.core.events import Events
from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.models import gguf_files
from pace.models.catalogue import Model, Role, preferences
from pace.models.chat import ChatClient, ChatServer
from pace.models.endpoint import Endpoint
from pace.models.loopback import LoopbackServer
from pace.models.store import ModelStore

_TILE_CONTEXT_TOKENS = 1024  # a tile takes 64, and each token of context takes memory


def vision_server(settings: Settings, events: Events) -> LoopbackServer | None:
    if not settings.vision.url:
        return None
    try:
        endpoint = Endpoint(Role.VISION, settings.vision.url)
    except BadInputError as error:
        events.announce(f"{error} Using the embedded model instead.")
        return None
    return LoopbackServer(endpoint, settings.vision.model, events)


class VisionModel:
    def __init__(self, settings: Settings, store: ModelStore, events: Events) -> None:
        self._settings = settings
        self._store = store
        self._events = events
        self._embedded: Model | None = None  # once it is loaded
        self._worker = Worker(self._load)
        self.chat = ChatClient(self._worker)

    @property
    def is_at_hand(self) -> bool:
        """Whether using it downloads nothing."""
        return bool(self._server or self._embedded or self._store.path(self._expected()))

    async def tile(self) -> int | None:
        """See `Model.tile`. Only loading tells for sure, since a download can fall back."""
        return await self._worker.run(lambda _: self._embedded.tile if self._embedded else None)

    async def name(self) -> str:
        """Tells one model from another. An installed one is not loaded for it."""
        if self._server:
            return await self._server.name()
        if not self.is_at_hand:
            await self._worker.run(lambda _: None)
        return (self._embedded or self._expected()).name

    def close(self) -> None:
        self._worker.close()

    @cached_property
    def _server(self) -> LoopbackServer | None:
        return vision_server(self._settings, self._events)

    def _expected(self) -> Model:
        return self._store.active(preferences(Role.VISION, self._settings))

    def _load(self) -> ChatServer:
        if self._server:
            return self._server
        from pace.models.embedded import CONTEXT_TOKENS, EmbeddedServer

        model, _ = self._store.obtain(preferences(Role.VISION, self._settings))

        def engine(weights: Path) -> ChatServer:
            context = _TILE_CONTEXT_TOKENS if model.tile else CONTEXT_TOKENS
            return EmbeddedServer(weights, gguf_files.projector_beside(weights), context)

        server = self._store.load([[model]], engine)
        self._embedded = model
        return server
