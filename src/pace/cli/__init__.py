"""Commands. Parse, call, print."""
