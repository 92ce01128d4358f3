"""RapidOCR's detector and recogniser, each remembering its latest answers.

They are run directly: RapidOCR's own pipeline costs 30 MB to import, logs, and may download.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pace.core.frames import digest
from pace.models.runtime import session
from pace.screen.ocr.ink import Grey

_REMEMBERED = 4096  # a few screens full of text, in about 2 MB

Answer = TypeVar("Answer")
Scores = NDArray[np.float32]


def model_file(name: str) -> Path:
    return Path(str(files("rapidocr") / "models" / name))


class Network(Generic[Answer]):
    """Several threads may call it at once."""

    def __init__(self, model: Path, condense: Callable[[Scores], Answer]) -> None:
        self._session = session(model, small_jobs=True)
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._condense = condense
        self._answers: OrderedDict[bytes, Answer] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, grey: Grey) -> Answer:
        key = digest(grey)
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
                return self._answers[key]
        answer = self._condense(self._run(grey))
        with self._lock:
            self._answers[key] = answer
            while len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return answer

    def _run(self, grey: Grey) -> Scores:
        colour = np.broadcast_to(grey.astype(np.float32) / 127.5 - 1, (1, 3, *grey.shape))
        scores: Scores = self._session.run(None, {"x": colour})[0][0]
        return scores
