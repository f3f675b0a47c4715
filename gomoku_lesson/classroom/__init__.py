"""The teacher's kit: hand the lessons out, open them, and mark what comes back."""
