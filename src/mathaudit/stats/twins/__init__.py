"""Whether a new set of problems is matched to the original."""
