"""Which problems a text holds, in whatever words."""
