"""The contamination scan: which benchmark problems a text holds, in whatever words."""
