"""Find a learner's slip by trying small repairs of their own code.

A repair counts only if it makes every case pass, so what is said of it is true.
"""
