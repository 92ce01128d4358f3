"""Where Pace keeps things. `PACE_HOME` and `PACE_MODELS` move them."""

import os
import zlib
from pathlib import Path

_LONGEST_SOCKET_PATH = 100  # bytes; the kernel's limit is 104 on macOS and 108 on Linux


def settings_file() -> Path:
    return _folder("PACE_HOME", "user_config_path") / "settings.toml"


def vocabulary_file() -> Path:
    return settings_file().with_name("vocabulary.txt")


def mcp_servers_file() -> Path:
    """In the same place on every platform, as MCP servers' instructions expect."""
    is_moved = os.environ.get("PACE_HOME")
    return (data_folder() if is_moved else Path.home() / ".config/pace") / "mcp-servers.json"


def phrases_file() -> Path:
    return settings_file().with_name("phrases.toml")


def data_folder() -> Path:
    return _folder("PACE_HOME", "user_data_path")


def models_folder() -> Path:
    return _folder("PACE_MODELS", "user_cache_path", "models")


def socket_file() -> Path:
    path = data_folder() / "control.sock"
    if len(bytes(path)) <= _LONGEST_SOCKET_PATH:
        return path
    return Path(f"/tmp/pace-{os.getuid()}") / f"{zlib.crc32(bytes(path)):08x}.sock"


def _folder(variable: str, default: str, *inside: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().resolve()
    import platformdirs  # a good part of what `pace status` costs, so only when needed

    folder: Path = getattr(platformdirs, default)("pace")
    return folder.joinpath(*inside)
