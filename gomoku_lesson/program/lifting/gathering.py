"""Collect a function, and all that it needs, from the cells that came before it."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.editions.answers import MARKER, teacher_source
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.players.eight_weights import WeightsPlayer
from gomoku_lesson.players.learning.player import LearnedPlayer
from gomoku_lesson.program.lifting.renaming import single_import
from gomoku_lesson.program.lifting.values import source_for, state_of
from gomoku_lesson.source.statements import Statement, read_in, split

COLORS = {"EMPTY": EMPTY, "BLACK": BLACK, "WHITE": WHITE}  # every program has these
_SHORT_VALUE = 1_000  # characters
_LOADS_A_FILE = re.compile(r"""load_player\(["'][\w .-]+["']\)""")
_IMPORTS = {
    "numpy.": Statement("import numpy"),
    "WeightsPlayer": single_import(WeightsPlayer.__module__, "WeightsPlayer", None),
}


class CannotKeep(GomokuError):
    """The text says why a function cannot stand in the file."""


class DependencyFinder:
    """Finds the statements behind a name. `values` are the kernel's, if there is one.

    With `by_value`, data is written as it is now, and not as it was worked out.
    """

    def __init__(
        self,
        cells: Iterable[str],
        values: Mapping[str, Any] | None = None,
        skip: Iterable[str] = (),
        by_value: bool = False,
    ) -> None:
        self._cells = [_statements(cell) for cell in cells]
        self._values = values
        self._by_value = by_value
        self._seen = set(skip) | {
            name
            for name, color in COLORS.items()
            if values is None or repr(values.get(name)) == repr(color)
        }
        self.found: list[Statement] = []
        self.states: dict[str, object] = {}  # the data behind each name, as it is now
        self.files: dict[str, bytes] = {}  # to be saved beside the program

    def add_name(self, name: str) -> None:
        if name not in self._seen:
            self._seen.add(name)
            for statement in self._making(name):
                self.add(statement)

    def add(self, statement: Statement) -> None:
        """Add a statement, after those that it needs."""
        for name in sorted(statement.reads - statement.binds):
            self.add_name(name)
        if statement not in self.found:
            self.found.append(statement)

    def _making(self, name: str) -> list[Statement]:
        if self._values is None:
            return self._as_written(name)
        if name not in self._values:
            return []  # built in, or on a path that is never taken
        value = self._values[name]
        self.states[name] = state_of(value)
        written = self._as_written(name)
        has_source = isinstance(value, LearnedPlayer) or source_for(value)
        if has_source and (self._by_value or self._is_learned(value, written)):
            written = []
        is_from_exec = inspect.isfunction(value) and not source_of(value)
        if is_from_exec and not any(s.calls_at_once or s.is_import for s in written):
            written = []  # they made an older function of this name
        if not written or (len(written) == 1 and written[0].is_definition):
            # The last def that was typed may never have run. Its code knows better.
            actual = statement_of(value)
            if actual and name in actual.binds:
                return [actual]
        return written or self._from_value(name, value)

    def _as_written(self, name: str) -> list[Statement]:
        """The statement that last made the name afresh, and those that built on it."""
        later: list[Statement] = []
        for cell in reversed(self._cells):
            changes: list[Statement] = []  # in another cell, they are only experiments
            for statement in reversed(cell):
                if found := _import_of(name, statement):
                    return [found, *later]
                if name in statement.binds - statement.changes:
                    later, changes = [statement, *changes, *later], []
                    if statement.is_definition or name not in statement.reads:
                        return later
                elif name in statement.changes:
                    changes.insert(0, statement)
        return []

    def _is_learned(self, value: Any, written: list[Statement]) -> bool:
        """Would these statements train it again, each time that the file loads?"""
        assert self._values is not None
        if isinstance(value, LearnedPlayer):
            return len(written) != 1 or not _LOADS_A_FILE.search(written[0].text)
        called = read_in(each for each in written if each.calls_at_once)
        functions = (
            name == "my" or callable(self._values.get(name)) for name in called
        )
        return any(functions) and 0 < len(source_for(value)) <= _SHORT_VALUE

    def _from_value(self, name: str, value: Any) -> list[Statement]:
        if inspect.ismodule(value):
            return [single_import(None, value.__name__, name)]
        if isinstance(value, LearnedPlayer):
            data = value.to_bytes()
            file = f"{name}-{sha256(data).hexdigest()[:6]}.json"
            self.files[file] = data
            loading = Statement(f'{name} = load_player("{file}")')
            return [
                single_import("gomoku_lesson.players", "load_player", None),
                loading,
            ]
        if text := source_for(value):
            imports = [
                each for start, each in _IMPORTS.items() if text.startswith(start)
            ]
            return [*imports, Statement(f"{name} = {text}")]
        module = getattr(value, "__module__", None) or "__main__"
        own_name = getattr(value, "__name__", name)
        if module != "__main__" and hasattr(sys.modules.get(module), own_name):
            return [single_import(module, own_name, name)]
        raise CannotKeep(
            _(
                "The code that made {name} cannot be found. Write it out in a cell."
            ).format(name=name)
        )


def statement_of(function: Any) -> Statement | None:
    """The top-level statement in which a function of the learner's was written."""
    if not inspect.isfunction(function):
        return None
    code = inspect.unwrap(function).__code__
    above = [
        each
        for each in _statements(source_of(function))
        if each.line <= code.co_firstlineno
    ]
    return above[-1] if above else None


def source_of(function: Any) -> str:
    """The whole cell, or file, in which a function was written."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def _statements(cell: str) -> list[Statement]:
    """Without the answer markers. A loose comment is joined to what follows it."""
    statements = []
    lines: list[str] = []
    with suppress(SyntaxError, ValueError):  # such a cell never ran
        for each in split(cell):
            lines += teacher_source(each.text).split("\n")
            if each.node:
                text = "\n".join(line for line in lines if not MARKER.fullmatch(line))
                statements.append(Statement(text.strip("\n"), line=each.line))
                lines = []
    return statements


def _import_of(name: str, statement: Statement) -> Statement | None:
    """An import of this one name, if the statement imports it."""
    for module, alias in _aliases(statement):
        if name == (alias.asname or alias.name.partition(".")[0]):
            return single_import(module, alias.name, alias.asname)
        if alias.name == "*" and hasattr(sys.modules.get(module or ""), name):
            return single_import(module, name, None)
    return None


def _aliases(statement: Statement) -> Iterator[tuple[str | None, ast.alias]]:
    for node in statement.tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((getattr(node, "module", None), each) for each in node.names)
