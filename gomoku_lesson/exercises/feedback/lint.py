"""Slips that can be read from the code, and are wrong whatever else is."""

import ast
import linecache
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.exercises.runner.syntax_trees import Function, function_in, names_in

Found = tuple[Mistake, ast.stmt | ast.expr]
_NEVER_0 = ("BLACK", "WHITE")
_USUAL_NAMES = (
    *("row", "col", "rows", "cols", "k", "step", "count", "total", "color"),
    *("board", "wins", "state", "game", "line", "lines", "counts", "mine", "theirs"),
)
_GIVES_NONE = ("append", "extend", "sort", "reverse")


def slips_in(function: Function, exercise: Exercise) -> Iterator[Found]:
    yield from _from_other_cells(function)
    for node in function.nodes(ast.stmt):
        if mistake := _in_statement(function, node, exercise.changes):
            yield mistake, node
    for node in function.nodes(ast.expr):
        if mistake := _in_expression(function, node):
            yield mistake, node
    for call in function.nodes(ast.Call):
        owner, _dot, name = ast.unparse(call.func).partition(".")
        is_used = type(function.parents[call]) not in (ast.Expr, ast.Return, ast.Lambda)
        worked = owner == "my" and is_used and earlier_function(exercise, name)
        if worked and not _returns_a_value(worked.tree):
            yield s.NO_RESULT, call
    for owner, block in function.blocks():
        if (
            isinstance(owner, ast.For)
            and block is owner.body
            and _always_returns(block)
        ):
            yield m.RETURNS_EARLY, block[-1]
        for before, node in pairwise(block):
            if isinstance(before, ast.Return) and not isinstance(node, ast.Return):
                yield s.NEVER_RUNS, node


def _from_other_cells(function: Function) -> Iterator[Found]:
    """Uses of a usual name, such as state, whose value another cell has left behind."""
    cell = "".join(linecache.getlines(function.file))
    for node in function.nodes(ast.Name):
        if node.id in _USUAL_NAMES and node.id not in function.variables:
            is_set_here = re.search(rf"(?m)^(?! )[\w, ]*\b{node.id}\b[\w, ]*=", cell)
            if node.id in function.outside and not is_set_here:
                yield s.FROM_ANOTHER_CELL, node


def earlier_function(exercise: Exercise, name: str) -> Function | None:
    """The worked answer to the exercise of this name."""
    with suppress(GomokuError):
        worked = exercise.earlier(name)
        return function_in(worked.texts[0]) if worked else None
    return None


def _in_statement(
    function: Function, node: ast.stmt, changes: Collection[str]
) -> Mistake | None:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return s.COMPARES
        case ast.Expr(ast.BinOp()):
            return s.DROPPED
        case ast.Expr(ast.Call(ast.Name(function.tree.name))):
            # A call of itself may be there to fill a list.
            fills = (f"{name}.append(" for name in function.arguments)
            is_pure = not any(each in ast.unparse(function.tree) for each in fills)
            return s.DROPPED if is_pure and _returns_a_value(function.tree) else None
        case ast.For(target) if any(
            (names_in(target) - {"_"}) & names_in(getattr(outer, "target", ast.Pass()))
            for outer in function.loops_around(node)[1:]
        ):
            return s.LOOP_VARIABLE_REUSED
        case ast.While(test, body) if names := names_in(test) & {*function.variables}:
            # A name can change by an assignment, or by any call that is given it.
            lines = [x for line in body for x in ast.walk(line)]
            changing: list[ast.AST] = [x for x in lines if isinstance(x, ast.Call)]
            changing += [x for x in lines if type(getattr(x, "ctx", 0)) is ast.Store]
            return None if any(names & names_in(x) for x in changing) else s.NO_PROGRESS
        case ast.Expr(ast.Attribute(attr="undo" | "pop")):
            return s.NOT_CALLED
        case ast.Assign(value=ast.UnaryOp()) if re.search(
            r"=[+-] ", function.place_of(node).line
        ):
            return s.SIGNS_SWAPPED
        case ast.Assign([ast.Name(name)]) if name in changes:
            return s.REBOUND
        case ast.For(target) if names := names_in(target) & {*function.arguments}:
            uses = [x for x in function.nodes(ast.Name) if type(x.ctx) is ast.Load]
            is_lost = not any(x.id in names and x.lineno <= node.lineno for x in uses)
            return s.ARGUMENT_LOST if is_lost else None
        case ast.Assign(value=value) | ast.Return(value):
            method = getattr(getattr(value, "func", None), "attr", "")
            is_numpys = ast.unparse(value or node).startswith(("np.", "numpy."))
            return s.NONE_KEPT if method in _GIVES_NONE and not is_numpys else None
    return None


def _in_expression(function: Function, node: ast.expr) -> Mistake | None:
    match node:
        case ast.BoolOp(values=[ast.Compare(), *rest]) if any(map(_is_fixed, rest)):
            return s.HALF_COMPARISON
        case ast.Constant("BLACK" | "WHITE" | "EMPTY" | "True" | "False" | "None"):
            return s.QUOTED if isinstance(function.parents[node], ast.Compare) else None
        case ast.BinOp(ast.List([item]), ast.Mult()) if ast.unparse(item)[0] == "[":
            return m.SHARED_ROWS if not isinstance(item, ast.Subscript) else None
        case ast.BinOp(ast.Name("EMPTY") | ast.Constant(0), ast.Mult()):
            return (
                s.TIMES_INSIDE if isinstance(function.parents[node], ast.List) else None
            )
        case ast.Call(ast.Attribute(ast.Name(name), "remove")):
            lists = (getattr(x, "iter", node) for x in function.loops_around(node))
            return s.CHANGED_IN_LOOP if name in map(ast.unparse, lists) else None
        case ast.Call(ast.Attribute(items, "index"), [ast.Name(item)]):
            name = ast.unparse(items)
            loops = (ast.unparse(x) for x in function.loops_around(node))
            is_own = any(x.startswith(f"for {item} in {name}:") for x in loops)
            return s.FIRST_MATCH if is_own else None
        case ast.Call(ast.Attribute(), [*_, ast.Call(ast.Name(name), [])]):
            inner = [x for x in function.nodes(ast.FunctionDef) if x.name == name]
            is_none = inner and not _returns_a_value(inner[0])
            return s.CALLED_AT_ONCE if is_none else None
        case ast.Compare(whole, [ast.In()], [ast.Name("cells" | "board")]):
            return s.LIST_IN_LIST if _is_repeated_list(function, whole) else None
        case ast.Name() | ast.Attribute() if _is_function(function, node):
            return s.NOT_CALLED if _is_used_as_value(function, node) else None
    return None


def _always_returns(block: list[ast.stmt]) -> bool:
    """Does this loop's body return on its first turn, whatever happens?"""
    if any(isinstance(n, ast.Continue) for line in block for n in ast.walk(line)):
        return False
    match block[-1]:
        case ast.If(_, body, [_, *_] as orelse):
            return _always_returns(body) and _always_returns(orelse)
    return isinstance(block[-1], ast.Return)


def _returns_a_value(function: ast.FunctionDef) -> bool:
    return any(isinstance(x, ast.Return) and x.value for x in ast.walk(function))


def _is_fixed(node: ast.expr) -> bool:
    is_number = isinstance(node, ast.Constant) and type(node.value) is int
    return is_number or ast.unparse(node) in _NEVER_0


def _is_repeated_list(function: Function, node: ast.expr) -> bool:
    """Is it something like [color] * 5, or a name for that?"""
    values = [node] + [
        each.value
        for each in function.nodes(ast.Assign)
        if ast.unparse(each.targets[0]) == ast.unparse(node)
    ]
    return any(isinstance(getattr(each, "left", None), ast.List) for each in values)


def _is_function(function: Function, node: ast.expr) -> bool:
    name = ast.unparse(node)
    if name in function.variables:
        return False
    inner = [each.name for each in function.nodes(ast.FunctionDef)]
    is_outer = hasattr(function.outside.get(name), "__code__")
    return name in inner or is_outer or bool(re.fullmatch(r"my\.\w+", name))


def _is_used_as_value(function: Function, node: ast.expr) -> bool:
    parent = function.parents[node]
    if isinstance(parent, ast.Call):
        return ast.unparse(parent.func) in ("range", "len")
    tests = ast.If | ast.While | ast.BoolOp | ast.UnaryOp | ast.Compare | ast.BinOp
    return isinstance(parent, tests | ast.For)
