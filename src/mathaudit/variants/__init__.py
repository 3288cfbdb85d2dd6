"""Variants: a key is lifted into a program, from which new problems are made."""
