"""Choose the statements to run so that some names work, and run them one at a time."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gomoku_lesson.source.cells import Unreadable, statements_in
from gomoku_lesson.source.notebooks import Cell
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    cache_lines,
    needed_for,
    read_in,
)

PACKAGE = "gomoku_lesson"
# The course's functions that are called only for what they show.
_SHOWING = (
    r"check|hint|starter|progress|predict|exit_answer|hand_in|watch"
    r"|play|puzzles|replay|draw_board|explore_\w+"
)
ONLY_SHOWS = re.compile(rf"(gl\.|{PACKAGE}\.)?({_SHOWING})\(")  # of a whole statement
# A statement that uses one of these sets nothing up, or is a long job.
_NO_SET_UP = re.compile(
    rf"{_SHOWING}|set_language|save_game|match|round_robin|train"
    r"|input|display|get_ipython"
)
_FOR_DRAWING = re.compile(
    rf"(?m)^(import|from) (matplotlib|IPython|ipywidgets|{PACKAGE}\.(figures|widgets))"
)


class Step(NamedTuple):
    """A statement that starts at `line` of a cell. As JSON it is a list."""

    cell: int
    line: int
    text: str
    is_needed: bool  # or else it only may be setting something up, as `fill()` would


def steps_for(names: Collection[str], cells: Iterable[Cell]) -> list[Step]:
    """The statements behind these names and any set-up, in order. Nothing for show.

    An import of several names becomes a step for each, so that one may fail alone.
    A statement with a syntax error is a step if it is needed, and fails when run.
    """
    found = [
        (cell.number, each)
        for cell in cells
        for statement in statements_in(cell.source)
        for each in _single_imports(statement)
    ]
    statements = [each for _number, each in found]
    # `time.sleep(9)` looks like a change to `time`, but nothing needs that.
    modules = bound_in(each for each in statements if each.is_import)
    needed = {
        *needed_for(names, statements, modules),
        *filter(_binds_unseen, statements),
    }
    set_up = list(_set_up(statements, needed, names))
    helpers = needed_for(read_in(set_up), filter(_only_defines, statements))
    chosen = {*map(id, set_up), *map(id, helpers)}  # as equal texts are equal
    return [
        Step(number, each.line, each.text, each in needed)
        for number, each in found
        if each in needed or id(each) in chosen
    ]


def run_step(step: Step, source: str, file_name: str, values: dict[str, Any]) -> None:
    """Run it among these globals. Errors name and quote the line of its `source`."""
    cache_lines(source, file_name)
    future = getattr(values.get("annotations"), "compiler_flag", 0)
    text = "\n" * (step.line - 1) + step.text
    exec(compile(text, file_name, "exec", future, dont_inherit=True), values)


def _single_imports(statement: Statement) -> list[Statement]:
    match statement.tree.body:
        case [ast.Import(names)]:
            nodes: list[ast.stmt] = [ast.Import([name]) for name in names]
        case [ast.ImportFrom(module, names, level)]:
            nodes = [ast.ImportFrom(module, [name], level) for name in names]
        case _:
            return [statement]
    line = statement.line + statement.tree.body[0].lineno - 1
    return [replace(statement, text=ast.unparse(node), line=line) for node in nodes]


def _binds_unseen(statement: Statement) -> bool:
    """Can it bind names that do not show in it, as `import *` and `exec` can?"""
    if statement.is_import:
        return bool(re.search(r"\*$|__future__", statement.text))
    return bool(re.search(r"(?m)^(exec\(|globals\(\))", statement.text))  # as for %run


def _only_defines(statement: Statement) -> bool:
    """Is it an import or a plain definition? A decorator may do anything."""
    if statement.is_definition:
        return not getattr(statement.node, "decorator_list", None)
    return statement.is_import or isinstance(statement, Unreadable)


def _set_up(
    statements: list[Statement], needed: set[Statement], names: Collection[str]
) -> Iterator[Statement]:
    """The other statements, unless they show something or only try the names out."""
    definitions = [each for each in statements if each.is_definition]
    imports = [each for each in statements if each.is_import]
    course = bound_in(each for each in imports if PACKAGE in each.modules)
    words = read_in(statements) | _called_from(course, statements)
    unwanted = set(filter(_NO_SET_UP.fullmatch, words)) - bound_in(definitions)
    unwanted |= {*names, *bound_in(s for s in imports if _FOR_DRAWING.search(s.text))}
    made: set[str] = set()
    for statement in statements:
        if not (statement in needed or _only_defines(statement)):
            reached = [statement, *needed_for(statement.reads, definitions)]
            if unwanted & (read_in(reached) | _called_from(course, reached)):
                unwanted |= statement.binds - made  # and whatever builds on it
                continue
            yield statement
        made |= statement.binds
        if not statement.is_import:
            unwanted -= statement.binds - {*names}


def _called_from(modules: set[str], statements: list[Statement]) -> set[str]:
    """Such as play, in `gl.play()`."""
    code = "\n".join(each.text for each in statements)
    calls = re.findall(r"(?<![\w.])(\w+)(?:\.\w+)*\.(\w+)\(", code)
    return {name for module, name in calls if module in modules}
