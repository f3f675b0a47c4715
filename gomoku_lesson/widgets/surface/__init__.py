"""A position in the browser: what is sent there, and what is clicked."""
