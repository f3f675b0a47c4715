"""Try an answer on the cases of its exercise."""
