"""Pick the statements of a file or notebook to run: not those that are for show."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking.cells import defines
from gomoku_lesson.classroom.tournament.script import FUNCTION, Step
from gomoku_lesson.language import _
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    needed_for,
    read_in,
    split,
)

Sources = dict[int | None, str]  # a notebook's cells by number, or a file under None
PACKAGE = "gomoku_lesson"
FOR_SHOW = {
    *("check", "hint", "predict", "progress", "puzzles", "starter", "set_language"),
    *("play", "replay", "draw_board", "save_game", "match", "round_robin", "train"),
    *("input", "display", "get_ipython"),
}
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time +(?=\S)|[%!](?!=).*|[\w.]+\?+$)")


def steps_of(name: str, sources: Sources) -> tuple[list[Step], list[str]]:
    """The steps in order, and a note on each cell that Python cannot read."""
    found: list[tuple[int | None, str, Statement]] = []
    notes = []
    for cell, source in sources.items():
        try:
            source = source if cell is None else _without_magics(source)
            found += [(cell, source, each) for each in split(source) if each.node]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            place = place_in(cell, getattr(error, "lineno", None) or 1)
            what = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            if cell is None:
                raise ClassroomError(f"{place}: {what}") from None
            if defines(source, FUNCTION):
                notes.append(f"{place}: {what}")
    statements = [each for _cell, _source, each in found]
    needed = _needed(statements)
    wanted = list(_not_for_show(statements, needed))
    used = read_in(wanted) | {FUNCTION}
    kept = set(map(id, wanted))  # two statements with one text are equal
    steps = [
        Step(
            _with_imports_of(used, each).text,
            f"{name} [{cell}]" if cell else name,
            source,
            each.line,
            cell,
            each.is_import,
            each in needed,
        )
        for cell, source, each in found
        if id(each) in kept
    ]
    return steps, notes


def place_in(cell: int | None, line: int) -> str:
    place = _("Line {line}") if cell is None else _("Cell {cell}, line {line}")
    return place.format(cell=cell, line=line)


def _without_magics(cell: str) -> str:
    with suppress(SyntaxError):
        split(cell)
        return cell
    return _MAGIC.sub(r"\1", cell)


def _needed(statements: list[Statement]) -> set[Statement]:
    """`time.sleep(9)` looks like a change to `time`, but nothing needs that."""
    modules = bound_in(each for each in statements if each.is_import)
    makers = (each for each in statements if each.binds or each.changes - modules)
    return set(needed_for([FUNCTION], makers))


def _not_for_show(
    statements: list[Statement], needed: set[Statement]
) -> Iterator[Statement]:
    """Any other may be setting something up, as `fill_tables()` would."""
    definitions = [each for each in statements if each.is_definition]
    course = bound_in(s for s in statements if s.is_import and PACKAGE in s.modules)
    unwanted = (FOR_SHOW - bound_in(definitions)) | {FUNCTION}
    made: set[str] = set()
    for statement in statements:
        if not (statement.is_definition or statement in needed):
            reached = [statement, *needed_for(statement.reads, definitions)]
            if unwanted & (read_in(reached) | _called_from(course, reached)):
                unwanted |= statement.binds - made  # and whatever builds on it
                continue
        made |= statement.binds
        if not statement.is_import:
            unwanted -= statement.binds - {FUNCTION}
        yield statement


def _called_from(modules: set[str], statements: list[Statement]) -> set[str]:
    """Such as play, in `gl.play()`."""
    code = "\n".join(each.text for each in statements)
    calls = re.findall(r"(?<![\w.])(\w+)(?:\.\w+)*\.(\w+)\(", code)
    return {name for module, name in calls if module in modules}


def _with_imports_of(used: set[str], statement: Statement) -> Statement:
    """Importing the course's board or figures for nothing would take seconds."""
    match statement.tree.body:
        case [ast.ImportFrom(module, names, level)] if PACKAGE in statement.modules:
            names = [n for n in names if (n.asname or n.name) in used | {"*"}]
            text = ast.unparse(ast.ImportFrom(module, names, level)) if names else ""
            return replace(statement, text=text)
    return statement
