"""A function's source, and what each of its statements can read and change."""

import ast
import linecache
import operator
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import numpy as np

from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.source.statements import definition_of

UNKNOWN = object()
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_SAME_LENGTH = {"enumerate", "reversed", "sorted", "list", "tuple"}
_HARMLESS = {*_SAME_LENGTH, "len", "range", "min", "max", "abs", "isinstance", "zip"}
_SCOPES = ast.comprehension, ast.Lambda, ast.NamedExpr


@dataclass
class Statement:
    """A simple statement, or the head of a compound one. Lines count as in the file."""

    line: int
    kind: str = "line"  # or "break" or "continue"
    body: range = range(0)  # the lines under an `if`, a `for` or a `while`
    loop: ast.While | ast.For | None = None
    iterated: ast.expr | None = None  # as long as what a `for` goes through
    is_split: bool = False  # Python reports it in several parts
    entries: list[ast.Subscript] = field(default_factory=list)
    written: list[ast.expr] = field(default_factory=list)  # what it may change
    may_change_anything: bool = True


class Listing:
    """Without a source the lines are blank, and each of them may change anything."""

    def __init__(self, code: CodeType, is_kept: bool) -> None:
        self.first = code.co_firstlineno
        last = max(line or 0 for _start, _end, line in code.co_lines())
        source = linecache.getlines(code.co_filename)
        self.statements: dict[int, Statement] = {}
        docstring = range(0)
        if definition := definition_of(code):
            last = definition.end_lineno or last
            for node in ast.walk(definition):
                if isinstance(node, ast.stmt) and node is not definition:
                    self._add(node)
            if ast.get_docstring(definition):
                docstring = _lines(definition.body[0])
        source = [*source, *[""] * (last - len(source))]
        if is_kept:  # my_gomoku.py leaves out the `my.` that a notebook needs
            others = EXERCISES.keys() & {*code.co_names} - {code.co_name}
            for line in range(self.first, last) if others else ():
                use = rf"(?<![\w.\"'])(?=({'|'.join(others)})[(,)])"
                source[line] = re.sub(use, "my.", source[line])
        indent = len(source[self.first - 1]) - len(source[self.first - 1].lstrip())
        self.lines = [
            None if number in docstring else source[number - 1][indent:].rstrip()
            for number in range(self.first, last + 1)
        ]

    def at(self, line: int) -> Statement:
        return self.statements.get(line) or Statement(line)

    def _add(self, node: ast.stmt) -> None:
        statement, lines = _read(node)
        if shared := self.statements.get(node.lineno):  # as in `if full: break`
            statement = Statement(shared.line, is_split=shared.is_split)
            statement.loop = shared.loop
        self.statements.update(dict.fromkeys(lines, statement))


def _lines(first: ast.stmt, last: ast.stmt | ast.expr | None = None) -> range:
    return range(first.lineno, ((last or first).end_lineno or first.lineno) + 1)


def _read(node: ast.stmt) -> tuple[Statement, range]:
    statement, lines = Statement(node.lineno), _lines(node)
    head: list[ast.AST] = [node]
    if isinstance(node, ast.If | ast.While | ast.For):
        test = node.iter if isinstance(node, ast.For) else node.test
        head, lines = [test], _lines(node, test)
        statement.body = _lines(node.body[0], node.body[-1])
        statement.loop = None if isinstance(node, ast.If) else node
        if isinstance(node, ast.For):
            head.append(node.target)
            while isinstance(test, ast.Call) and called_name(test) in _SAME_LENGTH:
                test = test.args[0] if test.args else ast.Constant("")
            statement.iterated = test
    elif isinstance(node, ast.Break | ast.Continue):
        statement.kind = type(node).__name__.lower()
    elif hasattr(node, "body") or isinstance(node, ast.Match):
        return statement, lines[:1]
    parts = [part for each in head for part in ast.walk(each)]
    has_scope = any(isinstance(part, _SCOPES) for part in parts)
    statement.is_split = has_scope or len(lines) > 1
    if has_scope:  # its names may not be the function's
        return statement, lines
    entries = [part for part in parts if isinstance(part, ast.Subscript)]
    inner = [entry.value for entry in entries]
    statement.entries = [entry for entry in entries if entry not in inner]
    statement.may_change_anything = False
    for part in parts:
        match part:
            case ast.Subscript() | ast.Attribute() if type(part.ctx) is not ast.Load:
                statement.written.append(part.value)
            case ast.AugAssign(target) | ast.Call(ast.Attribute(target)):
                statement.written.append(target)
            case ast.Call() if part.keywords or called_name(part) not in _HARMLESS:
                statement.may_change_anything = True
    # In `i, a[i][0] = ...`, the first assignment decides what the second changes.
    stores = [p for p in parts if isinstance(getattr(p, "ctx", None), ast.Store)]
    statement.may_change_anything |= len(stores) > 1 and bool(statement.written)
    return statement, lines


def names_in(*nodes: ast.AST) -> set[str]:
    return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}


def called_name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def evaluate(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """A simple expression's value, or UNKNOWN. This runs no code of the learner's."""
    match node:
        case ast.Name(name):
            value = names.get(name, UNKNOWN)
            return int(value) if isinstance(value, np.integer) else value
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return evaluate(ast.BinOp(ast.Constant(0), ast.Sub(), operand), names)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            a, b = evaluate(left, names), evaluate(right, names)
            if type(a) is type(b) is int:
                return _OPERATORS[type(sign)](a, b)
        case ast.Subscript(whole, index):
            items, key = evaluate(whole, names), evaluate(index, names)
            if type(items) in (list, tuple, dict) and type(key) in (int, str):
                with suppress(LookupError, TypeError):
                    return items[key]
        case ast.List(elements) | ast.Tuple(elements):
            if not any(isinstance(each, ast.Starred) for each in elements):
                return tuple(evaluate(each, names) for each in elements)
        case ast.Call(ast.Name("len" | "range" as name), given) if name not in names:
            values = [evaluate(each, names) for each in given]
            if all(type(value) in (int, list, tuple, str) for value in values):
                with suppress(TypeError, ValueError):
                    return len(*values) if name == "len" else range(*values)
    return UNKNOWN


def lookup(entry: ast.expr, names: Mapping[str, Any]) -> list[int | str] | None:
    """`wins[row][col + 1]` as ["wins", 0, 3], if its indices can be told."""
    keys: list[Any] = []
    while isinstance(entry, ast.Subscript):
        key = evaluate(entry.slice, names)
        keys[:0] = key if type(key) is tuple else [key]
        entry = entry.value
    if isinstance(entry, ast.Name) and all(
        type(key) is str or (type(key) is int and abs(key) < 10**9) for key in keys
    ):
        return [entry.id, *keys]
    return None
