"""`mathaudit export`: a folder of tasks for lm-eval and Inspect. See docs/export.md."""
