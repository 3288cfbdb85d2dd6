"""Saved replies, graded again under every rule, and the tables that compare the rules."""
