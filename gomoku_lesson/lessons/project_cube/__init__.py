"""A project: noughts and crosses on a 4x4x4 cube."""
