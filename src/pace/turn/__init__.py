"""One turn in order: hear, route, hand over, speak."""
