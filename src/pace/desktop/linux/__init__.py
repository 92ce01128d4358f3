"""Adapters for Linux: X11 for keys, pixels and windows, AT-SPI for controls."""
