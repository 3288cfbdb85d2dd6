"""The reader of formulas in LaTeX, which judges a relation only when all of both sides is understood."""
