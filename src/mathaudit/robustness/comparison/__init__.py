"""Is one run better than another? See docs/scores.md."""
