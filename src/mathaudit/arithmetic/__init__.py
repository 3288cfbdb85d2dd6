"""From text to exact steps. Pure functions, no I/O."""
