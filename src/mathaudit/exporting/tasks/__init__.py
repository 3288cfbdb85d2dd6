"""Copied into each export, where they run with no mathaudit installed."""
