"""Find a cell of a teacher's notebook that would hand out a hidden case.

A cell can do so by a name, by calling the worked answer, or by what is written or saved
in it. A wrong answer, which is close to the right one, is kept back too.
"""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from gomoku_lesson.editions.answers import learner_source
from gomoku_lesson.exercises.own.tables import Table, cases_of, comparable
from gomoku_lesson.language import _
from gomoku_lesson.running.plain import plain
from gomoku_lesson.source.statements import Statement, needed_for, read_in

SECRET = ("hidden_cases", None)  # The keywords; None is **options.
SHORTEST_DISTINCTIVE_TEXT = (
    12  # A shorter value, such as [1, 2], may be there by chance.
)


@dataclass(frozen=True)
class Line:
    """A statement of the notebook."""

    cell: int
    statement: Statement
    is_handed_out: bool


Run = Callable[[Line, dict[str, Any]], None]


def find_leaks(
    given: dict[int, dict[str, Any]],
    lines: list[Line],
    tables: dict[str, Table],
    names: dict[str, Any],
    run: Run,
) -> Iterator[tuple[int, str]]:
    """Each handed-out cell that leaks, by its number, with what to do about it.

    `names` are the globals after the notebook was run, and `run` runs a line again.
    """
    message = _(
        "{name} would be handed out. Move what makes or uses it into the cell with "
        "define_exercise."
    )
    mistakes = {name for table in tables.values() for name in table["mistakes"]}
    for line in lines:
        wrong = line.statement.binds & mistakes | line.statement.reads & {"Mistake"}
        if line.is_handed_out and wrong:
            yield line.cell, message.format(name=min(wrong))
    for number, name in _by_name(lines):
        yield number, message.format(name=name)
    message = _(
        "It would show a hidden case of {name}. Delete it, or give it the tag teacher."
    )
    texts = {number: _shown(cell) for number, cell in given.items()}
    for name, table in tables.items():
        for number in chain(_by_text(texts, table), _by_call(lines, table, names, run)):
            yield number, message.format(name=name)


def _shown(cell: dict[str, Any]) -> str:
    texts = [learner_source(cell["source"])]
    for output in cell.get("outputs", ()):
        texts += output.get("text") or output.get("data", {}).get("text/plain", ())
    return "".join(texts)


def _by_name(lines: list[Line]) -> Iterator[tuple[int, str]]:
    """Cells that make or use a value that hidden cases come from, with its name."""
    secret_lines: set[Line] = set()
    for place, line in enumerate(lines):
        hidden, public = _names_in_cases(line.statement)
        if not hidden:
            continue
        above = [each.statement for each in lines[:place]]
        public |= read_in(needed_for(public, (s for s in above if s.is_definition)))
        sources = set(_sources(hidden, lines[:place]))
        for source, name in sources - set(_sources(public, lines[:place])):
            secret_lines.add(source)
            if source.is_handed_out and _is_data(source.statement):
                yield source.cell, name
    secret: set[str] = set()  # The names that hold such a value, at each line.
    for line in lines:
        statement = line.statement
        used = secret & (statement.reads - statement.binds | statement.changes)
        if used and line.is_handed_out:
            yield line.cell, min(used)
        secret -= statement.binds
        if used or (line in secret_lines and _is_data(statement)):
            secret |= statement.binds


def _names_in_cases(statement: Statement) -> tuple[set[str], set[str]]:
    """The names in define_exercise's hidden cases, and in its answer and cases."""
    hidden: list[ast.expr] = []
    public: list[ast.expr] = []
    for node in ast.walk(statement.tree):
        if isinstance(node, ast.Call) and "define_exercise" in ast.unparse(node.func):
            public += node.args
            public += [each.value for each in node.keywords if each.arg == "cases"]
            hidden += [each.value for each in node.keywords if each.arg in SECRET]
    return (
        read_in(Statement(f"[{ast.unparse(node)}]") for node in hidden),
        read_in(Statement(f"[{ast.unparse(node)}]") for node in public),
    )


def _sources(names: set[str], above: list[Line]) -> Iterator[tuple[Line, str]]:
    """The lines that gave these names their values, back to the handed-out ones."""
    for line in reversed(above):
        statement = line.statement
        if found := names & (statement.binds | statement.changes):
            yield line, min(found)
            names = names - statement.binds
            if not line.is_handed_out:
                names |= statement.reads


def _is_data(statement: Statement) -> bool:
    """It is not an import, a function, or a constant such as BLACK = 1."""
    is_constant = re.fullmatch(r"[A-Z_, ]+ = [-\d, ()]+", ast.unparse(statement.tree))
    return not (statement.is_import or statement.is_definition or is_constant)


def _by_call(
    lines: list[Line],
    table: Table,
    names: dict[str, Any],
    run: Run,
) -> Iterator[int]:
    """Cells that try the worked answer on a hidden case. They are run to find out."""
    name, hidden = table["id"], [comparable(case) for case in _hidden(table)]
    calls = []

    def recording(*arguments: Any, **named: Any) -> Any:
        case = [*arguments, *map(named.get, table["parameters"][len(arguments) :])]
        calls.append(comparable([plain(each) for each in case]))
        return names[name](*arguments, **named)

    given = [line for line in lines if line.is_handed_out]
    statements = [line.statement for line in given]
    answers = {each for each in statements if name in each.binds}
    callers = [s for s in statements if answers & {*needed_for(s.reads, statements)}]
    needed = {*callers, *needed_for(read_in(callers), statements)} - answers
    values = names | {name: recording}
    for line in given if hidden else ():
        if line.statement in needed:
            with suppress(Exception):  # Only what it called matters here.
                run(line, values)
            if any(call in hidden for call in calls):
                yield line.cell


def _by_text(texts: dict[int, str], table: Table) -> Iterator[int]:
    """Cells whose source or saved output spells out a hidden case."""
    public = _normalized(repr(cases_of(table["cases"])))
    distinctive = []
    for case in _hidden(table):
        written = [_normalized(repr(each)) for each in case]
        distinctive.append(f"{table['id']}({','.join(written)})")
        distinctive += [
            each
            for each in written
            if len(each) >= SHORTEST_DISTINCTIVE_TEXT and each not in public
        ]
    for number, text in texts.items():
        normalized = _normalized(text)
        if any(each in normalized for each in distinctive):
            yield number


def _hidden(table: Table) -> list[list[Any]]:
    public = [row["arguments"] for row in table["cases"]]
    return cases_of([r for r in table["hidden_cases"] if r["arguments"] not in public])


def _normalized(text: str) -> str:
    """Without the spaces, last commas and kind of quote that are a writer's choice."""
    return re.sub(r"\s|,(?=\s*[\])}])", "", text).replace('"', "'")
