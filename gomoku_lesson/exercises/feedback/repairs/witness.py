"""Run the answer with and without a repair, to see where a value first goes wrong."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gomoku_lesson.exercises.exercise import Case, Exercise, Trial
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.feedback.repairs.editing import Editor, Located, code
from gomoku_lesson.exercises.feedback.repairs.transplants import MISTAKES
from gomoku_lesson.exercises.runner.trials import try_once
from gomoku_lesson.language import _

_MOST_VALUES = 300
_LONGEST_CODE = 70


def first_wrong_value(
    exercise: Exercise,
    editor: Editor,
    repair: Located,
    others: list[Located],
    at: Trial,
) -> str:
    """What the faulty expression gives, and should give. Empty if there is none."""
    function, change = repair
    nodes: list[Any] = list(change.edits)
    # With other bounds, a search that calls itself can rightly return another value.
    calls_itself = f"{function.tree.name}(" in "".join(map(code, nodes))
    if calls_itself or not all(map(_has_a_value, nodes)):
        return ""

    def values(texts: list[str]) -> list[tuple[int, str, str]]:
        seen: list[tuple[int, str, str]] = []

        depth = 0

        def note(number: int, work_out: Callable[[], Any], variables: Any) -> Any:
            nonlocal depth
            depth += 1
            value = work_out()
            depth -= 1
            # The values inside a recursive repair have no match in the other run.
            if not depth and len(seen) < _MOST_VALUES:
                shown = list(value[:13]) if isinstance(value, range) else value
                shown = bool(value) if function.is_test(nodes[number]) else shown
                given = _numbers_in(nodes[number], variables, at.case)
                seen.append((number, brief(shown), given))
            return value

        noted = (f"_note({n}, lambda: ({x}), locals())" for n, x in enumerate(texts))
        edits = dict(zip(nodes, noted, strict=True))
        repairs = [(function, replace(change, edits=edits)), *others]
        if answer := editor.repaired(repairs, _note=note):
            try_once(exercise, answer, at.case, at.arrays)
        return seen

    runs = values([*map(code, nodes)]), values([*change.edits.values()])
    for (number, yours, given), (other, right, _given) in zip(*runs, strict=False):
        typed = ast.unparse(nodes[number])
        if number != other or len(typed) > _LONGEST_CODE:
            break
        if yours == right:
            continue
        text = _("{code} gives {yours}, but should give {right}")
        if given:
            text = _("when {given}, {code} gives {yours}, but should give {right}")
        elif typed == yours:  # a rule's own sentence is enough for a plain value
            text = _("{code} should be {right}") * (change.mistake in MISTAKES)
        if "<" not in yours + right:  # as a function or a game would be shown
            return text.format(given=given, code=typed, yours=yours, right=right)
    return ""


def _has_a_value(node: ast.AST) -> bool:
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
    return isinstance(node, ast.expr) and not is_stored and type(node) is not ast.Slice


def _numbers_in(node: ast.expr, variables: dict[str, Any], case: Case) -> str:
    """The numbers that the expression uses, unless the case shows them already."""
    names = [x.id for x in ast.walk(node) if isinstance(x, ast.Name) and x is not node]
    numbers = {x: variables[x] for x in names if type(variables.get(x)) is int}
    news = (name for name in numbers if numbers[name] != case.get(name))
    return ", ".join(f"{name} = {brief(numbers[name])}" for name in news)
