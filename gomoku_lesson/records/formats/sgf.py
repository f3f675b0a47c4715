"""SGF: what its properties mean for a game of five in a row."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from unicodedata import normalize

from sgfmill import sgf_grammar

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import (
    BLACK,
    EMPTY,
    WHITE,
    Point,
    Shape,
    board_shape,
    opponent,
    points_of,
)
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.file_format import Format, Reading, quoted, rule_named
from gomoku_lesson.records.formats.sgf_syntax import GAME_START, Property, main_lines
from gomoku_lesson.records.record import Record

MOVE_COLORS = {"B": BLACK, "W": WHITE}
SETUP_COLORS = {"AB": BLACK, "AW": WHITE, "AE": EMPTY}
QUEST_OPENING = ("QPR", "QSLB", "QSLW")  # Gomoku Quest lists its opening moves in these
OLD_PASS = (19, 19)  # "tt" is a pass on boards that have no such point
MOVES_PER_LINE = 12

_POINTS = {
    col_letter + row_letter: (row, col)
    for (col, col_letter), (row, row_letter) in product(
        enumerate(ascii_lowercase), repeat=2
    )
}
_LETTERS = {point: letters for letters, point in _POINTS.items()}
_DAMAGED = re.compile(r"[BW]\[[a-z]{2}\]|\A\s*+\(\s*+;")
_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[:x×*]\s*([0-9]{1,4}))?")


def is_sgf(text: str) -> bool:
    """Damaged SGF counts too, so that the reader can say what is wrong with it."""
    return bool(GAME_START.search(text) or _DAMAGED.search(text))


def read_sgf(text: str, reading: Reading) -> Iterator[Record]:
    for line, properties in main_lines(text, reading):
        yield _record(line, properties, reading)


def write_sgf(record: Record) -> str:
    rows, cols = record.size
    size = str(rows) if rows == cols else f"{cols}:{rows}"
    root = f"(;FF[4]GM[4]CA[UTF-8]AP[gomoku-lesson:1]SZ[{size}]RU[{record.rule}]"
    if record.connect != 5:
        root += f"CONNECT[{record.connect}]"  # our own property; other programs skip it
    texts = {"PB": record.black, "PW": record.white, "RE": record.claimed_result}
    details = "".join(
        f"{name}[{_escaped(text)}]" for name, text in texts.items() if text
    )
    comment = f"C[{_escaped(record.comment)}]" if record.comment else ""
    first = "B" if record.first_to_move == BLACK else "W"
    setup = _setup_text(record) + (
        f"PL[{first}]" if record.setup or first == "W" else ""
    )
    turns = "BW" if first == "B" else "WB"
    nodes = [
        f";{turns[index % 2]}[{_LETTERS[move] if move else ''}]"
        for index, move in enumerate(record.moves)
    ]
    moves = (
        "".join(nodes[i : i + MOVES_PER_LINE])
        for i in range(0, len(nodes), MOVES_PER_LINE)
    )
    return "\n".join(filter(None, [root, details, comment, setup, *moves])) + ")\n"


def _record(line: int, properties: list[Property], reading: Reading) -> Record:
    record = Record((0, 0), [])
    about: dict[str, Property] = {}  # the first of each other property
    colors: list[int | None] = []  # who the file says made each move
    for each in properties:
        if each.name in MOVE_COLORS:
            is_pass = each.value not in _POINTS and _plain(each.value) in ("", "pass")
            record.moves.append(None if is_pass else _point(each.value, each, reading))
            colors.append(MOVE_COLORS[each.name])
        elif each.name in QUEST_OPENING:
            points = [
                _point(text, each, reading) for text in each.value.split(",") if text
            ]
            record.moves += points
            colors += [None] * len(points)
        elif each.name in SETUP_COLORS:
            _set_up(record, each, reading)
        elif not (record.moves and each.name in ("C", "PL")):  # about one move
            about.setdefault(each.name, each)
    _describe(record, about, reading)
    _fit_board(record, about.get("SZ"), line, reading)
    _follow_turns(record, colors)
    reading.check(record, line)
    if record.edited_before == len(record.moves):
        reading.note(
            line, _("Stones added or removed after the last move are left out.")
        )
    return record


def _set_up(record: Record, stones: Property, reading: Reading) -> None:
    if not stones.value.strip():
        return
    if record.moves:
        record.edited_before = record.edited_before or len(record.moves)
        return
    first, _colon, last = stones.value.partition(":")  # "aa:cc" is a whole rectangle
    corners = _point(first, stones, reading), _point(last or first, stones, reading)
    rows, cols = (
        range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True)
    )
    for point in product(rows, cols):
        if stones.name == "AE":
            record.setup.pop(point, None)
        else:
            record.setup[point] = SETUP_COLORS[stones.name]


def _describe(record: Record, about: dict[str, Property], reading: Reading) -> None:
    def text(name: str) -> str:
        raw = about[name].value.encode() if name in about else b""
        value: bytes = (
            sgf_grammar.text_value if name == "C" else sgf_grammar.simpletext_value
        )(raw)
        return value.decode().strip()

    record.black, record.white, record.comment = text("PB"), text("PW"), text("C")
    record.claimed_result = text("RE") or None
    record.rule = rule_named(text("RU")) or record.rule
    if _plain(text("PL")) in ("w", "2"):
        record.first_to_move = WHITE
    if connect := about.get("CONNECT"):
        if not re.fullmatch("[0-9]{1,4}", _plain(connect.value)):
            raise _unreadable(connect, reading)
        record.connect = int(_plain(connect.value))


def _fit_board(
    record: Record, size: Property | None, line: int, reading: Reading
) -> None:
    if size and size.value.strip():
        record.size = _shape(size, reading)
    else:
        points = [*record.setup, *(move for move in record.moves if move != OLD_PASS)]
        record.size = reading.unstated_size(
            line, (max(point) + 1 for point in points if point)
        )
    if max(record.size) <= 19:
        record.moves = [None if move == OLD_PASS else move for move in record.moves]


def _follow_turns(record: Record, colors: list[int | None]) -> None:
    if colors and colors[0] is not None:
        record.first_to_move = colors[0]
    out_of_turn = []
    to_move = record.first_to_move
    for index, color in enumerate(colors):
        if color in (to_move, None):
            to_move = opponent(to_move)
        else:
            out_of_turn.append(index)
    if out_of_turn:
        record.out_of_turn = frozenset(out_of_turn)


def _shape(size: Property, reading: Reading) -> Shape:
    sides = _SIZE.fullmatch(_plain(size.value))
    if sides is None:
        raise _unreadable(size, reading)
    try:
        return board_shape(
            (int(sides[2]), int(sides[1])) if sides[2] else int(sides[1])
        )
    except GomokuError as error:
        raise reading.error(size.line, str(error)) from None


def _point(letters: str, source: Property, reading: Reading) -> Point:
    point = _POINTS.get(letters) or _POINTS.get(_plain(letters))
    if point is None:
        cause = _(
            "{text} is not a point. SGF writes a point as two letters, such as B[hh]."
        )
        raise reading.error(source.line, cause.format(text=_shown(source)))
    return point


def _unreadable(source: Property, reading: Reading) -> GomokuError:
    return reading.error(
        source.line, _("Cannot read {text}.").format(text=_shown(source))
    )


def _shown(source: Property) -> str:
    return quoted(f"{source.name}[{source.value}]")


def _plain(text: str) -> str:
    return "".join(normalize("NFKC", text).lower().split())


def _setup_text(record: Record) -> str:
    text = ""
    for name, color in (("AB", BLACK), ("AW", WHITE)):
        if points := points_of(record.setup, color):
            text += name + "".join(f"[{_LETTERS[point]}]" for point in points)
    return text


def _escaped(text: str) -> str:
    escaped: bytes = sgf_grammar.escape_text(text.encode())
    return escaped.decode()


FORMAT = Format(
    N_("Game (SGF)"),
    is_sgf,
    read_sgf,
    write=lambda records: "\n".join(map(write_sgf, records)),
    encoding="utf-8-sig",  # the byte order mark keeps names from being misread
)
