"""A player that learns by playing itself. docs/learning.md has the reading order."""
