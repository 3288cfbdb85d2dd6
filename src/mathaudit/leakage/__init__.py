"""Did the test set leak?"""
