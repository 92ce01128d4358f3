"""The user's files. A failed write loses nothing, and only their owner can read them."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pace.core.errors import BadInputError, PaceError


def read_users_file(path: Path, most_bytes: int) -> str:
    """The text of a file that people edit. A missing one is empty."""
    try:
        if path.stat().st_size > most_bytes:
            raise BadInputError(f"{path} is over {most_bytes:,} bytes: shorten it.")
        return path.read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError:
        raise BadInputError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
    except OSError as error:
        raise BadInputError(f"Could not read {path} ({error.strerror}): check the file.") from None


def private_folder(path: Path) -> Path:
    with writing(path):
        if path.is_file():
            raise PaceError(f"{path} is a file, where Pace needs a folder: move it away.")
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def replace_file(path: Path, content: bytes) -> None:
    """Afterwards `path` holds either all of `content` or what it held before."""
    with writing(path):
        if path.exists() and not path.is_file():  # /dev/null or a pipe: never swap those out
            path.write_bytes(content)
            return
        real = path.resolve()  # a link into someone's dotfiles stays a link
        with tempfile.TemporaryDirectory(dir=real.parent, prefix=".pace-") as folder:
            draft = Path(folder, real.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(real)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into one sentence that names `path`."""
    try:
        yield
    except OSError as error:
        raise PaceError(
            f"Could not write {path} ({error.strerror or error}): "
            "check that its folder exists, is writable and has free space."
        ) from error
