"""Lay out my_gomoku.py as it would be if the learner had never edited it."""

import ast
import json
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

from gomoku_lesson.language import _, current_language
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.adapting import list_adapter_lines
from gomoku_lesson.program.lifting.gathering import COLORS
from gomoku_lesson.program.lifting.pieces import PACKAGE, Piece, owners_of
from gomoku_lesson.program.lifting.renaming import edited, renamed
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.source.statements import (
    HEADING,
    Statement,
    bound_in,
    needed_for,
    read_in,
    split,
)

FORMAT = 1
FORMAT_LINE = re.compile(r"(?m)^# my_gomoku\.py, format (\d{1,9})$")
GAME_LESSON = 7  # from here on the file is a whole game


def game_pieces(kept: Iterable[Piece]) -> list[Piece]:
    """The pieces that the terminal game runs."""
    return _with_stand_ins(read_in(template("game")) & set(EXERCISES), kept)


def all_pieces(kept: Collection[Piece], has_game: bool) -> list[Piece]:
    """The learner's pieces and the stand-ins that they need, in the course's order."""
    names = {piece.name for piece in [*kept, *(game_pieces(kept) if has_game else [])]}
    return _with_stand_ins(names, kept)


def names_in_use(
    pieces: Iterable[Piece], more: Iterable[str] = ()
) -> dict[str, list[Statement]]:
    """What a further piece must not redefine."""
    ours = [*template("adapters"), *template("game"), *template("first_steps")]
    theirs = [each for piece in pieces for each in piece.statements]
    return owners_of([*ours, *theirs]) | {name: [] for name in [*EXERCISES, *more]}


def lay_out(
    kept: Collection[Piece], has_game: bool, theirs: Collection[str] = ()
) -> list[Statement]:
    """The whole file. `theirs` are names that the learner has added to it."""
    pieces = _side_by_side(all_pieces(kept, has_game), theirs)
    body: list[Statement] = []
    adapting: list[Statement] = []
    for piece in pieces:
        body.append(_heading(_title(piece)))
        for each in (*piece.statements, *_list_adapter(piece, pieces)):
            (adapting if each.reads & {"returning", "taking"} else body).append(each)
    ending = _game() if has_game else _first_steps(pieces)
    if adapting:
        adapters = needed_for(read_in(adapting), template("adapters"))
        heading = _heading(_("Adapters, written by the course"))
        ending = [heading, *adapters, *adapting, *ending]
    clashes = bound_in(ending).intersection(theirs)
    free = {name: f"course_{name}" for name in clashes}
    code = [*body, *(renamed(each, free) for each in ending)]
    imports = sorted({each for each in code if each.is_import}, key=lambda s: s.text)
    colors = Statement(f"{', '.join(COLORS)} = {str(list(COLORS.values()))[1:-1]}")
    rest = [each for each in code if not each.is_import]
    return _spaced([*_opening(), *map(_optional, imports), colors, *_once(rest)])


def template(name: str) -> list[Statement]:
    """The statements of a file in templates/, in the current language."""
    return list(_template(name, current_language()))


@cache
def _template(name: str, language: str) -> tuple[Statement, ...]:
    source = (files(__package__) / "templates" / f"{name}.py").read_text("utf-8")
    statements = (each for each in split(source) if PACKAGE not in each.modules)
    return tuple(map(_translated, statements))


def _translated(statement: Statement) -> Statement:
    """A _("text") on a line of its own becomes a docstring, or else a comment."""
    nodes = list(ast.walk(statement.tree))
    alone = [node.value for node in nodes if isinstance(node, ast.Expr)]
    edits = []
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name("_" | "N_"), args=[ast.Constant(str(message))]):
                text = _(message)
                if node not in alone:
                    text = json.dumps(text, ensure_ascii=False)
                elif not text.startswith("#"):
                    text = f'"""{text}"""'
                edits.append((node, text))
    return edited(statement, edits)


def _with_stand_ins(names: Iterable[str], kept: Iterable[Piece]) -> list[Piece]:
    own = {piece.name: piece for piece in kept}
    found: dict[str, Piece] = {}
    wanted = set(names)
    while wanted:
        name = wanted.pop()
        found[name] = own.get(name) or stand_in(name)
        wanted |= found[name].uses - found.keys()
    order = [*exercise_cells(), *EXERCISES]
    return [found[name] for name in sorted(found, key=order.index)]


def _side_by_side(pieces: list[Piece], theirs: Collection[str]) -> list[Piece]:
    """With no two helpers of one name. The learner's helpers have first choice."""
    placed: dict[str, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: piece.is_stand_in):
        owners = names_in_use(placed.values(), theirs)
        placed[piece.name] = piece.beside(owners)
    return [placed[piece.name] for piece in pieces]


def _list_adapter(piece: Piece, pieces: list[Piece]) -> list[Statement]:
    def needs_arrays(each: Piece) -> bool:
        return "to_arrays" in read_in(each.statements)

    callers = [each for each in pieces if piece.name in each.uses]
    gets_arrays = any(needs_arrays(each) or each.imports("numpy") for each in callers)
    if gets_arrays and not needs_arrays(piece):
        return list_adapter_lines(EXERCISES[piece.name])
    return []


def _opening() -> list[Statement]:
    lines = [
        _("My Gomoku program. To run it, type this in a terminal: python my_gomoku.py"),
        "",
        _("Each function that passes is kept here, for later lessons to use."),
        _("The file is yours to change. What you write in it stays."),
    ]
    docstring = '"""' + "\n".join(lines) + '\n"""'
    return [Statement(docstring), Statement(f"# my_gomoku.py, format {FORMAT}")]


def _heading(title: str) -> Statement:
    return Statement(f"{HEADING} {title} -----")


def _title(piece: Piece) -> str:
    title = _("Lesson {number}: your {name}")
    if piece.is_stand_in:
        title = _(
            "Lesson {number}: the course's {name}, standing in until yours passes"
        )
    return title.format(number=EXERCISES[piece.name].lesson, name=piece.name)


def _game() -> list[Statement]:
    return [_heading(_("The game, written by the course")), *template("game")]


def _first_steps(pieces: list[Piece]) -> list[Statement]:
    names = [piece.name for piece in pieces if not piece.is_stand_in]
    listing = "WRITTEN_SO_FAR = [\n" + "".join(f'    "{n}",\n' for n in names) + "]"
    heading = _heading(_("What happens when this file is run"))
    return [heading, Statement(listing), *template("first_steps")[1:]]


def _optional(statement: Statement) -> Statement:
    """An import that the game can do without."""
    if PACKAGE not in statement.modules:
        return statement
    comment = _("The rest of the file runs without it.")
    return Statement(
        f"try:\n    {statement.text}\nexcept ImportError:\n    pass  # {comment}"
    )


def _once(statements: list[Statement]) -> list[Statement]:
    """A helper that two pieces share stands with the first of them."""
    return list(dict.fromkeys(statements))


def _spaced(statements: list[Statement]) -> list[Statement]:
    spaced = statements[:1]
    for above, each in pairwise(statements):
        if each.is_import and above.is_import:
            gap = 0
        elif above.node is None or each.text.startswith("# my_gomoku.py"):
            gap = 1
        elif each.node is None or each.is_definition or above.is_definition:
            gap = 2
        else:
            gap = 1
        spaced.append(replace(each, gap=gap))
    return spaced
