"""Saved replies, read from harness logs and plain tables. A format is one module."""
