"""The owner-only Unix socket of the running assistant."""
