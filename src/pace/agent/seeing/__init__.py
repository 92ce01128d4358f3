"""Answers questions about the screen: by quoting it where that will do, else through a model."""

from pace.agent.seeing.seer import Look, Seer

__all__ = ["Look", "Seer"]
