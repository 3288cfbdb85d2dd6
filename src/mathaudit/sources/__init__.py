"""Pinned files, and how they are fetched."""
