"""Expectations that data must meet before any table is rendered from it."""
