"""Checking a user's file of solutions, as `mathaudit steps` does."""
