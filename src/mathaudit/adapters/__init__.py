"""The grader and the scan inside other tools. See docs/adapters.md."""
