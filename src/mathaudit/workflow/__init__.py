"""What the Snakefile calls: an audit's plan, its jobs, and what a build prints."""
