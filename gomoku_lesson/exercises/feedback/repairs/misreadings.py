"""Repairs for code that does not mean in Python what a beginner takes it to mean."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Kind,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.feedback.repairs.patterns import rule
from gomoku_lesson.exercises.runner.syntax_trees import Function, names_in

_POINTS = "[_point for _row in board for _point in _row]"


def earlier_functions(function: Function) -> Iterator[Repair]:
    """The worked answer in place of a my.name, which may be the learner's own."""
    uses = [n for n in function.nodes(ast.Attribute) if code(n.value) == "(my)"]
    alone = {one.attr: [x for x in uses if x.attr == one.attr] for one in uses}
    for nodes in filter(None, [*alone.values(), uses]):
        edits: Edits = {x: f"_earlier({x.attr!r}).function()" for x in nodes}
        names = ", ".join(dict.fromkeys(map(ast.unparse, nodes)))
        yield Repair(s.EARLIER_FUNCTION, nodes[0], edits, name=names)


def caches(function: Function) -> Iterator[Repair]:
    for decorator in function.tree.decorator_list:
        if re.search("cache", code(decorator)):
            yield from instead(s.CACHED, decorator, "(lambda function: function)")


def dropped_results(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Expr):
        value = code(node.value)
        match node.value:
            case ast.Compare(left, [ast.Eq()], [right]):
                yield from instead(s.COMPARES, node, f"{code(left)} = {code(right)}")
            case ast.BinOp(changed) | ast.Call(ast.Attribute(changed)):
                yield from instead(s.DROPPED, node, f"{code(changed)} = {value}")
        match node.value:
            case ast.Constant(str()) | ast.Call(ast.Attribute(attr="append")):
                pass
            case ast.Call(ast.Name("print"), [*_words, shown]):
                yield from instead(s.PRINTS_HERE, node, f"return {code(shown)}")
            case _:
                yield from instead(s.DROPPED, node, f"return {value}")
                stored = [x.targets[0] for x in function.nodes(ast.Assign)]
                names = sorted(names_in(node) & {*function.variables})
                for name in names + [code(x) for x in stored if type(x) is ast.Tuple]:
                    yield from instead(s.DROPPED, node, f"{name} = {value}")
    for inner in function.nodes(ast.FunctionDef):
        if inner.name not in names_in(function.tree):
            edits: Edits = {inner: [inner, f"return {inner.name}"]}
            yield Repair(s.DEF_DROPPED, inner, edits)


def brackets(function: Function) -> Iterator[Repair]:
    for attribute in function.nodes(ast.Attribute):
        call = function.parents[attribute]
        if getattr(call, "func", None) is not attribute:
            yield from instead(s.NOT_CALLED, attribute, f"{code(attribute)}()")
        elif code(call).endswith("())"):
            yield from instead(s.NOT_CALLABLE, call, code(attribute))


def items_and_indices(function: Function) -> Iterator[Repair]:
    for loop in function.nodes(ast.For, ast.comprehension):
        source, item = code(loop.iter), ast.unparse(loop.target)
        lookups = [
            each
            for each in function.nodes(ast.Subscript)
            if ast.unparse(each.slice) == item
        ]
        match loop.iter:
            case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]):
                yield from instead(s.INDEX_AS_ITEM, loop.iter, code(items))
                for name in function.nodes(ast.Name):
                    if name.id == item and name is not loop.target:
                        lookup = f"{code(items)}[{item}]"
                        yield from instead(s.INDEX_AS_ITEM, name, lookup)
            case ast.Call(ast.Name("range")):
                pass
            case _:
                yield from instead(s.CHANGED_IN_LOOP, loop.iter, f"list({source})")
                if lookups:
                    numbers = f"range(len({source}))"
                    yield from instead(s.ITEM_AS_INDEX, loop.iter, numbers)
                if same := [each for each in lookups if code(each.value) == source]:
                    yield Repair(s.ITEM_AS_INDEX, same[0], dict.fromkeys(same, item))


def items_as_points(function: Function) -> Iterator[Repair]:
    """After `for row in board` and `for col in row`, (row, col) is no point."""
    for outer, inner in permutations(function.nodes(ast.For, ast.comprehension), 2):
        row, col = ast.unparse(outer.target), ast.unparse(inner.target)
        for point in function.nodes(ast.Tuple):
            if code(inner.iter) == f"({row})" and code(point) == f"(({row}, {col}))":
                edits: Edits = {point: "(_row, _col)"}
                for loop, index in ((outer, "_row"), (inner, "_col")):
                    edits[loop.target] = f"{index}, {code(loop.target)}"
                    edits[loop.iter] = f"enumerate({code(loop.iter)})"
                yield Repair(s.ITEM_AS_INDEX, point, edits)


def rows_and_points(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Name, ast.Subscript):
        whole, text = function.parents[node], code(node)
        is_searched = getattr(whole, "attr", "") == "count" or (
            getattr(whole, "iter", None) is node
        )
        is_compared = isinstance(whole, ast.Compare)
        if text == "(board)" and (is_searched or is_compared):
            yield from instead(s.ROW_FOR_POINT, node, _POINTS)
        elif text.startswith("(board[") and not isinstance(whole, ast.Subscript):
            points = (f"{text}[{name}]" for name in function.variables)
            yield from instead(s.ROW_FOR_POINT, node, *points)
    for loop in function.nodes(ast.For):
        # One loop over the row numbers, in which board[row] is taken for a point.
        row = f"(board[{ast.unparse(loop.target)}])"
        if uses := [
            each for each in function.nodes(ast.Subscript) if code(each) == row
        ]:
            edits: Edits = {loop.iter: _POINTS} | dict.fromkeys(uses, code(loop.target))
            yield Repair(s.ROW_FOR_POINT, uses[0], edits)


def half_comparisons(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.BoolOp):
        parts = node.values
        if len({isinstance(each, ast.Compare) for each in parts}) == 2:
            options = (
                word.join(_completed(parts, at, as_left) for at in range(len(parts)))
                for as_left in (False, True)
                for word in (" or ", " and ")
            )
            yield from instead(s.HALF_COMPARISON, node, *options)


def quotes(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Constant):
        if isinstance(node.value, str) and node.value.lstrip("-").isalnum():
            yield from instead(s.QUOTED, node, node.value, node.value.upper())


def _completed(parts: list[ast.expr], at: int, as_left: bool) -> str:
    """A part of `x == 1 or 2`, or of `x or y == 1`, as the whole comparison."""
    whole = [each for each in parts if isinstance(each, ast.Compare)]
    if parts[at] in whole:
        return code(parts[at])
    # A part that is True or False needs no comparison, so this repair fails on it.
    value = (
        f"(lambda v: 1 / 0 if str(v) in ('True', 'False') else v)({code(parts[at])})"
    )
    part = ast.parse(value, mode="eval").body
    if not as_left:
        last = next((each for each in whole[::-1] if each in parts[:at]), whole[0])
        return code(ast.Compare(last.left, last.ops[:1], [part]))
    following = next((each for each in whole if each in parts[at:]), whole[-1])
    return code(ast.Compare(part, following.ops[:1], following.comparators[:1]))


_COPY = "list(map(list, board))"
CALLS: list[Kind] = [earlier_functions, caches]
ALL: list[Kind] = [
    rule(s.INDEX_ORDER, "A[B][C][D]", "A[C][D][B]"),
    dropped_results,
    brackets,
    rule(s.NESTED_ITEMS, "A.append(B)", "A.extend(B)"),
    rule(s.SPREAD_ITEMS, "A.extend(B)", "A.append(B)"),
    rule(s.SPREAD_ITEMS, "N += B", "N.append(B)"),
    items_and_indices,
    items_as_points,
    rows_and_points,
    rule(s.ROW_FOR_POINT, "A in B", "any(A in _row for _row in B)"),
    rule(s.ROW_FOR_POINT, "A not in B", "all(A not in _row for _row in B)"),
    rule(s.JOINED, "return A + B", "return sorted(set(A + B))"),
    rule(s.FIRST_ITEMS, "M(A)", "M(A, key=lambda _pair: _pair[-1])"),
    rule(s.SECOND_ITEMS, "M(A)", "M(A, key=lambda _pair: _pair[0])"),
    rule(s.PAIRS_COMPARED, "A < (B, C)", "A[0] < B and A[1] < C"),
    rule(
        s.PAIRS_COMPARED,
        "(A, B) <= N <= (C, D)",
        "A <= N[0] <= C and B <= N[1] <= D",
    ),
    rule(s.PAIRS_COMPARED, "(A, B) <= N < (C, D)", "A <= N[0] < C and B <= N[1] < D"),
    rule(s.ROUNDED, "round(A / B)", "A // B"),
    rule(s.ROUNDED, "int(A / B)", "A // B"),
    half_comparisons,
    rule(s.HALF_COMPARISON, "A == (B or C)", "A in (B, C)"),
    rule(s.HALF_COMPARISON, "A != (B or C)", "A not in (B, C)"),
    rule(s.HALF_COMPARISON, "A != (B and C)", "A not in (B, C)"),
    quotes,
    *(
        rule(s.SHALLOW_COPY, f"N = {copy}", f"N = {_COPY}")
        for copy in ("board", "board.copy()", "board[:]", "list(board)")
    ),
    rule(s.SAME_LIST, "A.append(N)", "A.append(N.copy())"),
    rule(s.ALIAS, "N = state", "N = dict(state)"),
    rule(s.LIST_FOR_TUPLE, "A == B", "tuple(A) == tuple(B)"),
    rule(s.LIST_FOR_TUPLE, "A in B", "tuple(A) in map(tuple, B)"),
    rule(s.LIST_FOR_TUPLE, "A not in B", "tuple(A) not in map(tuple, B)"),
]
