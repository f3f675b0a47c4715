"""Work out what the trials show, and say it."""
