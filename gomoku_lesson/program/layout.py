"""The parts of my_gomoku.py that the course writes: headings, imports and the game."""

import ast
import json
import re
import textwrap
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files

from gomoku_lesson.language import _, current_language
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.lifting.gathering import COLORS
from gomoku_lesson.program.lifting.pieces import PACKAGE, Piece
from gomoku_lesson.program.lifting.renaming import edited
from gomoku_lesson.source.statements import HEADING, Statement, read_in, split

FORMAT = 1
FORMAT_LINE = re.compile(r"(?m)^# my_gomoku\.py, format (\d{1,9})$")
GAME_LESSON = 7  # from here on the file is a whole game
COLORS_LINE = Statement(f"{', '.join(COLORS)} = {str(list(COLORS.values()))[1:-1]}")
LISTING = re.compile(r'WRITTEN_SO_FAR = \[\n(    "\w+",\n)*\]')
LINE_COUNTS = re.compile(r"(?m)^YOUR_LINES, ALL_LINES = \d+, \d+$")
# A file keeps the headings that it was given, in either language.
_TITLE = re.compile(
    rf"{HEADING} (?:Lesson \d+: |第 \d+ 课：|Project: |项目：)"
    r"(?:your|你的|(?P<stand_in>the course's|课程的)) (?P<name>\w+)"
    r"(?:, standing in until yours passes|，在你的通过检查之前先顶替)? -----\s*"
)


def opening() -> list[Statement]:
    lines = [
        _("My Gomoku program. To run it, type this in a terminal: python my_gomoku.py"),
        "",
        _("Each function that passes is kept here, for later lessons to use."),
        _("The file is yours to change. What you write in it stays."),
    ]
    docstring = '"""' + "\n".join(lines) + '\n"""'
    return [Statement(docstring), Statement(f"# my_gomoku.py, format {FORMAT}")]


def game_exercises(piece_of: Callable[[str], Piece]) -> list[str]:
    """Those that the game runs, if it is made of these pieces."""
    found = sorted(read_in([*template("game"), *template("window")]) & set(EXERCISES))
    for name in found:
        found += piece_of(name).uses - set(found)
    return [name for name in exercise_cells() if name in found]


def is_main(statement: Statement) -> bool:
    match statement.node:
        case ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            return True
    return False


def heading(title: str) -> Statement:
    return Statement(f"{HEADING} {title} -----")


def heading_of(piece: Piece) -> Statement:
    title = _("{lesson}: your {name}")
    if piece.is_stand_in:
        title = _("{lesson}: the course's {name}, standing in until yours passes")
    return heading(title.format(lesson=lesson_label(piece.name), name=piece.name))


def lesson_label(exercise_id: str) -> str:
    number = EXERCISES[exercise_id].lesson
    return _("Lesson {number}").format(number=number) if number else _("Project")


def read_heading(statement: Statement) -> tuple[str, bool]:
    """The name in a piece's heading, and whether it is a stand-in. Or an empty name."""
    found = _TITLE.fullmatch(statement.text)
    return (found["name"], bool(found["stand_in"])) if found else ("", False)


def listing(names: Iterable[str]) -> Statement:
    """What the file says that they have written, until it is a game."""
    lines = "".join(f'    "{name}",\n' for name in names)
    return Statement(f"WRITTEN_SO_FAR = [\n{lines}]")


def optional_import(statement: Statement) -> Statement:
    """An import of the course's package must not stop the game where it is absent."""
    if not statement.is_import or PACKAGE not in statement.modules:
        return statement
    comment = _("The rest of the file runs without it.")
    return Statement(
        f"try:\n    {statement.text}\nexcept ImportError:\n    pass  # {comment}"
    )


def only_with_package(statement: Statement) -> Statement:
    """Nor must a line that uses the package as the file loads."""
    indented = textwrap.indent(statement.text, "    ")
    return Statement(f'if "{PACKAGE}" in sys.modules:\n{indented}')


def gap_between(above: Statement, below: Statement) -> int:
    if above.is_import and below.is_import:
        return 0
    if above.node is None or FORMAT_LINE.match(below.text):
        return 1
    return 2 if below.node is None or below.is_definition or above.is_definition else 1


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
