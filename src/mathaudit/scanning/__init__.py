"""Scanning a corpus for a benchmark's problems, as `mathaudit scan` does."""
