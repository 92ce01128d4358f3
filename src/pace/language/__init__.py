"""What a request means, decided with no model."""
