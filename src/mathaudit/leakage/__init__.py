"""The audit's scan: corpora against a benchmark, and how well each method does on known copies."""
