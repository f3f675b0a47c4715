"""The error that every kind of bad input raises."""


class GomokuError(ValueError):
    """Bad input. Whatever raised it has changed nothing."""
