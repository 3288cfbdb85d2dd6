"""Whether a model scores higher on tasks from before its training cutoff."""
