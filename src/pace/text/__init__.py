"""Spoken numbers, dates, units and arithmetic."""
