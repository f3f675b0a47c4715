"""Write a repair as two pieces of code: what was typed, and what may have been meant.

In the first, A, B, C and D match any expression, N a variable, and M max or min. The
second can use them all. There, V stands for each of the function's variables in turn.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.feedback.repairs.editing import Kind, Repair, code
from gomoku_lesson.exercises.runner.syntax_trees import Function

_MATCHES = dict.fromkeys("ABCD", ".*") | {"N": r"[a-z_]\w*", "M": "max|min"}


def rule(mistake: Mistake, typed: str, *meant: str) -> Kind:
    statement = ast.parse(typed).body[0]
    pattern = statement.value if isinstance(statement, ast.Expr) else statement

    def repairs(function: Function) -> Iterator[Repair]:
        for node in function.nodes(type(pattern)):
            parts: dict[str, str] = {}
            if _fits(pattern, node, parts):
                for option in meant:
                    for name in function.variables if "V" in option else [""]:
                        new = _filled(option, parts | {"V": name})
                        yield Repair(mistake, node, {node: new}, (option, name))

    return repairs


def _fits(pattern: Any, node: Any, parts: dict[str, str]) -> bool:
    """Does the node match? `parts` is given the code that each letter has matched."""
    if isinstance(pattern, ast.Name) and pattern.id in _MATCHES:
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice):
            return False
        parts[pattern.id] = code(node)
        return bool(re.fullmatch(_MATCHES[pattern.id], code(node)[1:-1]))
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(_fits(a, b, parts) for a, b in pairs)
    if isinstance(pattern, ast.AST):
        fields = (x for x in ast.iter_fields(pattern) if x[0] != "ctx")
        return all(_fits(value, getattr(node, name), parts) for name, value in fields)
    return bool(pattern == node)


def _filled(option: str, parts: dict[str, str]) -> str:
    return re.sub(r"\b[A-Z]\b", lambda letter: parts[letter[0]], option)
