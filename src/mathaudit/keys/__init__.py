"""Is the answer key right?"""
