"""llama.cpp inside this process."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import xllamacpp

from pace.models.chat import Json
from pace.models.hardware import engine_threads

CONTEXT_TOKENS = 4096
IDLE_SECONDS = 180  # after which a model that sees gives its memory back


def server_parameters(model: Path) -> xllamacpp.CommonParams:
    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(model)
    parameters.n_ctx = CONTEXT_TOKENS
    parameters.n_parallel = 1
    parameters.n_batch = parameters.n_ubatch = 32  # a prompt can be cancelled between batches
    # Room to set the conversation's prompt aside for a task's, and the other way round. A sixth of
    # a model's size holds about a thousand tokens; the default is 8 GB.
    parameters.cache_ram_mib = model.stat().st_size // 6 // 2**20
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = engine_threads()
    parameters.enable_reasoning = 0
    parameters.offline = True
    parameters.verbosity = -1  # its log can hold prompts
    return parameters


class EmbeddedServer:
    def __init__(
        self, model: Path, projector: Path | None = None, context_tokens: int = CONTEXT_TOKENS
    ) -> None:
        parameters = server_parameters(model)
        parameters.n_ctx = context_tokens
        if projector:
            parameters.mmproj.path = str(projector)
            parameters.cache_ram_mib = 0  # the slot keeps the last picture, which is enough
            parameters.n_batch = parameters.n_ubatch = 128
            parameters.warmup = False  # it is loaded for a request that is already waiting
            parameters.sleep_idle_seconds = IDLE_SECONDS
        # The library must listen somewhere, by default on an open TCP port. It gets a socket in
        # an owner-only folder, which is then deleted: Pace calls it directly.
        with tempfile.TemporaryDirectory(prefix="pace-", dir="/tmp") as folder:
            parameters.hostnames = [f"{folder}/llama.sock"]
            self._server = xllamacpp.Server(parameters)

    def complete(self, request: Json, on_chunk: Callable[[Json], bool]) -> None:
        # Progress chunks give `on_chunk` a chance to cancel while the prompt is still being read.
        self._server.handle_chat_completions({**request, "return_progress": True}, on_chunk)
