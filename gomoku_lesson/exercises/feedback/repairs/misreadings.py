"""Repairs for code that does not mean in Python what a beginner takes it to mean."""

import ast
from collections.abc import Iterator

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function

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
    for inner in function.nodes(ast.FunctionDef):
        if inner.name not in _used_in(function.tree):
            edits: Edits = {inner: [inner, f"return {inner.name}"]}
            yield Repair(s.DEF_DROPPED, inner, edits)


def index_order(function: Function) -> Iterator[Repair]:
    """The line's number first, as in wins[k][row][col]."""
    for node in function.nodes(ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(ast.Subscript(slice=a), b), c):
                moved: Edits = {a: code(b), b: code(c), c: code(a)}
                yield Repair(s.INDEX_ORDER, node, moved, "rotated")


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
                searches = [
                    call
                    for call in function.nodes(ast.Call)
                    if code(call) == f"({source[1:-1]}.index({item}))"
                ]
                if searches:
                    counted = f"enumerate({source})"
                    edits: Edits = {loop.target: f"_at, {item}", loop.iter: counted}
                    edits |= dict.fromkeys(searches, "_at")
                    yield Repair(s.FIRST_MATCH, searches[0], edits)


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


def whole_lists(function: Function) -> Iterator[Repair]:
    """A list is compared, or looked for, as if that were done to its items."""
    for test in function.nodes(ast.Compare):
        match test:
            case ast.Compare(whole, [ast.In()], [among]):
                each = f"all(_item in {code(among)} for _item in {code(whole)})"
                yield from instead(s.ALL_IN, test, each)
            case ast.Compare(ast.Name() as whole, _, [ast.Constant(int())]):
                lookups = function.nodes(ast.Subscript)
                items = [code(n) for n in lookups if code(n.value) == code(whole)]
                yield from instead(s.WHOLE_FOR_ITEM, whole, *dict.fromkeys(items))


def containers(function: Function) -> Iterator[Repair]:
    """A list, a set or a pair is asked something other than what was meant."""
    for node in function.nodes(ast.expr):
        match node:
            case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [whole]):
                word = "in" if isinstance(sign, ast.In) else "not in"
                points = _POINTS.replace("board", code(whole))
                yield from instead(
                    s.ROW_FOR_POINT, node, f"{code(item)} {word} {points}"
                )
                yield from instead(s.IN_FOR_INDEX, node, f"{code(whole)}[{code(item)}]")
            case ast.SetComp(item, loops):
                yield from instead(s.SET_DROPS, node, code(ast.ListComp(item, loops)))
            case ast.Call(ast.Name("max" | "min" as name), [items], []):
                for mistake, at in ((s.FIRST_ITEMS, -1), (s.SECOND_ITEMS, 0)):
                    by_one = f"{name}({code(items)}, key=lambda _pair: _pair[{at}])"
                    yield from instead(mistake, node, by_one)
    for loop in function.nodes(ast.For, ast.comprehension):
        if isinstance(loop.iter, ast.Subscript) and "wins" in code(loop.iter):
            numbers = f"[_k for _k, _is_on in enumerate({code(loop.iter)}) if _is_on]"
            yield from instead(s.ENTRY_AS_NUMBER, loop.iter, numbers)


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
    for test in function.nodes(ast.Compare):
        match test:
            case ast.Compare(
                left, [ast.Eq() | ast.NotEq() as sign], [ast.BoolOp() as b]
            ):
                word = "in" if isinstance(sign, ast.Eq) else "not in"
                among = f"{code(left)} {word} [{', '.join(map(code, b.values))}]"
                yield from instead(s.HALF_COMPARISON, test, among)


def look_alikes(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Constant):
        if isinstance(node.value, str) and node.value.lstrip("-").isalnum():
            yield from instead(s.QUOTED, node, node.value, node.value.upper())
    for node in function.nodes(ast.Assign):
        if ast.unparse(node.value) in (
            "board",
            "board.copy()",
            "board[:]",
            "list(board)",
        ):
            yield from instead(s.SHALLOW_COPY, node.value, "list(map(list, board))")
    for test in function.nodes(ast.Compare):
        for side in (test.left, *test.comparators):
            if isinstance(side, ast.List | ast.Tuple | ast.Name):
                options = (f"{kind}{_of(side)}" for kind in ("tuple", "list"))
                yield from instead(s.LIST_FOR_TUPLE, side, *options)


def overwritten_values(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Assign):
        name, value = code(node.targets[0]), code(node.value)
        is_a_point = "][" in name  # nobody means to add to a stone
        if function.loops_around(node) and not is_a_point:
            options = [f"{name} += {value}", f"{name} += [{value}]"]
            if isinstance(node.targets[0], ast.Name):
                options += [f"{name} = {name} or {value}"]
                options += [f"{name} = {f}({name}, {value})" for f in ("max", "min")]
            match node:
                case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                    pairs = zip(map(code, names), map(code, values), strict=False)
                    options = [f"{name} = {', '.join(map(' + '.join, pairs))}"]
            yield from instead(s.OVERWRITTEN, node, *options)


def lasting_changes(function: Function) -> Iterator[Repair]:
    """`turn = not turn` in a loop, where only the lines below it need the new value."""
    for loop in function.nodes(ast.For, ast.While):
        for at, node in enumerate(loop.body):
            changed: ast.stmt = node
            if isinstance(node, ast.AugAssign):
                total = ast.BinOp(node.target, node.op, node.value)
                changed = ast.Assign([node.target], total)
            match changed:
                case ast.Assign([ast.Name(name)], value) if name in _used_in(value):
                    below = [n for line in loop.body[at + 1 :] for n in ast.walk(line)]
                    uses = [n for n in below if getattr(n, "id", None) == name]
                    edits: Edits = {node: []}
                    edits |= dict.fromkeys(uses, code(value))
                    yield Repair(s.STAYS_CHANGED, node, edits)


def _completed(parts: list[ast.expr], at: int, as_left: bool) -> str:
    """A part of `x == 1 or 2`, or of `x or y == 1`, as the whole comparison."""
    whole = [each for each in parts if isinstance(each, ast.Compare)]
    if parts[at] in whole:
        return code(parts[at])
    # A part that is True or False needs no comparison, so this repair fails on it.
    value = f"(lambda v: 1 / 0 if str(v) in ('True', 'False') else v){_of(parts[at])}"
    part = ast.parse(value, mode="eval").body
    if not as_left:
        last = next((each for each in whole[::-1] if each in parts[:at]), whole[0])
        return code(ast.Compare(last.left, last.ops[:1], [part]))
    following = next((each for each in whole if each in parts[at:]), whole[-1])
    return code(ast.Compare(part, following.ops[:1], following.comparators[:1]))


def _of(node: ast.AST) -> str:
    return f"({code(node)})"


def _used_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
