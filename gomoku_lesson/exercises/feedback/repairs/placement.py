"""Repairs for statements that run at the wrong time: too soon, too often or never."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Kind,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function, Loop, names_in


def early_returns(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Return):
        for loop in function.loops_around(node):
            yield Repair(m.RETURNS_EARLY, node, _moved([node], after=loop))
            yield from instead(m.RETURNS_EARLY, node, "continue", "break")
            is_a_test = node.value and not isinstance(node.value, ast.Constant)
            if is_a_test and loop in function.tree.body:
                if_true = f"if {code(node.value)}: return True"
                edits: Edits = {node: [if_true], loop: [loop, "return False"]}
                yield Repair(m.RETURNS_EARLY, node, edits)


def loop_exits(function: Function) -> Iterator[Repair]:
    for leaving in function.nodes(ast.Break):
        yield from instead(s.BREAKS, leaving, "continue", "pass")
    for staying in function.nodes(ast.Continue, ast.Pass):
        yield from instead(s.GOES_ON, staying, "break")
    for test in function.nodes(ast.If):
        if function.loops_around(test) and not test.orelse:
            leave = f"if not {code(test.test)}: break"
            yield Repair(s.GOES_ON, test, {test: [leave, test]})


def starting_values(function: Function) -> Iterator[Repair]:
    for node in filter(_is_a_start, function.nodes(ast.Assign)):
        for loop in function.loops_around(node):
            yield Repair(s.RESET_IN_LOOP, node, {node: [], loop: [node, loop]})
        for loop in function.nodes(ast.For, ast.While):
            if loop.lineno > node.lineno:
                first = loop.body[0]
                for name in node.targets:
                    again = f"{code(name)} = {code(node.value)}"
                    yield Repair(s.NOT_RESTARTED, node, {first: [again, first]})
    arguments = ", ".join(function.arguments)
    for node in function.nodes(ast.AugAssign):
        loops = function.loops_around(node)
        if len(loops) > 1 and ast.unparse(node.target) in function.arguments:
            outer, first = loops[-1], loops[-1].body[0]
            edits: Edits = {first: [f"{arguments} = _given", first]}
            edits[outer] = [f"_given = {arguments}", outer]
            yield Repair(s.ARGUMENT_MOVED, node, edits)
    for test in function.nodes(ast.If):
        for part in ast.walk(test.test):
            match part:
                case ast.Compare(a, [ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE()], [b]):
                    for best, rival in ((a, b), (b, a)):
                        if isinstance(best, ast.Name):
                            last, update = test.body[-1], f"{best.id} = {code(rival)}"
                            yield Repair(
                                s.BEST_NOT_UPDATED, test, {last: [last, update]}
                            )


def overwritten_values(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Assign):
        name, value = code(node.targets[0]), code(node.value)
        is_a_point = "][" in name  # nobody means to add to a stone
        if function.loops_around(node) and not is_a_point:
            options = [f"{name} += {value}", f"{name} += [{value}]"]
            if isinstance(node.targets[0], ast.Name):
                options += [f"{name} = {name} {x} {value}" for x in ("or", "and")]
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
                case ast.Assign([ast.Name(name)], value) if name in names_in(value):
                    below = [n for line in loop.body[at + 1 :] for n in ast.walk(line)]
                    uses = [n for n in below if getattr(n, "id", None) == name]
                    edits: Edits = {node: []}
                    edits |= dict.fromkeys(uses, code(value))
                    yield Repair(s.STAYS_CHANGED, node, edits)


def stale_values(function: Function) -> Iterator[Repair]:
    """A value is kept where it has to be worked out again."""
    for node in function.nodes(ast.Assign):
        name, value = code(node.targets[0]), code(node.value)
        if isinstance(node.value, ast.Call | ast.Subscript | ast.Attribute):
            for use in function.nodes(ast.Name):
                if use.lineno > node.lineno and code(use) == name:
                    is_stored = isinstance(use.ctx, ast.Store)
                    mistake = s.ONLY_THE_VARIABLE if is_stored else s.STALE
                    yield from instead(mistake, use, value, like=name)


def running_bests(function: Function) -> Iterator[Repair]:
    """A best so far that starts at 0, where it should start below every value."""
    low, high = "float('-inf')", "float('inf')"
    sides = [*function.arguments, "game.to_move == 1"]
    either = [f"{low} if {side} else {high}" for side in sides]
    for node in function.nodes(ast.Assign):
        if code(node.value) == "(0)" and not function.loops_around(node):
            yield from instead(s.BEST_FROM_ZERO, node.value, low, high, *either)
        for value in getattr(node.value, "elts", [node.value]):
            if re.fullmatch(r"-?(.*inf\W*|\d{3,})", ast.unparse(value)):
                yield from instead(s.BEST_FOR_ONE_SIDE, value, *either)


def indentation(function: Function) -> Iterator[Repair]:
    for owner, block in function.blocks():
        for tail in (block[start:] for start in reversed(range(1, len(block)))):
            if owner is not function.tree:
                for outer in _ending_with(function, owner):
                    moved = _moved(tail, after=outer)
                    yield Repair(s.TOO_DEEP, tail[0], moved)
        for at in range(1, len(block)):
            if isinstance(test := block[at], ast.If):
                line, first = block[at - 1], test.body[0]
                yield Repair(s.BEFORE_ITS_IF, line, {line: [], first: [line, first]})
            for last in _last_lines(block[at - 1]):
                for end in range(at + 1, min(at + 3, len(block)) + 1):
                    lines = block[at:end]
                    moved = _moved(lines, after=last)
                    yield Repair(s.TOO_SHALLOW, block[at], moved)


def missing_stones(function: Function) -> Iterator[Repair]:
    for call in function.nodes(ast.Call):
        if code(call.func).endswith("is_win)") and len(call.args) == 4:
            board, row, col, color = map(code, call.args)
            if re.search(
                rf"{re.escape(board[1:-1])}\[.*\] = |place_stone", code(function.tree)
            ):
                continue  # a stone is put down somewhere
            line = next(n for n in function.around(call) if isinstance(n, ast.stmt))
            point = f"{board}[{row}][{col}]"
            put, lift = f"_held, {point} = {point}, {color}", f"{point} = _held"
            yield Repair(s.STONE_MISSING, call, {line: [put, line]})
            yield Repair(s.STONE_MISSING, call, {line: [put, line, lift]})


def stones_left(function: Function) -> Iterator[Repair]:
    points = [code(node.targets[0]) for node in function.nodes(ast.Assign)]
    for _owner, block in function.blocks():
        for node in block[:-1]:
            match node:
                case ast.Assign([ast.Subscript() as target], ast.Name()):
                    point, last = code(target), block[-1]
                    if points.count(point) == 1 and function.loops_around(node):
                        edits: Edits = {node: [f"_held = {point}", node]}
                        edits[last] = [last, f"{point} = _held"]
                        yield Repair(s.STONE_LEFT, node, edits)


def extra_steps(function: Function) -> Iterator[Repair]:
    for _owner, block in function.blocks():
        for node in block:
            if not isinstance(node, ast.Return):  # None would pass for False
                yield Repair(s.EXTRA_STEP, node, {node: []}, ast.unparse(node))


def order(function: Function) -> Iterator[Repair]:
    pairs = [
        pair for _owner, block in function.blocks() for pair in combinations(block, 2)
    ]
    # Of two moves that are as short, suspect the line that changes a variable.
    pairs.sort(key=lambda pair: not _sets_a_name(pair[0]))
    for first, later in sorted(pairs, key=lambda pair: pair[1].lineno - pair[0].lineno):
        down = Repair(s.TOO_SOON, first, _moved([first], after=later))
        up = Repair(s.TOO_LATE, later, {later: [], first: [later, first]})
        # Whichever is the smaller of the two is the one that is out of place.
        if _length(first) <= _length(later):
            yield down
        if _length(first) >= _length(later):
            yield up


def branches(function: Function) -> Iterator[Repair]:
    for outer in function.nodes(ast.If, ast.For, ast.While):
        inner = outer.body[-1]
        if isinstance(inner, ast.If) and bool(inner.orelse) != bool(outer.orelse):
            inside = ast.If(inner.test, inner.body, outer.orelse)
            parts = {"body": [*outer.body[:-1], inside], "orelse": inner.orelse}
            changed = ast.unparse(type(outer)(**vars(outer) | parts))
            under_else = (inner.orelse or outer.orelse)[0]
            yield Repair(s.ELSE_MISPLACED, under_else, {outer: changed})
    for test in function.nodes(ast.If):
        match test.orelse:
            case [ast.If() as other]:
                yield Repair(s.ELIF_SKIPPED, other, _moved([other], after=test))
    for _owner, block in function.blocks():
        for first, second in pairwise(block):
            if isinstance(first, ast.If) and isinstance(second, ast.If):
                joined = ast.If(first.test, first.body, first.orelse or [second])
                edits: Edits = {second: [], first: [ast.unparse(joined)]}
                yield Repair(s.ELIF_MISSING, second, edits)


def _moved(lines: list[ast.stmt], after: ast.stmt) -> Edits:
    edits: Edits = {line: [] for line in lines}
    return edits | {after: [after, *lines]}


def _length(node: ast.stmt) -> int:
    return (node.end_lineno or 0) - node.lineno


def _sets_a_name(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)


def _is_a_start(node: ast.Assign) -> bool:
    """Does it give a name a value that depends on nothing, such as 0 or []?"""
    uses_names = any(isinstance(each, ast.Name) for each in ast.walk(node.value))
    is_plain = isinstance(node.value, ast.List | ast.BinOp | ast.Call | ast.ListComp)
    return isinstance(node.targets[0], ast.Name | ast.Tuple) and (
        is_plain or not uses_names
    )


def _ending_with(function: Function, node: ast.stmt) -> Iterator[ast.stmt]:
    """The statement, and those round it that end where it does."""
    for each in (node, *function.around(node)):
        if isinstance(each, Loop | ast.If) and each.end_lineno == node.end_lineno:
            yield each


def _last_lines(node: ast.stmt) -> Iterator[ast.stmt]:
    """The last statement at each depth inside a loop or an if."""
    if isinstance(node, Loop | ast.If):
        for block in filter(None, (node.body, node.orelse)):
            yield block[-1]
            yield from _last_lines(block[-1])


LIKELY: list[Kind] = [
    early_returns,
    loop_exits,
    overwritten_values,
    stones_left,
    running_bests,
    starting_values,
    lasting_changes,
    missing_stones,
]
# Moving or dropping a line can make up for many other slips, so these come after them.
MOVES: list[Kind] = [extra_steps, indentation, order, branches, stale_values]
