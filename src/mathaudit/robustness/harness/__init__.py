"""Have lm-eval run a model on the exported tasks, once, and keep the replies."""
