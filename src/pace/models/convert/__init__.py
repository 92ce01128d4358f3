"""Turns publishers' safetensors into the files our engines load, with no torch."""
