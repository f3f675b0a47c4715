"""A teacher's own exercises.

`defining` runs the teacher's answer once and notes its results in a table. `tables`
checks a learner's answer against such a table, so the answer is never handed out.
"""
