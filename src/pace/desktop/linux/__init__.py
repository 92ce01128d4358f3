"""Adapters for Linux: X11 for keys, AT-SPI for controls."""
