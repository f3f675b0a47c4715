"""Code that is copied into my_gomoku.py, so it is written as a beginner would read it.

On the way, each _("text") becomes that text in the learner's language.
"""
