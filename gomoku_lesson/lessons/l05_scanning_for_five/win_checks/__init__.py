"""How a check for five in a row is judged."""
