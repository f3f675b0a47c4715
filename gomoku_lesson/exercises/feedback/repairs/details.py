"""Repairs of one sign, number or name. There are many, so they are tried last."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Kind,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.feedback.repairs.patterns import rule
from gomoku_lesson.exercises.runner.syntax_trees import Function

_BOUNDARY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_SIGNS = (ast.Eq, ast.NotEq, *_BOUNDARY)
_IN = (ast.In, ast.NotIn)
_A_COLOR = re.compile(r"\b(color|to_move|winner|EMPTY|BLACK|WHITE)$")
_COLORS = {"EMPTY": "0", "BLACK": "1", "WHITE": "2"}
_ON_BOARD = "0 <= A < len(board) and 0 <= B < len(board[0])"


def boundaries(function: Function) -> Iterator[Repair]:
    for test in function.nodes(ast.Compare):
        for at, sign in enumerate(test.ops):
            if other := _BOUNDARY.get(type(sign)):
                moved = _with_sign(test, at, other)
                yield from instead(s.BOUNDARY, test, moved, like=(at, other))


def needless_tests(function: Function) -> Iterator[Repair]:
    for choice in function.nodes(ast.If):
        yield from instead(s.EXTRA_TEST, choice.test, "True")


def colors(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Name):
        if node.id in _COLORS:
            yield from instead(s.COLOR, node, *_COLORS.values(), "None", like=node.id)
        elif node.id == "color" and isinstance(node.ctx, ast.Load):
            yield from instead(s.NAME, node, _COLORS["EMPTY"])


def logic(function: Function) -> Iterator[Repair]:
    for joined in function.nodes(ast.BoolOp):
        word = " or " if isinstance(joined.op, ast.And) else " and "
        yield from instead(s.AND_OR, joined, word.join(map(code, joined.values)))
        for first, second in combinations(joined.values, 2):
            swapped: Edits = {first: code(second), second: code(first)}
            yield Repair(s.TEST_ORDER, joined, swapped)
    tests = [each.test for each in function.nodes(ast.If, ast.While, ast.IfExp)]
    for test in tests:
        yield from instead(s.REVERSED, test, f"not {code(test)}")
    for part in (x for joined in function.nodes(ast.BoolOp) for x in joined.values):
        if not isinstance(part, ast.Compare):
            yield from instead(s.PART_REVERSED, part, f"not {code(part)}")
    for test in function.nodes(ast.Compare):
        for at, sign in enumerate(test.ops):
            # Between colours, a sign such as >= could only be right by luck.
            sides = map(ast.unparse, [test.left, *test.comparators])
            signs = (ast.Eq, ast.NotEq) if any(map(_A_COLOR.search, sides)) else _SIGNS
            signs = _IN if isinstance(sign, _IN) else signs
            others = (other for other in signs if not isinstance(sign, other))
            options = (_with_sign(test, at, other) for other in others)
            yield from instead(s.COMPARISON, test, *options)


def off_by_ones(function: Function) -> Iterator[Repair]:
    for node in _amounts(function):
        if _is_in_a_table(function, node) or _A_COLOR.search(ast.unparse(node)):
            continue
        near = f"{code(node)} + 1", f"{code(node)} - 1"
        yield from instead(
            s.ONE_OUT,
            node,
            *near,
            like=node.value if isinstance(node, ast.Constant) else None,
        )


def signs(function: Function) -> Iterator[Repair]:
    # A minus is likeliest to be missing beside another, as in (-d_row, d_col).
    signed = [function.parents[node] for node in function.nodes(ast.UnaryOp)]
    for node in sorted(
        _reads(function), key=lambda n: function.parents[n] not in signed
    ):
        if isinstance(function.parents[node], ast.Call | ast.Tuple | ast.Return):
            yield from instead(s.SIGN, node, f"-{node.id}")


def swaps(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Tuple, ast.List, ast.Call, ast.BinOp):
        parts = [x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr)]
        for a, b in combinations(getattr(node, "args", parts), 2):
            yield Repair(s.CHANGED_OVER, node, {a: code(b), b: code(a)}, len(parts))


def numbers(function: Function) -> Iterator[Repair]:
    written = [n for n in function.nodes(ast.Constant) if type(n.value) is int]
    sizes = function.arguments
    sizes += [f"{name} - 1" for name in sizes]
    sizes += [f"len({name})" for name in function.variables]
    sizes += ["len(board[0])"] * ("board" in sizes)
    for node in written:
        if node.value > 1 and not _is_in_a_table(function, node):
            yield from instead(s.FIXED_NUMBER, node, *sizes, like=node.value)
    for node in written:
        value = node.value
        if value < 10 and _is_in_a_table(function, node):
            continue  # a direction of (0, 0) would only walk for ever
        others = {0, 1, -1, 2, 5, value + 1, value - 1} - {value}
        if value >= 10:
            others = {value + 1, value - 1, value * 10, value // 10}
        for other in sorted(others):
            yield from instead(s.NUMBER, node, str(other), like=(value, other))


def lookups(function: Function) -> Iterator[Repair]:
    """The code does not go deep enough into a list."""
    for node in function.nodes(ast.Subscript):
        if not isinstance(function.parents[node], ast.Subscript):
            deeper = (f"{code(node)}[{name}]" for name in _plain_variables(function))
            yield from instead(s.INDEX_MISSING, node, *deeper)


def names(function: Function) -> Iterator[Repair]:
    own, reads = function.variables, _reads(function)
    for node in reads:
        if node.id not in own:
            mistake = s.COLOR if node.id in _COLORS else s.OUTSIDE_NAME
            yield from instead(mistake, node, *own, like=node.id)
    plain = _plain_variables(function)
    options = [(n, name) for n in reads if n.id in own for name in own if name != n.id]
    options = [(n, name) for n, name in options if (n.id in plain) == (name in plain)]
    # Names that are made side by side are mixed up most often.
    options.sort(key=lambda each: abs(own.index(each[0].id) - own.index(each[1])))
    for node, name in options:  # row for r goes with col for c
        yield from instead(
            s.NAME, node, name, like=own.index(name) - own.index(node.id)
        )
    for node in function.nodes(ast.Name):
        is_assigned = isinstance(function.parents[node], ast.Assign | ast.AugAssign)
        if is_assigned and isinstance(node.ctx, ast.Store):
            yield from (Repair(s.STORED_WRONGLY, node, {node: name}) for name in own)


def steps(function: Function) -> Iterator[Repair]:
    """A position that should move on with a loop, and does not."""
    loops = function.nodes(ast.For, ast.comprehension)
    counters = [code(x.target) for x in loops if code(x.iter).startswith("(range(")]
    for amount in _amounts(function):
        if getattr(amount, "id", "") in function.variables:
            moved = (f"{code(amount)} + {counter}" for counter in counters)
            yield from instead(s.TERM_MISSING, amount, *moved)


def extras(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.BinOp):
        yield from instead(s.EXTRA_TERM, node, code(node.left), code(node.right))
    for joined in function.nodes(ast.BoolOp):
        for part in joined.values:
            yield from instead(s.EXTRA_TEST, part, str(isinstance(joined.op, ast.And)))


def _is_in_a_table(function: Function, node: ast.AST) -> bool:
    """Is it in a list of numbers, such as the weights or the directions?"""
    table = next((n for n in function.around(node) if isinstance(n, ast.List)), None)
    return table is not None and not re.search("[a-z]", code(table))


def _plain_variables(function: Function) -> list[str]:
    """Those that are not used as lists, dictionaries or objects."""
    lists = [x.value for x in function.nodes(ast.Subscript, ast.Attribute)]
    lists += [x.iter for x in function.nodes(ast.For, ast.comprehension)]
    return [x for x in function.variables if f"({x})" not in map(code, lists)]


def _reads(function: Function) -> list[ast.Name]:
    """The names whose values are used, without those of functions and modules."""
    return [
        node
        for node in function.nodes(ast.Name)
        if isinstance(node.ctx, ast.Load)
        and getattr(function.parents[node], "func", None) is not node
        and (
            node.id in function.variables
            or getattr(function.parents[node], "attr", "") in ("", "count", "append")
        )
    ]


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


LIKELY: list[Kind] = [
    boundaries,
    rule(s.TRUE_FALSE, "True", "False"),
    rule(s.TRUE_FALSE, "False", "True"),
    rule(s.OPPOSITE, "max", "min"),
    rule(s.OPPOSITE, "min", "max"),
    rule(s.OPPOSITE, "any", "all"),
    rule(s.OPPOSITE, "all", "any"),
    rule(s.SUM_OR_MAX, "max(A)", "sum(A)"),
    rule(s.SUM_OR_MAX, "sum(A)", "max(A)"),
    rule(s.OTHER_END, "A.pop(0)", "A.pop()"),
    rule(s.OTHER_END, "A['moves'][0]", "A['moves'][-1]"),
    needless_tests,  # before any rule that could make a test always true
    rule(s.ONE_EDGE, "A < B", "0 <= A < B"),
    rule(s.ONE_EDGE, "A <= B", "0 <= A <= B"),
    rule(s.ONE_EDGE, "A > B", "not 0 <= A <= B"),
    rule(s.ONE_EDGE, "A >= B", "not 0 <= A < B"),
    swaps,
    signs,
]
ONE_OUT: list[Kind] = [
    off_by_ones,
    rule(s.ONE_OUT, "range(A)", "range(1, A)"),
    rule(s.ONE_OUT, "enumerate(A)", "enumerate(A, 1)"),
    rule(s.ONE_OUT, "range(A, B)", "range(A + 1, B + 1)", "range(A - 1, B - 1)"),
]
ALL: list[Kind] = [
    colors,
    rule(m.ANY_COLOR, "A != EMPTY", "A == color"),
    rule(s.ZERO_FOR_NONE, "A == 0", "A is None"),
    rule(s.NONE_FOR_ZERO, "None", "0"),
    rule(s.NONE_FOR_ZERO, "A is None", "A == 0"),
    rule(s.NONE_FOR_ZERO, "A is not None", "A != 0"),
    logic,
    rule(s.ITEM_ORDER, "[A, B, C]", "[C, A, B]", "[B, C, A]"),
    rule(s.EXTRA_TERM, "1 - A", "-A"),
    rule(s.SIGN, "-A", "A"),
    rule(s.FRACTION, "A / B", "A // B"),
    *ONE_OUT,
    rule(s.GROUPING, "A - (B + C)", "A - B + C"),
    rule(s.GROUPING, "A - B + C", "A - (B + C)"),
    rule(s.GROUPING, "A * B + C", "A * (B + C)"),
    rule(s.GROUPING, "A + B * C", "(A + B) * C"),
    rule(s.GROUPING, "A + B / C", "(A + B) / C"),
    rule(s.GROUPING, "(A + B) * C", "A + B * C"),
    rule(s.OPERATOR, "A + B + C", "A + B * C"),
    rule(s.OPERATOR, "A + B", "A - B", "A * B"),
    rule(s.OPERATOR, "A - B", "A + B", "A % B"),
    rule(s.OPERATOR, "A * B", "A + B"),
    rule(s.OPERATOR, "A // B", "A % B", "A * B", "A / B"),
    rule(s.OPERATOR, "A % B", "A // B"),
    rule(s.OPERATOR, "A / B", "A % B"),
    rule(s.ADDS_ON, "A += B", "A = B"),
    rule(s.ADDS_ON, "A -= B", "A = 0"),
    rule(s.OPERATOR, "A += B", "A -= B"),
    rule(s.OPERATOR, "A -= B", "A += B"),
    rule(s.CHANGED_OVER, "A[B][C]", "A[C][B]"),
    rule(s.OTHER_SIDE, "len(board)", "len(board[0])"),
    rule(s.OTHER_SIDE, "len(board[A])", "len(board)"),
    rule(s.OTHER_LENGTH, "len(A)", "len(A[0])", "len(A[0][0])"),
    rule(s.OTHER_LENGTH, "len(A[B])", "len(A)"),
    lookups,
    numbers,
    rule(s.NAME_FOR_ONE, "A += N", "A += 1"),
    steps,
    extras,
    names,
    rule(s.NO_EDGES, "board[A][B]", f"board[A][B] if {_ON_BOARD} else None"),
]
