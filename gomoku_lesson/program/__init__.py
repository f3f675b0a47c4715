"""The learner's own program: what passes is kept in my_gomoku.py, and `my` runs it."""
