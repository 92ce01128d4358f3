"""The planner loop, for orders that are no command of the grammar."""

from pace.agent.acting.loop import Agent

__all__ = ["Agent"]
