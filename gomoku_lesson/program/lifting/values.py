"""A kernel's data: as source code, and in a form that can be compared."""

import ast
import inspect
import pprint
from contextlib import suppress
from typing import Any

import numpy as np

from gomoku_lesson.players.eight_weights import WeightsPlayer
from gomoku_lesson.players.learning.player import LearnedPlayer
from gomoku_lesson.running.plain import plain

_LONGEST_VALUE = 30_000  # characters


def source_for(value: Any) -> str:
    """Code that makes this data, if it is plain and of a readable size. Or else ""."""
    if isinstance(value, WeightsPlayer):
        return f"WeightsPlayer({source_for(value.weights)})"
    if isinstance(value, np.ndarray):
        return (text := source_for(plain(value))) and f"numpy.array({text})"
    if isinstance(value, float) and not np.isfinite(value):
        return f'float("{value}")'
    with suppress(ValueError, SyntaxError, TypeError, RecursionError):
        # Its own text must be a literal, or a defaultdict would become a dict.
        text = repr(value).replace("np.float64", "").replace("np.int64", "")
        if len(text) <= _LONGEST_VALUE:
            ast.literal_eval(text)
            return pprint.pformat(plain(value), compact=True, sort_dicts=False)
    return ""


def state_of(value: Any) -> object:
    """Equal for values that hold equal data. Code and libraries' objects hold none."""
    with suppress(RecursionError):
        return _state(value)
    return None


def _state(value: Any) -> object:
    match value:
        case np.ndarray() | np.generic():
            return repr(plain(value))
        case bool() | int() | float() | str():
            return repr(value)
        case list() | tuple():
            return [_state(item) for item in value]
        case set() | frozenset():
            return sorted(repr(_state(item)) for item in value)
        case dict():
            return [_state(item) for item in value.items()]
        case LearnedPlayer():
            return value.to_bytes()
        case WeightsPlayer():
            return value.weights
    is_theirs = type(value).__module__ in ("__main__", "my_gomoku")
    if is_theirs and not inspect.isclass(value):
        return _state(getattr(value, "__dict__", None))
    return None
