"""Turns a request into a reply or an action."""
