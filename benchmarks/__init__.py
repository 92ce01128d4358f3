"""Benchmarks that show the targets."""

import pace  # noqa: F401  (first, as it switches off the telemetry of the libraries)
