"""Tool declarations, approval and execution."""

from pace.actions.builtin import builtin_tools
from pace.actions.connection import Connection
from pace.actions.executor import Executor

__all__ = ["Connection", "Executor", "builtin_tools"]
