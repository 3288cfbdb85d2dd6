"""Tasks for lm-eval and Inspect. The `*_tasks` modules are copied into each export, and run alone."""
