"""Is one run better than another? See docs/compare.md."""
