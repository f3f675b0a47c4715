"""Repairs that change nothing but which function is called."""

import ast
import re
from collections.abc import Iterator

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function


def earlier_functions(function: Function) -> Iterator[Repair]:
    """The worked answer in place of a my.name, which may be the learner's own."""
    uses = [n for n in function.nodes(ast.Attribute) if code(n.value) == "(my)"]
    for name in dict.fromkeys(node.attr for node in uses):
        nodes = [node for node in uses if node.attr == name]
        edits: Edits = dict.fromkeys(nodes, f"_worked_answer({name!r})")
        yield Repair(s.EARLIER_FUNCTION, nodes[0], edits, name=f"my.{name}")


def caches(function: Function) -> Iterator[Repair]:
    for decorator in function.tree.decorator_list:
        if re.search("cache", code(decorator)):
            yield from instead(s.CACHED, decorator, "(lambda function: function)")
