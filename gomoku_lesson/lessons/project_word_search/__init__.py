"""A project: a word search."""
