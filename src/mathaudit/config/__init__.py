"""The config's schema, and loading, pinning and writing one."""
