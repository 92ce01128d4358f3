"""Builds everything in one place; the daemon and the doctor."""
