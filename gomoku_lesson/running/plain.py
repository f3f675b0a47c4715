"""Turn numpy's values into Python's own."""

from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """The value with every numpy array or number in it made a list or a number."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        # Most items of a board or a wins array need no work.
        return [item if type(item) in (int, bool) else plain(item) for item in value]
    if type(value) in (tuple, set):
        return type(value)(map(plain, value))
    return value
