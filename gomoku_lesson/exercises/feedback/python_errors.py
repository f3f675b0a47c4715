"""Put a Python error in a beginner's terms."""

import builtins
import re
from difflib import get_close_matches
from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.running import Problem

# What any answer may fairly use, whether or not its lesson brings it in.
IMPORTS = {
    "np": "import numpy as np",
    "gl": "import gomoku_lesson as gl",
    **{name: f"import {name}" for name in ("math", "random", "copy", "time")},
    **{name: f"from math import {name}" for name in ("inf", "sqrt", "log")},
    "classic": "from gomoku_lesson.players import classic",
    **{
        name: f"from gomoku_lesson import {name}"
        for name in ("EMPTY", "BLACK", "WHITE", "Game", "my", "win_lines")
    },
}
_NOTEBOOKS_OWN = ("In", "Out", "exit", "quit", "open", "get_ipython")
_NUMBER = r"'(int|float|bool|numpy\.(int|float|bool)\w*)'"
_LIST = r"'(list|tuple|range|numpy\.ndarray)'"
# Python's wording, and the slip that it shows. The first that fits is taken.
_SLIPS = {
    r"^UnboundLocalError": s.UNSET,
    r"'(method|function|builtin_function_or_method|MyFunction)'": s.NOT_CALLED,
    r"object is not callable": s.NOT_CALLABLE,
    r"NoneType": s.NONE_USED,
    rf"{_NUMBER} object has no attribute 'append": s.NUMBER_FOR_LIST,
    r"^AttributeError": s.NO_ATTRIBUTE,
    r"indices must be .* not list": s.ITEM_AS_INDEX,
    r"indices must be .* not tuple": s.POINT_AS_INDEX,
    r"not float|'float' object cannot be interpreted|of type 'float'": s.FRACTION,
    r"^TypeError: .*\b(str|string)\b|invalid literal for int": s.TEXT_AND_NUMBER,
    r"cannot unpack|values to unpack": s.UNPACKING,
    r"append\(\) takes exactly one argument \([2-9]": s.TWO_FOR_ONE,
    r"^TypeError: .*(takes|missing|expected|unexpected).* argument": s.ARGUMENTS,
    r"unhashable type": s.LIST_FOR_TUPLE,
    rf"{_NUMBER}.* (iterable|subscriptable|no len)": s.NUMBER_FOR_LIST,
    r"invalid index to scalar": s.NUMBER_FOR_LIST,
    rf"{_LIST} object cannot be interpreted": s.LIST_FOR_NUMBER,
    rf"{_LIST} and {_NUMBER}|{_NUMBER} and {_LIST}": s.LIST_FOR_NUMBER,
    r"can only concatenate (list|tuple) \(not \"int\"": s.LIST_FOR_NUMBER,
    r"changed size during iteration": s.CHANGED_IN_LOOP,
    r"read-only": s.READ_ONLY,
    r"truth value of an array": s.WHOLE_ARRAY,
    r"^ValueError: (max|min)\(\).* empty": s.NO_ITEMS,
    r"^KeyError|not in (list|tuple)|substring not found": s.NO_SUCH_ITEM,
    r"pop from empty": s.NOTHING_TO_POP,
    r"^IndexError": s.OUT_OF_RANGE,
}
# These follow from all sorts of mistakes, and say little about which.
SYMPTOMS = (s.OUT_OF_RANGE, s.NO_SUCH_ITEM, s.NO_ITEMS, s.NONE_USED)


def slip_in(problem: Problem) -> Mistake | None:
    if "support item assignment" in problem.text:
        return s.NUMBER_FOR_LIST if re.search(_NUMBER, problem.text) else s.FROZEN
    if re.search(f"{_NUMBER} object is not iterable", problem.text) and re.search(
        r"\bfor .* in (?!.*\[\w)", problem.line
    ):
        return s.RANGE_MISSING
    fitting = (_SLIPS[words] for words in _SLIPS if re.search(words, problem.text))
    return next(fitting, None)


def unknown_name(problem: Problem | None) -> str | None:
    found = problem and re.match(r"NameError: name '(\w+)'", problem.text)
    return found[1] if found else None


def meant_by(name: str, problem: Problem, answer: Any) -> tuple[Mistake, str | None]:
    """Why the name is unknown, and what may have been meant."""
    earlier = dir(getattr(answer, "__globals__", {}).get("my"))
    if name in earlier and name != getattr(answer, "__name__", name):
        return s.MY_MISSING, f"my.{name}"
    if hasattr(Game, name) and any("game" in scope for scope in problem.variables):
        return s.UNDEFINED, f"game.{name}"
    known = [
        *(each for scope in problem.variables for each in scope),
        *getattr(getattr(answer, "__code__", None), "co_varnames", ()),
        *IMPORTS,
        *(each for each in getattr(answer, "__globals__", ()) if each[0] != "_"),
        *dir(builtins),
    ]
    lowered = {x.lower(): x for x in reversed(known) if x not in _NOTEBOOKS_OWN}
    close = get_close_matches(name.lower(), lowered, n=1, cutoff=0.8)
    return (s.MISSPELT, lowered[close[0]]) if close else (s.UNDEFINED, None)
