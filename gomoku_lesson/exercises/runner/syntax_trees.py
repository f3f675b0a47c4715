"""The syntax tree of a learner's function and of its helpers, where it can be had."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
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
    file: str = ""
    outside: dict[str, Any] = field(default_factory=dict)  # the names that it sees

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

    @property
    def arguments(self) -> list[str]:
        return [each.arg for each in self.tree.args.args]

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

    def is_test(self, node: ast.expr) -> bool:
        """Does it only matter whether the node is true or false?"""
        parent = self.parents[node]
        tests = [getattr(parent, "test", None), *getattr(parent, "ifs", [])]
        return node in tests or isinstance(node, ast.Compare | ast.BoolOp)

    def blocks(self) -> Iterator[tuple[Any, list[ast.stmt]]]:
        """Each run of statements at one indentation, after the node that owns it."""
        for owner in [self.tree, *self.nodes(ast.stmt)]:
            for part in ("body", "orelse"):
                if block := getattr(owner, part, None):
                    yield owner, block

    def place_of(self, node: ast.stmt | ast.expr) -> Problem:
        line = linecache.getline(self.file, node.lineno)
        return Problem("", "", node.lineno, self.tree.name, line.strip())


def functions_of(answer: Any) -> list[Function]:
    """The answer, then its helpers. None at all for a lambda, or code made by exec."""
    waiting, found = [answer], []
    for each in waiting:
        each = getattr(each, "__wrapped__", each)  # such as by @cache
        if tree := _tree_of(each):
            names = _names_seen_by(each)
            found.append(Function(tree, each.__code__.co_filename, names))
            for node in found[-1].nodes(ast.Name):
                helper = names.get(node.id)
                is_function = inspect.isfunction(helper)
                if is_function and all(helper is not x for x in [*waiting, each]):
                    waiting.append(helper)
    return found


def function_in(text: str) -> Function:
    """The last `def` of a worked answer's text."""
    trees = [x for x in ast.parse(text).body if isinstance(x, ast.FunctionDef)]
    return Function(trees[-1])


def _names_seen_by(function: FunctionType) -> dict[str, Any]:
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


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
