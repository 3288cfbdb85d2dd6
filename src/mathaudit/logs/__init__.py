"""Saved model outputs, from harness logs and plain tables. See docs/logs.md."""
