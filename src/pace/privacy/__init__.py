"""The door for every connection that Pace makes."""
