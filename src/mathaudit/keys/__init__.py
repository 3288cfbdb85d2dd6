"""From steps to what can be said of an answer key."""
