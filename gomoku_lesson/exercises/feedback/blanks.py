"""Tell an exercise that is still to be done from one that is done wrongly."""

import ast
import dis
from collections.abc import Callable
from typing import Any

from gomoku_lesson.exercises.exercise import Trial
from gomoku_lesson.exercises.runner.syntax_trees import Function
from gomoku_lesson.running import Problem

_IDLE_STEPS = ("RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN")


def blank_in(functions: list[Function]) -> Problem | None:
    """Where the first `...` stands that is in place of some code."""
    for function in functions:
        ends = [
            n.end_lineno or 0 for n in function.tree.body if isinstance(n, ast.Return)
        ]
        for node in function.nodes(ast.Constant):
            is_reached = not ends or node.lineno <= ends[0]
            if node.value is Ellipsis and is_reached and _is_missed(function, node):
                return function.place_of(node)
    return None


def trips_on_a_blank(trial: Trial) -> bool:
    """Did a `...` make it fail, or come back from it? This needs no source."""
    if problem := trial.got.problem:
        is_promise = problem.kind == "NotImplementedError"
        return is_promise or "ellipsis" in problem.text.lower()
    return _holds_ellipsis(trial.got.returned, depth=2)


def does_nothing(answer: Callable[..., Any], trials: list[Trial]) -> bool:
    """Is it an empty function, as against one that works and forgets to return?"""
    if any(t.got.returned is not None or t.got.problem for t in trials):
        return False
    code = getattr(answer, "__code__", None)
    return code is not None and all(
        step.opname.startswith(_IDLE_STEPS) for step in dis.get_instructions(code)
    )


def _is_missed(function: Function, blank: ast.Constant) -> bool:
    parent = function.parents[blank]
    if isinstance(parent, ast.Expr):  # beside other statements, it does no harm
        return any(block == [parent] for _owner, block in function.blocks())
    is_numpys = isinstance(function.parents.get(parent), ast.Subscript)
    return not (isinstance(parent, ast.Tuple) and is_numpys)  # as in wins[..., k]


def _holds_ellipsis(value: Any, depth: int) -> bool:
    if depth and isinstance(value, list | tuple):
        return any(_holds_ellipsis(item, depth - 1) for item in value[:3])
    return value is Ellipsis
