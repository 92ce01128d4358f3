"""The model catalogue, downloads and the chat engine."""
