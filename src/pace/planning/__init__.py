"""Prompts, and judging what the model says."""
