"""Repairs for code that does not mean in Python what a beginner takes it to mean."""

import ast
from collections.abc import Iterator

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Repair,
    alone_or_together,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.source import Function

_POINTS = "[_point for _row in board for _point in _row]"


def dropped_results(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Expr):
        value = code(node.value)
        match node.value:
            case ast.Compare(left, [ast.Eq()], [right]):
                yield from instead(s.COMPARES, node, f"{code(left)} = {code(right)}")
            case ast.BinOp(changed) | ast.Call(ast.Attribute(changed)):
                yield from instead(s.DROPPED, node, f"{code(changed)} = {value}")
            case ast.Attribute():
                yield from instead(s.NOT_CALLED, node, f"{value}()")
        match node.value:
            case ast.Constant(str()) | ast.Call(ast.Attribute(attr="append")):
                pass
            case ast.Call(ast.Name("print"), [*_words, shown]):
                yield from instead(s.PRINTS_HERE, node, f"return {code(shown)}")
            case _:
                yield from instead(s.DROPPED, node, f"return {value}")
                for name in _used_in(node) & {*function.variables}:
                    yield from instead(s.DROPPED, node, f"{name} = {value}")
    for kept in function.nodes(ast.Assign, ast.Return):
        match kept.value:
            case ast.Call(ast.Attribute(owner, "append" | "sort" | "extend" | "add")):
                then = f"return {code(owner)}" * isinstance(kept, ast.Return)
                yield from instead(s.NONE_KEPT, kept, f"{code(kept.value)}\n{then}")


def brackets(function: Function) -> Iterator[Repair]:
    for attribute in function.nodes(ast.Attribute):
        if getattr(function.parents[attribute], "func", None) is not attribute:
            yield from instead(s.NOT_CALLED, attribute, f"{code(attribute)}()")
    for node in function.nodes(ast.Call, ast.AugAssign):
        match node:
            case ast.Call(ast.Attribute() as value, []):
                yield from instead(s.NOT_CALLABLE, node, code(value))
            case ast.Call(ast.Attribute(owner, "append" | "extend" as how), [item]):
                other = "extend" if how == "append" else "append"
                mistake = s.NESTED_ITEMS if how == "append" else s.SPREAD_ITEMS
                yield from instead(mistake, node, f"{code(owner)}.{other}{_of(item)}")
            case ast.AugAssign(owner, ast.Add(), item):
                appended = f"{code(owner)}.append{_of(item)}"
                yield from instead(s.SPREAD_ITEMS, node, appended)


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


def rows_and_points(function: Function) -> Iterator[Repair]:
    deeper = {}
    for node in function.nodes(ast.Name, ast.Subscript):
        whole, text = function.parents[node], code(node)
        is_searched = getattr(whole, "attr", "") == "count" or (
            getattr(whole, "iter", None) is node
        )
        is_compared = isinstance(whole, ast.Compare)
        if text == "(board)" and (is_searched or is_compared):
            deeper[node] = [_POINTS]
        elif text.startswith("(board[") and not isinstance(whole, ast.Subscript):
            deeper[node] = [f"{text}[{name}]" for name in function.variables]
    yield from alone_or_together(s.ROW_FOR_POINT, deeper)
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
        whole = [each for each in node.values if isinstance(each, ast.Compare)]
        halves = [each for each in node.values if each not in whole]
        if whole and halves:
            left, tests, rights = whole[0].left, whole[0].ops, whole[0].comparators
            is_first = node.values[0] is whole[0]
            completed = [
                code(
                    ast.Compare(left, tests[:1], [each])
                    if is_first
                    else ast.Compare(each, tests[:1], rights[:1])
                )
                if each in halves
                else code(each)
                for each in node.values
            ]
            options = (word.join(completed) for word in (" or ", " and "))
            yield from instead(s.HALF_COMPARISON, node, *options)
    for test in function.nodes(ast.Compare):
        match test:
            case ast.Compare(
                left, [ast.Eq() | ast.NotEq() as sign], [ast.BoolOp() as b]
            ):
                word = "in" if isinstance(sign, ast.Eq) else "not in"
                among = f"{code(left)} {word} [{', '.join(map(code, b.values))}]"
                yield from instead(s.HALF_COMPARISON, test, among)


def look_alikes(function: Function) -> Iterator[Repair]:
    quoted = {
        node: [node.value]
        for node in function.nodes(ast.Constant)
        if isinstance(node.value, str) and node.value.lstrip("-").isalnum()
    }
    yield from alone_or_together(s.QUOTED, quoted)
    for test in function.nodes(ast.Compare):
        for side in (test.left, *test.comparators):
            if isinstance(side, ast.List | ast.Tuple | ast.Name):
                options = (f"{kind}{_of(side)}" for kind in ("tuple", "list"))
                yield from instead(s.LIST_FOR_TUPLE, side, *options)


def overwritten_values(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Assign):
        if function.loops_around(node):
            name, value = code(node.targets[0]), code(node.value)
            yield from instead(
                s.OVERWRITTEN,
                node,
                f"{name} += {value}",
                f"{name} += [{value}]",
                f"{name} = {name} or {value}",
                *(f"{name} = {best}({name}, {value})" for best in ("max", "min")),
            )


def _of(node: ast.AST) -> str:
    return f"({code(node)})"


def _used_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
