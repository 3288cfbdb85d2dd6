"""Did the grader read the reply?"""
