"""Does the score survive?"""
