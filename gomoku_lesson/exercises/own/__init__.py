"""A teacher's own exercises and predictions, as the data that a notebook carries.

A *table* holds an exercise's cases and the results of the teacher's answer. A learner's
answer is checked against the table, so the teacher's is never handed out.
"""
