"""Repairs of one sign, number or name. There are many, so they are tried last."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, permutations

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Edits,
    Repair,
    code,
    instead,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function

_BOUNDARY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_SIGNS = (ast.Eq, ast.NotEq, *_BOUNDARY)
_MISTAKEN_FOR = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mod),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mod, ast.Mult, ast.Div),
    ast.Mod: (ast.FloorDiv,),
    ast.Div: (ast.Mod,),
}
_OPPOSITES = {"max": "min", "min": "max", "any": "all", "all": "any"}
_ALIKE = {"to_move": "winner", "winner": "to_move", "upper": "lower", "log10": "log"}
_A_COLOR = re.compile(r"\b(color|to_move|winner|EMPTY|BLACK|WHITE)$")
_COLORS = {"EMPTY": "0", "BLACK": "1", "WHITE": "2"}


def boundaries(function: Function) -> Iterator[Repair]:
    for test in function.nodes(ast.Compare):
        for at, sign in enumerate(test.ops):
            if other := _BOUNDARY.get(type(sign)):
                moved = _with_sign(test, at, other)
                yield from instead(s.BOUNDARY, test, moved, like=(at, other))


def lower_edges(function: Function) -> Iterator[Repair]:
    for test in function.nodes(ast.Compare):
        match test.ops:
            case [ast.Lt() | ast.LtE()]:
                both_edges = f"{code(test)} and {code(test.left)} >= 0"
                yield from instead(s.ONE_EDGE, test, both_edges)
            case [ast.Gt() | ast.GtE()]:
                both_edges = f"{code(test)} or {code(test.left)} < 0"
                yield from instead(s.ONE_EDGE, test, both_edges)


def limits(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Constant):
        if type(node.value) is int and isinstance(function.parents[node], ast.Compare):
            near = (str(node.value + by) for by in (1, -1))
            yield from instead(s.LIMIT, node, *near, like=node.value)


def colors(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Name):
        if node.id in _COLORS:
            yield from instead(s.COLOR, node, *_COLORS.values(), "None", like=node.id)
        elif node.id == "color" and isinstance(node.ctx, ast.Load):
            yield from instead(s.NAME, node, _COLORS["EMPTY"])
    for test in function.nodes(ast.Compare):
        match test:
            case ast.Compare(
                point, [ast.NotEq()], [ast.Name("EMPTY") | ast.Constant(0)]
            ):
                yield from instead(m.ANY_COLOR, test, f"{code(point)} == color")
            case ast.Compare(_, [ast.Eq()], [ast.Constant(0) as zero]):
                yield from instead(s.ZERO_FOR_NONE, zero, "None")
    for node in function.nodes(ast.Attribute):
        if other := _ALIKE.get(node.attr):
            yield from instead(s.ATTRIBUTE, node, f"{code(node.value)}.{other}")
        if node.attr == "winner" and isinstance(function.parents[node], ast.Return):
            score = f"{{1: 1, 2: -1, None: 0}}[{code(node)}]"
            yield from instead(s.WINNER_FOR_VALUE, node, score)


def nones(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Constant):
        if node.value is None and isinstance(function.parents[node], ast.Dict):
            yield from instead(s.NONE_FOR_EMPTY, node, _COLORS["EMPTY"])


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
            others = (other for other in signs if not isinstance(sign, other))
            options = (_with_sign(test, at, other) for other in others)
            yield from instead(s.COMPARISON, test, *options)


def item_order(function: Function) -> Iterator[Repair]:
    """A short list to look things up in, such as ["X", "O", "."]."""
    for node in function.nodes(ast.List, ast.Tuple):
        if len(node.elts) == 3 and all(isinstance(x, ast.Constant) for x in node.elts):
            orders = (", ".join(each) for each in permutations(map(code, node.elts)))
            yield from instead(
                s.ITEM_ORDER, node, *(f"[{x}]" for x in list(orders)[1:])
            )


def missing_tests(function: Function) -> Iterator[Repair]:
    """An else that should be an elif, with a test much like that of its if."""
    for choice in function.nodes(ast.If):
        match choice:
            case ast.If(ast.Compare() as test, body, [first, *_] as rest):
                text, own = code(test), function.variables
                options = [f"{code(test.left)} is None"] + [
                    re.sub(rf"\b{old}\b", new, text)
                    for old, new in permutations(own, 2)
                    if old in re.findall(r"\w+", text)
                ]
                for option in options:
                    narrowed = ast.If(ast.parse(option, mode="eval").body, rest, [])
                    changed = ast.unparse(ast.If(test, body, [narrowed]))
                    yield Repair(s.BARE_ELSE, first, {choice: changed})


def opposites(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.Constant, ast.Name):
        match node:
            case ast.Constant(bool(value)):
                yield from instead(s.TRUE_FALSE, node, str(not value))
            case ast.Name(name) if name in _OPPOSITES:
                yield from instead(s.OPPOSITE, node, _OPPOSITES[name])


def off_by_ones(function: Function) -> Iterator[Repair]:
    for node in _amounts(function):
        if _is_in_a_table(function, node) or _A_COLOR.search(ast.unparse(node)):
            continue
        text = code(function.parents[node] if isinstance(node, ast.Name) else node)
        is_counted = re.search(r"\b(\d+|range|len)\b", text)
        mistake = s.ONE_OUT if is_counted else s.VALUE_ONE_OUT
        yield from instead(mistake, node, f"{code(node)} + 1", f"{code(node)} - 1")
    for call in function.nodes(ast.Call):
        match call:
            case ast.Call(ast.Name("range" | "enumerate" as name), [only], []):
                late = f"1, {code(only)}" if name == "range" else f"{code(only)}, 1"
                yield from instead(s.ONE_OUT, call, f"{name}({late})")
            case ast.Call(ast.Name("range"), [start, stop]):
                for by in "+-":
                    shifted = f"range({code(start)} {by} 1, {code(stop)} {by} 1)"
                    yield from instead(s.ONE_OUT, call, shifted)


def arithmetic(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.BinOp):
        if isinstance(node.op, ast.Div):
            whole = f"{code(node.left)} // {code(node.right)}"
            yield from instead(s.FRACTION, node, whole)
    yield from off_by_ones(function)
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
        match node:
            case ast.BinOp(ast.BinOp(a, first, b), ast.Add(), c):
                product = ast.BinOp(a, first, ast.BinOp(b, ast.Mult(), c))
                yield from instead(s.OPERATOR, node, code(product))
            case ast.AugAssign(total, _sign, value):
                options = (f"{code(total)} = {new}" for new in (code(value), 0))
                yield from instead(s.ADDS_ON, node, *options)
        for sign in _MISTAKEN_FOR.get(type(node.op), ()):
            changed = ast.unparse(type(node)(**vars(node) | {"op": sign()}))
            yield from instead(s.OPERATOR, node, changed, like=sign)


def precedence(function: Function) -> Iterator[Repair]:
    """Changes to a sum as it is typed, which regroup the whole of its tree."""
    for node in function.nodes(ast.BinOp):
        if not isinstance(function.parents[node], ast.BinOp):
            text = ast.unparse(node)
            for mistake, typed, meant in (
                (s.OPERATOR, r" \* ", " + "),
                (s.GROUPING, r"\w+ [+-] \w+", r"(\g<0>)"),
            ):
                for at in re.finditer(typed, text):
                    changed = text[: at.start()] + at.expand(meant) + text[at.end() :]
                    yield from instead(mistake, node, changed)


def signs(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.BinOp):
        match node:
            case ast.BinOp(ast.Constant(), ast.Sub(), negated):
                yield from instead(s.EXTRA_TERM, node, f"-{code(negated)}")
    for node in function.nodes(ast.UnaryOp):
        if isinstance(node.op, ast.USub):
            yield from instead(s.SIGN, node, code(node.operand))
    # A minus is likeliest to be missing beside another, as in (-d_row, d_col).
    signed = [function.parents[node] for node in function.nodes(ast.UnaryOp)]
    for node in sorted(
        _reads(function), key=lambda n: function.parents[n] not in signed
    ):
        if isinstance(function.parents[node], ast.Call | ast.Tuple | ast.Return):
            yield from instead(s.SIGN, node, f"-{node.id}")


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
            yield Repair(
                s.CHANGED_OVER, node, {a: code(b), b: code(a)}, type(node).__name__
            )


def numbers(function: Function) -> Iterator[Repair]:
    written = [n for n in function.nodes(ast.Constant) if type(n.value) is int]
    sizes = [each.arg for each in function.tree.args.args]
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
    """The code goes too deep into a list, or not deep enough."""
    for length in function.nodes(ast.Call):
        match length:
            case ast.Call(ast.Name("len"), [items_of]):
                options = [
                    f"len({code(items_of)}{'[0]' * deeper})" for deeper in (1, 2)
                ]
                if isinstance(items_of, ast.Subscript):
                    options.append(f"len({code(items_of.value)})")
                is_board = "board" in code(items_of)
                mistake = s.OTHER_SIDE if is_board else s.OTHER_LENGTH
                yield from instead(mistake, length, *options)
    items = {code(each): each for each in function.nodes(ast.Subscript)}
    for node in _reads(function):
        if not isinstance(function.parents[node], ast.Subscript):
            for text, item in items.items():
                if code(node) == code(item.slice):
                    yield from instead(s.INDEX_FOR_ITEM, node, text)
                elif code(node) == code(item.value):
                    yield from instead(s.WHOLE_FOR_ITEM, node, text)
    for node in function.nodes(ast.Subscript):
        if not isinstance(function.parents[node], ast.Subscript):
            deeper = (f"{code(node)}[{name}]" for name in function.variables)
            yield from instead(s.INDEX_MISSING, node, *deeper)


def names(function: Function) -> Iterator[Repair]:
    own, reads = function.variables, _reads(function)
    for node in reads:
        if node.id not in own:
            mistake = s.COLOR if node.id in _COLORS else s.OUTSIDE_NAME
            yield from instead(mistake, node, *own, like=node.id)
    options = [(n, name) for n in reads if n.id in own for name in own if name != n.id]
    # Names that are made side by side are mixed up most often.
    options.sort(key=lambda each: abs(own.index(each[0].id) - own.index(each[1])))
    for node, name in options:  # row for r goes with col for c
        yield from instead(
            s.NAME, node, name, like=own.index(name) - own.index(node.id)
        )
    for node in function.nodes(ast.Name):
        if isinstance(function.parents[node], ast.Assign | ast.AugAssign):
            if isinstance(node.ctx, ast.Store):
                yield from (
                    Repair(s.STORED_WRONGLY, node, {node: name}) for name in own
                )
        elif isinstance(function.parents[node], ast.Compare):
            yield from instead(s.NAME_FOR_NUMBER, node, "0", "1", "5")


def steps(function: Function) -> Iterator[Repair]:
    """A count or a position that does not move on as it should."""
    for node in function.nodes(ast.AugAssign):
        if not isinstance(node.value, ast.Constant):
            yield from instead(s.NAME_FOR_ONE, node.value, "1")
    for amount in _amounts(function):
        loops = [*function.loops_around(amount)]
        loops += [
            x for n in function.around(amount) for x in getattr(n, "generators", [])
        ]
        counters = [x.target for x in loops if hasattr(x, "target")]
        for name in (x.id for x in counters if isinstance(x, ast.Name)):
            match amount:
                case ast.Name(other) if other != name:
                    yield from instead(s.TERM_MISSING, amount, f"{other} + {name}")
                case ast.BinOp(right=ast.Constant(1) as one):
                    yield from instead(s.NUMBER_FOR_COUNTER, one, name)


def extras(function: Function) -> Iterator[Repair]:
    for node in function.nodes(ast.BinOp):
        yield from instead(s.EXTRA_TERM, node, code(node.left), code(node.right))
    for joined in function.nodes(ast.BoolOp):
        for part in joined.values:
            yield from instead(s.EXTRA_TEST, part, str(isinstance(joined.op, ast.And)))
    for choice in function.nodes(ast.If):
        yield from instead(s.EXTRA_TEST, choice.test, "True")


def _is_in_a_table(function: Function, node: ast.AST) -> bool:
    """Is it in a list of numbers, such as the weights or the directions?"""
    table = next((n for n in function.around(node) if isinstance(n, ast.List)), None)
    return table is not None and not re.search("[a-z]", code(table))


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
