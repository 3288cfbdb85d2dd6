"""The grader and the scan inside other tools. See docs/grading.md and docs/leakage.md."""
