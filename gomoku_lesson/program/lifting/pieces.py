"""A piece: one exercise's function, with what it needs, ready to stand in the file."""

import ast
import builtins
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count

from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.lifting.gathering import COLORS
from gomoku_lesson.program.lifting.renaming import (
    Edit,
    edited,
    renamed,
    respelled,
)
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    read_in,
)

PACKAGE = "gomoku_lesson"
# The file has these itself, so `my.count_run` and `gl.EMPTY` lose their first part.
_IN_THE_FILE = re.compile(
    r"(?:gomoku_lesson\.my|my_gomoku)\.(\w+)|gomoku_lesson\.(EMPTY|BLACK|WHITE)"
)


@dataclass(frozen=True)
class Piece:
    name: str
    statements: tuple[Statement, ...]
    is_stand_in: bool = False

    @property
    def uses(self) -> set[str]:
        """The other exercises that it calls."""
        return (read_in(self.statements) - bound_in(self.statements)) & set(EXERCISES)

    def imports(self, module: str) -> bool:
        return any(module in each.modules for each in self.statements)

    def followed_by(self, statements: Iterable[Statement]) -> "Piece":
        return replace(self, statements=(*self.statements, *statements))


def without_name_clashes(
    piece: Piece,
    others: list[Statement],
    reserved: Collection[str],
    as_in_file: Callable[[Statement], Statement],
) -> Piece:
    """With new names for the helpers whose names mean something else among `others`."""
    owners = _owners(others)

    def clashes(name: str, own: list[Statement]) -> bool:
        if name == piece.name:
            return False
        if name not in owners:
            return name in reserved
        if own[0].is_import:
            return as_in_file(own[0]).code not in {each.code for each in owners[name]}
        return own != owners[name] or not _can_share(own)

    while found := [
        n for n, own in _owners(piece.statements).items() if clashes(n, own)
    ]:
        taken = {*owners, *bound_in(piece.statements), *read_in(piece.statements)}
        names = {found[0]: _free_name(found[0], piece.name, taken)}
        statements = tuple(renamed(each, names) for each in piece.statements)
        piece = replace(piece, statements=statements)
    return piece


def make_piece(exercise_id: str, name: str, statements: list[Statement]) -> Piece:
    """From the statements behind `name`, the variable that holds the answer."""
    reserved = {*EXERCISES, *COLORS, *vars(builtins)}
    taken = reserved | bound_in(statements) | read_in(statements)
    own = bound_in(each for each in statements if not each.is_import)
    clashes = (own & reserved) | (bound_in(statements) & {*EXERCISES, *COLORS})
    names = {old: _free_name(old, exercise_id, taken) for old in clashes - {name}}
    if name != exercise_id:
        names[name] = exercise_id
    statements = [renamed(each, names) for each in statements]

    origins = dict(_origin(each) for each in statements if each.is_import)
    statements = [_without_prefixes(each, origins) for each in statements]
    used = read_in(statements) | {exercise_id}
    kept = (each for each in statements if not each.is_import or each.binds & used)
    return Piece(exercise_id, tuple(kept))


def _owners(statements: Iterable[Statement]) -> dict[str, list[Statement]]:
    """The statements behind each name."""
    owners: dict[str, list[Statement]] = {}
    for statement in dict.fromkeys(statements):
        for name in sorted(statement.binds | statement.changes):
            owners.setdefault(name, []).append(statement)
    return owners


def _can_share(statements: list[Statement]) -> bool:
    """Can two pieces share these? Functions and constants can; `seen = {}` cannot."""
    if len(statements) > 1:
        return False
    (statement,) = statements
    if isinstance(statement.node, ast.Assign):
        try:
            value = ast.literal_eval(statement.node.value)
        except (ValueError, TypeError):
            return False
        return bool(value) and all(map(str.isupper, statement.binds))
    return statement.is_definition


def _free_name(name: str, exercise_id: str, taken: Collection[str]) -> str:
    wanted = f"{name}_for_{exercise_id}"
    wanted = wanted.upper() if name.isupper() else wanted
    others = (f"{wanted}_{number}" for number in count(2))
    return next(n for n in others if n not in taken) if wanted in taken else wanted


def _origin(statement: Statement) -> tuple[str, str]:
    """The name that an import makes, and the full name of what it imports."""
    node = statement.node
    assert isinstance(node, ast.Import | ast.ImportFrom)
    alias, name = node.names[0], min(statement.binds)
    if isinstance(node, ast.ImportFrom):
        return name, f"{node.module}.{alias.name}"
    return name, alias.name if alias.asname else name


def _without_prefixes(statement: Statement, origins: Mapping[str, str]) -> Statement:
    # `is_win = my.is_win(...)` must not become a variable that hides the function.
    bare = {text for _node, text in _prefixed(statement, origins)} - statement.reads
    hidden = {name: f"{name}_here" for name in bare - statement.binds}
    statement = respelled(statement, hidden)
    return edited(statement, _prefixed(statement, origins))


def _prefixed(statement: Statement, origins: Mapping[str, str]) -> list[Edit]:
    edits: list[Edit] = []
    for node in ast.walk(statement.tree):
        if isinstance(node, ast.Name | ast.Attribute):
            first, dot, rest = ast.unparse(node).partition(".")
            origin = origins.get(first, "") if first in statement.reads else ""
            if found := _IN_THE_FILE.fullmatch(origin + dot + rest):
                edits.append((node, found[1] or found[2]))
    return edits
