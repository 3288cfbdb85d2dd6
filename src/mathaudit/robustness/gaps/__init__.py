"""How far a score falls on variants or on a twin set."""
