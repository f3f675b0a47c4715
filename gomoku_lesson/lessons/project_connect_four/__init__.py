"""A project: Connect Four."""
