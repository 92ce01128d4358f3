"""Finding things on the screen."""
