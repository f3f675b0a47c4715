"""Build the lessons from their folders. See docs/contributor/lessons.md."""
