"""Gaps, twins and cutoffs: whether a score survives."""
