"""Repairs of one sign, number or name. There are many, so they are tried last."""

import ast
from collections.abc import Iterator
from itertools import combinations

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Repair,
    alone_or_together,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.source import Function

_BOUNDARY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_SIGNS = (ast.Eq, ast.NotEq, *_BOUNDARY)
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod)
_OPPOSITES = {"max": "min", "min": "max", "any": "all", "all": "any"}
_COLORS = {"EMPTY": "0", "BLACK": "1", "WHITE": "2"}


def boundaries(function: Function) -> Iterator[Repair]:
    changes = {
        test: [
            _with_sign(test, at, _BOUNDARY[type(sign)])
            for at, sign in enumerate(test.ops)
            if type(sign) in _BOUNDARY
        ]
        for test in function.nodes(ast.Compare)
    }
    yield from alone_or_together(s.BOUNDARY, changes)
    lower_bounds = {
        test: [f"{code(test)} and {code(test.left)} >= 0"]
        if isinstance(test.ops[0], ast.Lt | ast.LtE)
        else [f"{code(test)} or {code(test.left)} < 0"]
        for test in changes
        if len(test.ops) == 1 and changes[test]
    }
    yield from alone_or_together(s.ONE_EDGE, lower_bounds)


def colors(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Name):
        if node.id in _COLORS:
            yield from instead(s.COLOR, node, *_COLORS.values())
        elif node.id == "color" and isinstance(node.ctx, ast.Load):
            yield from instead(s.NAME, node, _COLORS["EMPTY"])


def logic(function: Function) -> Iterator[Repair]:
    for joined in function.nodes(ast.BoolOp):
        word = " or " if isinstance(joined.op, ast.And) else " and "
        yield from instead(s.AND_OR, joined, word.join(map(code, joined.values)))
    for choice in function.nodes(ast.If, ast.While, ast.IfExp):
        yield from instead(s.REVERSED, choice.test, f"not {code(choice.test)}")
    for test in function.nodes(ast.Compare):
        for at, sign in enumerate(test.ops):
            others = (other for other in _SIGNS if not isinstance(sign, other))
            options = (_with_sign(test, at, other) for other in others)
            yield from instead(s.COMPARISON, test, *options)
    for node in function.nodes(ast.Constant, ast.Name):
        match node:
            case ast.Constant(bool(value)):
                yield from instead(s.TRUE_FALSE, node, str(not value))
            case ast.Name(name) if name in _OPPOSITES:
                yield from instead(s.OPPOSITE, node, _OPPOSITES[name])


def arithmetic(function: Function) -> Iterator[Repair]:
    divisions = {
        node: [f"{code(node.left)} // {code(node.right)}"]
        for node in function.nodes(ast.BinOp)
        if isinstance(node.op, ast.Div)
    }
    yield from alone_or_together(s.FRACTION, divisions)
    nearby = {
        node: [f"{code(node)} + 1", f"{code(node)} - 1"] for node in _amounts(function)
    }
    yield from alone_or_together(s.ONE_OUT, nearby)
    for call in function.nodes(ast.Call):
        match call:
            case ast.Call(ast.Name("range" | "enumerate" as name), [only], []):
                late = f"1, {code(only)}" if name == "range" else f"{code(only)}, 1"
                yield from instead(s.ONE_OUT, call, f"{name}({late})")
            case ast.Call(ast.Name("range"), [start, stop]):
                for by in "+-":
                    shifted = f"range({code(start)} {by} 1, {code(stop)} {by} 1)"
                    yield from instead(s.ONE_OUT, call, shifted)
    for node in function.nodes(ast.BinOp):
        match node:
            case ast.BinOp(ast.BinOp(a, first, b), second, c):
                regrouped = ast.BinOp(a, first, ast.BinOp(b, second, c))
                yield from instead(s.GROUPING, node, code(regrouped))
        match node:
            case ast.BinOp(a, first, ast.BinOp(b, second, c)):
                regrouped = ast.BinOp(ast.BinOp(a, first, b), second, c)
                yield from instead(s.GROUPING, node, code(regrouped))
    for node in function.nodes(ast.BinOp, ast.AugAssign):
        for sign in _ARITHMETIC:
            changed = type(node)(**vars(node) | {"op": sign()})
            if not isinstance(node.op, sign):
                yield from instead(s.OPERATOR, node, ast.unparse(changed))


def swaps(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.expr):
        match node:
            case ast.Tuple(parts) | ast.List(parts) | ast.Call(args=parts):
                pairs = list(combinations(parts, 2))
            case ast.Subscript(ast.Subscript(slice=a), b) | ast.BinOp(
                a, ast.Sub() | ast.FloorDiv() | ast.Mod(), b
            ):
                pairs = [(a, b)]
            case _:
                pairs = []
        for a, b in pairs:
            yield Repair(s.CHANGED_OVER, node, {a: code(b), b: code(a)})


def numbers(function: Function) -> Iterator[Repair]:
    written = [n for n in function.nodes(ast.Constant) if type(n.value) is int]
    sizes = [each.arg for each in function.tree.args.args]
    sizes += [f"len({name})" for name in function.variables]
    sizes += ["len(board[0])"] * ("board" in sizes)
    for value in dict.fromkeys(node.value for node in written):
        alike = [node for node in written if node.value == value]
        if value not in (0, 1):
            yield from alone_or_together(s.FIXED_NUMBER, dict.fromkeys(alike, sizes))
    for node in written:
        others = {0, 1, -1, 2, 5, node.value + 1, node.value - 1}
        yield from instead(s.NUMBER, node, *map(str, sorted(others - {node.value})))


def names(function: Function) -> Iterator[Repair]:
    own = function.variables
    used = [
        node
        for node in function.nodes(ast.Name)
        if getattr(function.parents[node], "func", None) is not node
        and getattr(function.parents[node], "attr", None) in (None, "count", "append")
    ]
    reads = [node for node in used if isinstance(node.ctx, ast.Load)]
    for name in dict.fromkeys(node.id for node in reads if node.id not in own):
        alike = [node for node in reads if node.id == name]
        mistake = s.COLOR if name in _COLORS else s.OUTSIDE_NAME
        yield from alone_or_together(mistake, dict.fromkeys(alike, own))
    for length in function.nodes(ast.Call):
        match length:
            case ast.Call(ast.Name("len"), [ast.Subscript(rows)]):
                yield from instead(s.OTHER_SIDE, length, f"len({code(rows)})")
            case ast.Call(ast.Name("len"), [rows]):
                yield from instead(s.OTHER_SIDE, length, f"len({code(rows)}[0])")
    # Names that are spelt alike, or are made side by side, are mixed up most often.
    options = [
        (n, other) for n in used if n.id in own for other in own if other != n.id
    ]
    options.sort(key=lambda each: abs(own.index(each[0].id) - own.index(each[1])))
    for node, other in options:
        yield from instead(s.NAME, node, other)
        if node in reads and len(alike := [n for n in reads if n.id == node.id]) > 1:
            on_line = [each for each in alike if each.lineno == node.lineno]
            if len(on_line) > 1 and node is on_line[0]:
                yield Repair(s.NAME, node, dict.fromkeys(on_line, other))


def extra_tests(function: Function) -> Iterator[Repair]:
    for joined in function.nodes(ast.BoolOp):
        for part in joined.values:
            yield from instead(s.EXTRA_TEST, part, str(isinstance(joined.op, ast.And)))
    for choice in function.nodes(ast.If):
        yield from instead(s.EXTRA_TEST, choice.test, "True")


def _with_sign(test: ast.Compare, at: int, sign: type[ast.cmpop]) -> str:
    signs = [*test.ops[:at], sign(), *test.ops[at + 1 :]]
    return code(ast.Compare(test.left, signs, test.comparators))


def _amounts(function: Function) -> Iterator[ast.expr]:
    """The expressions in which counting from 0 or from 1 makes a difference."""
    for node in function.nodes(ast.expr, ast.stmt):
        match node:
            case (
                ast.Call(ast.Name("range"), amounts) | ast.Compare(comparators=amounts)
            ):
                yield from amounts
            case ast.Tuple(amounts, ast.Load()) | ast.Call(ast.Attribute(), amounts):
                yield from amounts
            case ast.Slice(lower, upper):
                yield from filter(None, (lower, upper))
            case ast.Subscript(slice=ast.Slice()) | ast.Assign(value=ast.Constant()):
                pass
            case (
                ast.Subscript(slice=amount)
                | ast.Assign(value=amount)
                | ast.Return(ast.expr() as amount)
                | ast.BinOp(op=ast.Mult(), right=amount)
            ):
                yield amount
