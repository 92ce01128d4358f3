"""Tools from the user's MCP servers. Only `link.py` knows the SDK, which is slow to import."""

from pace.actions.mcp.servers import Servers

__all__ = ["Servers"]
