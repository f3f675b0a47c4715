"""Repairs that add a step or a test which only the worked answer has."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.feedback.repairs.editing import Edits, Repair, code
from gomoku_lesson.exercises.feedback.repairs.transplants import Renaming
from gomoku_lesson.exercises.runner.syntax_trees import Function

_SUBJECT = r"(?<![\w.'])(?!(?:not|and|or|len|in|is)\b)[a-z_](?:[\w.]|\[.*?\])*"


def missing_steps(worked: Function, function: Function) -> Iterator[Repair]:
    """A call, a change to a list, or an early return, inside as many loops as ours."""
    names = Renaming(worked, function)
    theirs = Counter(_effect(x, function) for x in function.nodes(ast.stmt))
    lacking = Counter(_effect(x, worked) for x in worked.nodes(ast.stmt)) - theirs
    for step in worked.nodes(ast.stmt):
        if not _effect(step, worked) or _effect(step, worked) not in lacking:
            continue
        mistake = s.TEST_MISSING if isinstance(step, ast.If) else s.STEP_MISSING
        for _owner, block in function.blocks():
            if len(function.loops_around(block[0])) != len(worked.loops_around(step)):
                continue
            for line in _without_docstring(block):
                for new in names.options([names.renamed(ast.unparse(step))], line):
                    about = _subjects(re.split(r" \S?= |:\n|\((?!.*:\n)", new)[0])
                    yield Repair(mistake, line, {line: [new, line]}, needs=about)
                    if line is block[-1]:
                        yield Repair(mistake, line, {line: [line, new]}, needs=about)


def missing_tests(worked: Function, function: Function) -> Iterator[Repair]:
    """One more part in a test of theirs, or an if around some of their statements."""
    names = Renaming(worked, function)
    tests = [x for x in function.nodes(ast.expr) if function.is_test(x)]
    lacking = Counter(_shape(part, worked) for part, _holds in _conditions(worked))
    lacking -= Counter(_shape(test, function) for test in tests)
    for part, must_hold in _conditions(worked):
        if any(
            _shape(x, worked) not in lacking for x in getattr(part, "values", [part])
        ):
            continue
        ours = [names.renamed(code(part) if must_hold else f"(not {code(part)})")]
        for test in tests:
            if not isinstance(function.parents[test], ast.BoolOp):
                for new in names.options(ours, test):
                    for whole in (f"{new} and", f"not {new} or"):
                        edits: Edits = {test: f"({whole} {code(test)})"}
                        yield Repair(s.TEST_MISSING, test, edits, needs=_subjects(new))
        for loop in function.nodes(ast.comprehension):
            item, items = code(loop.target), code(loop.iter)
            for new in names.options(ours, function.parents[loop]):
                edits = {loop.iter: f"[{item} for {item} in {items} if {new}]"}
                yield Repair(s.TEST_MISSING, loop.iter, edits, needs=_subjects(new))
        for owner, block in function.blocks():
            if bool(function.loops_around(block[0])) != bool(worked.loops_around(part)):
                continue
            is_else = block is getattr(owner, "orelse", None)
            for line in _without_docstring(block):
                at = block.index(line)
                mistake = s.BARE_ELSE if is_else and not at else s.TEST_MISSING
                for new in names.options(ours, line):
                    for lines in dict.fromkeys([(*block[at:],), (line,)]):
                        edits = _under(new, list(lines))
                        yield Repair(mistake, line, edits, needs=_subjects(new))


def _conditions(worked: Function) -> Iterator[tuple[ast.expr, bool]]:
    """Each test and each part of one, and what it must be for the work to go on."""
    for node in worked.nodes(ast.If, ast.While):
        leaves = isinstance(node.body[0], ast.Return | ast.Break)
        must_hold = not leaves or isinstance(getattr(node.test, "op", 0), ast.And)
        for part in [*getattr(node.test, "values", []), node.test]:
            yield part, must_hold


def _without_docstring(block: list[ast.stmt]) -> list[ast.stmt]:
    return [line for line in block if not re.fullmatch(r"(?s)\(['\"].*", code(line))]


def _under(test: str, lines: list[ast.stmt]) -> Edits:
    choice = ast.If(ast.parse(test, mode="eval").body, lines, [])
    edits: Edits = {line: [] for line in lines}
    return edits | {lines[0]: [ast.copy_location(choice, lines[0])]}


def _effect(node: ast.stmt, function: Function) -> str:
    """What a step calls, changes or tests. Empty for any other statement."""
    first = _without_docstring(function.tree.body)[0]
    match node:
        case (
            ast.Expr(ast.Call(part))
            | ast.Assign([ast.Subscript() as part])
            | ast.AugAssign(part)
        ):
            return _shape(part, function)
        # A later if that returns could do the whole job, and hide what they wrote.
        case ast.If(part, [ast.Return()], []) if node is first:
            return _shape(part, function)
    return ""


def _shape(node: ast.expr, function: Function) -> str:
    """The code without the names of its variables."""
    return re.sub(rf"(?<![.'])\b({'|'.join(function.variables)})\b", "_", code(node))


def _subjects(text: str) -> str:
    """What the code is about, which is a hint and not the answer."""
    return ", ".join(dict.fromkeys(re.findall(_SUBJECT, text.removeprefix("if "))))
