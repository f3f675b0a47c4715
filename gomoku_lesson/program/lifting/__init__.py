"""Lift a function out of a notebook, as source code that stands by itself.

Its *dependencies* are the imports, data and helpers that it uses. Together they make a
*piece*, in which a name that clashes with another piece's is renamed.
"""
