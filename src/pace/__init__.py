"""Pace: a voice and action assistant that runs entirely on your computer."""

import os

# These libraries read their switches once, on import, so they are set before any module of ours.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
