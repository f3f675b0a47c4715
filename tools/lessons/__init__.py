"""Build the lessons from notebooks/source/. See docs/contributor/lessons.md."""
