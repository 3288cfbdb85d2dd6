"""New problems from a key's arithmetic, with other names and numbers."""
