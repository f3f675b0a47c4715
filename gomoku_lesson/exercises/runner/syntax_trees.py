"""The syntax tree of a learner's function and of its helpers, where it can be had."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

from gomoku_lesson.running.problems import Problem, is_learners_file
from gomoku_lesson.source.statements import definition_of

Loop = ast.For | ast.While


@dataclass(eq=False)
class Function:
    """One `def`, with ways to look about in it."""

    tree: ast.FunctionDef
    original: FunctionType

    def nodes(self, *kinds: type[ast.AST]) -> list[Any]:
        """The nodes of these kinds, from the top down."""
        return [node for node in self.parents if isinstance(node, kinds)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        def below(parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
            for child in ast.iter_child_nodes(parent):
                yield child, parent
                yield from below(child)

        return dict(below(self.tree))

    @cached_property
    def variables(self) -> list[str]:
        """Its parameters, and the names that it assigns to."""
        stored = [n.id for n in self.nodes(ast.Name) if isinstance(n.ctx, ast.Store)]
        return list(dict.fromkeys([each.arg for each in self.nodes(ast.arg)] + stored))

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What the node is a part of, from the innermost outwards."""
        while node in self.parents:
            yield (node := self.parents[node])

    def loops_around(self, node: ast.AST) -> list[Loop]:
        return [each for each in self.around(node) if isinstance(each, Loop)]

    def blocks(self) -> Iterator[tuple[Any, list[ast.stmt]]]:
        """Each run of statements at one indentation, after the node that owns it."""
        for owner in [self.tree, *self.nodes(ast.stmt)]:
            for part in ("body", "orelse"):
                if block := getattr(owner, part, None):
                    yield owner, block

    def place_of(self, node: ast.stmt | ast.expr) -> Problem:
        line = linecache.getline(self.original.__code__.co_filename, node.lineno)
        return Problem("", "", node.lineno, self.tree.name, line.strip())


def functions_of(answer: Any) -> list[Function]:
    """The answer, then its helpers. None at all for a lambda, or code made by exec."""
    waiting, found = [answer], []
    for each in waiting:
        each = getattr(each, "__wrapped__", each)  # such as by @cache
        if tree := _tree_of(each):
            found.append(Function(tree, each))
            names = names_seen_by(each)
            for node in found[-1].nodes(ast.Name):
                helper = names.get(node.id)
                is_function = inspect.isfunction(helper)
                if is_function and all(helper is not x for x in [*waiting, each]):
                    waiting.append(helper)
    return found


def names_seen_by(function: FunctionType) -> dict[str, Any]:
    names = dict(function.__globals__)
    cells = function.__closure__ or ()
    for name, cell in zip(function.__code__.co_freevars, cells, strict=True):
        with suppress(ValueError):  # it has not been assigned yet
            names[name] = cell.cell_contents
    return names


def _tree_of(function: Any) -> ast.FunctionDef | None:
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    return definition_of(code) if is_learners_file(code.co_filename) else None
