"""Where each artifact came from."""
