"""The grader inside other tools. See docs/adapters.md."""
