"""Other projects' grading rules."""
