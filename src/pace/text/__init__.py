"""Answers worked out in code (time, dates, arithmetic, units), and text made fit for speech."""
