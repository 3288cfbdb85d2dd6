"""Whether a new set of problems is as hard as the original."""
