"""Whether a model does better on tasks from before its training cutoff."""
