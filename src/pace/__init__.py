"""Pace: a voice and action assistant that runs entirely on your computer."""

import os

# These libraries read their switches once, on import, so they are set before any module of ours.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The engines take turns on the same cores. By default each one's idle threads spin for some
# milliseconds, which is time taken from the next engine; NumPy's small products need no threads.
os.environ.setdefault("GOMP_SPINCOUNT", "10000")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
