"""Tool declarations, approval and execution."""

from pace.actions.builtin import builtin_tools, screen_tools
from pace.actions.executor import Executor

__all__ = ["Executor", "builtin_tools", "screen_tools"]
