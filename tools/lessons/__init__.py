"""Build the lessons from notebooks/source/. docs/lessons.md is the manual."""
