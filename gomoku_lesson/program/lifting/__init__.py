"""Lift a function out of a notebook, as source code that stands by itself."""
