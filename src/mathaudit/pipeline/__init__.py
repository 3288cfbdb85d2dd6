"""What the workflow needs from Python: its config, its plan, and a way to run one job."""
