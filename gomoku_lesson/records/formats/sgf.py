"""SGF: what its properties mean for a game of five in a row."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

from sgfmill import sgf_grammar

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import (
    BLACK,
    EMPTY,
    WHITE,
    Point,
    Shape,
    board_shape,
    points_of,
)
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.file_format import (
    UNWRITABLE,
    Format,
    Reading,
    follow_turns,
    plain,
    quoted,
    rule_named,
)
from gomoku_lesson.records.formats.sgf_syntax import (
    GAME_START,
    MainLine,
    Property,
    main_lines,
)
from gomoku_lesson.records.record import Record

MOVE_COLORS = {"B": BLACK, "W": WHITE}
SETUP_COLORS = {"AB": BLACK, "AW": WHITE, "AE": EMPTY}
QUEST_OPENING = ("QPR", "QSLB", "QSLW")  # Gomoku Quest lists its opening moves in these
OLD_PASS = (19, 19)  # "tt" is a pass on boards that have no such point
MOVES_PER_LINE = 12
# The standard's properties about a game as a whole: its event, date, place and so on.
DETAILS = re.compile("AN|BR|BT|CP|DT|EV|GC|GN|ON|OT|PC|RO|SO|TM|US|WR|WT")
# Our own property, which other programs skip: LESSON[version][key:value][key:value]
EXTRAS, EXTRAS_VERSION = "LESSON", "1"

_POINTS = {
    col_letter + row_letter: (row, col)
    for (col, col_letter), (row, row_letter) in product(
        enumerate(ascii_lowercase), repeat=2
    )
}
_LETTERS = {point: letters for letters, point in _POINTS.items()}
_DAMAGED = re.compile(r"[BW]\[[a-z]{2}\]|\A\s*+\(\s*+;")
_GO_RULES = re.compile(
    "japanese|chinese|korean|aga|goe|ing|nz|newzealand|tromp.*|jp|cn"
)
_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[:x×*]\s*([0-9]{1,4}))?")


def is_sgf(text: str) -> bool:
    """Damaged SGF counts too, so that the reader can say what is wrong with it."""
    return bool(GAME_START.search(text) or _DAMAGED.search(text))


def read_sgf(text: str, reading: Reading) -> Iterator[Record]:
    for main_line in main_lines(text, reading):
        with reading.one_game():
            yield _record(main_line, reading)


def write_sgf(record: Record) -> str:
    rows, cols = record.size
    size = str(rows) if rows == cols else f"{cols}:{rows}"
    root = f"(;FF[4]GM[4]CA[UTF-8]AP[gomoku-lesson:1]SZ[{size}]RU[{record.rule}]"
    if record.connect != 5:
        root += f"CONNECT[{record.connect}]"  # our own property; other programs skip it
    texts = {"PB": record.black, "PW": record.white, "RE": record.claimed_result}
    details = "".join(
        _property(name, text) for name, text in (texts | record.details).items() if text
    )
    comment = _property("C", record.comment) if record.comment else ""
    extras = [f"{key}:{value}" for key, value in record.extras.items()]
    if extras or record.overruled:
        extras = [_property(EXTRAS, EXTRAS_VERSION, *extras)]
    first = "B" if record.first_to_move == BLACK else "W"
    setup = _setup_text(record) + (
        f"PL[{first}]" if record.setup or first == "W" else ""
    )
    turns = "BW" if first == "B" else "WB"
    nodes = [
        f";{turns[index % 2]}[{_LETTERS[move] if move else ''}]"
        + _about_move(record, index + 1)
        for index, move in enumerate(record.moves)
    ]
    moves = (
        "".join(nodes[i : i + MOVES_PER_LINE])
        for i in range(0, len(nodes), MOVES_PER_LINE)
    )
    return (
        "\n".join(filter(None, [root, details, comment, *extras, setup, *moves]))
        + ")\n"
    )


def _about_move(record: Record, number: int) -> str:
    text = ""
    if number in record.overruled:
        text += f"REFEREE[{'win' if record.overruled[number] else 'none'}]"
    if number in record.move_comments:
        text += _property("C", record.move_comments[number])
    return text


def _record(main_line: MainLine, reading: Reading) -> Record:
    line, properties, damage, has_variations = main_line
    record = Record((0, 0), [], has_variations=has_variations)
    about: dict[str, Property] = {}  # the first of each other property
    colors: list[int | None] = []  # who the file says made each move
    for each in _without_damaged_moves(properties, damage):
        if each.name in MOVE_COLORS:
            record.moves.append(_POINTS.get(each.value))
            colors.append(MOVE_COLORS[each.name])
        elif each.name in QUEST_OPENING:
            points = [
                _point(text, each, reading) for text in each.value.split(",") if text
            ]
            record.moves += points
            colors += [None] * len(points)
        elif each.name in SETUP_COLORS:
            _set_up(record, each, reading)
        elif record.moves and each.name == "C":
            record.move_comments[len(record.moves)] = _text(each)
        elif each.name == "REFEREE":
            record.overruled[len(record.moves)] = each.value == "win"
        elif not (record.moves and each.name == "PL"):
            about.setdefault(each.name, each)
    _describe(record, about, reading)
    _read_extras(record, [each for each in properties if each.name == EXTRAS], reading)
    _fit_board(record, about.get("SZ"), line, reading)
    follow_turns(record, colors)
    _check_the_game(record, about, line, reading)
    reading.check(record, line)
    reading.report_damage(record, damage)
    if record.edited_before == len(record.moves):
        reading.note(
            line, _("Stones added or removed after the last move are left out.")
        )
    return record


def _without_damaged_moves(
    properties: list[Property], damage: list[tuple[int, str]]
) -> Iterator[Property]:
    """A move that cannot be read goes into `damage`, and its comment goes with it."""
    is_damaged = False
    for each in properties:
        if each.name in MOVE_COLORS:
            letters = each.value if each.value in _POINTS else _plain(each.value)
            is_damaged = letters not in _POINTS and letters not in ("", "pass")
            if is_damaged:
                damage.append((each.line, _not_a_point(each)))
            else:
                yield Property(each.name, letters, each.line)
        elif not (is_damaged and each.name in ("C", "REFEREE")):
            yield each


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
        return _text(about.get(name))

    record.details = {n: text(n) for n in about if DETAILS.fullmatch(n) and text(n)}
    record.black, record.white, record.comment = text("PB"), text("PW"), text("C")
    record.claimed_result = text("RE") or None
    record.rule = rule_named(text("RU")) or record.rule
    if _plain(text("PL")) in ("w", "2"):
        record.first_to_move = WHITE
    if connect := about.get("CONNECT"):
        if not re.fullmatch("[0-9]{1,4}", _plain(connect.value)):
            raise _unreadable(connect, reading)
        record.connect = int(_plain(connect.value))


def _read_extras(record: Record, values: list[Property], reading: Reading) -> None:
    if values and values[0].value != EXTRAS_VERSION:
        remark = _(
            "A newer version saved this game. Its moves can be read, but not who was "
            "playing."
        )
        reading.note(values[0].line, remark)
        return
    record.extras = dict(_text(each).partition(":")[::2] for each in values[1:])


def _check_the_game(
    record: Record, about: dict[str, Property], line: int, reading: Reading
) -> None:
    """Refuse a game of Go, or warn of one. Go's editors mark Gomoku GM[1] too."""
    game, rule, komi, handicap = (
        _plain(_text(about.get(name))) for name in ("GM", "RU", "KM", "HA")
    )
    if game not in ("", "1") or rule_named(_text(about.get("RU"))):
        return
    signs = {
        "KM": re.search("[1-9]", komi),
        "HA": re.search("[2-9]", handicap),
        "RU": _GO_RULES.fullmatch(rule),
    }
    found = " ".join(_shown(about[name]) for name in signs if signs[name])
    if signs["RU"] and record.size != (15, 15):
        cause = _(
            "This is a game of Go, not Gomoku: it has {signs}. "
            "If it really is Gomoku, write GM[4] in the file."
        )
        raise reading.error(line, cause.format(signs=found))
    if found:
        remark = _("This may be a game of Go: it has {signs}. It was read as Gomoku.")
        reading.note(line, remark.format(signs=found))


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
        raise reading.error(source.line, _not_a_point(source))
    return point


def _not_a_point(source: Property) -> str:
    cause = _(
        "{text} is not a point. SGF writes a point as two letters, such as B[hh]."
    )
    return cause.format(text=_shown(source))


def _unreadable(source: Property, reading: Reading) -> GomokuError:
    return reading.error(
        source.line, _("Cannot read {text}.").format(text=_shown(source))
    )


def _shown(source: Property) -> str:
    return quoted(f"{source.name}[{source.value}]")


def _plain(text: str) -> str:
    return "".join(plain(text).lower().split())


def _setup_text(record: Record) -> str:
    text = ""
    for name, color in (("AB", BLACK), ("AW", WHITE)):
        if points := points_of(record.setup, color):
            text += name + "".join(f"[{_LETTERS[point]}]" for point in points)
    return text


def _property(name: str, *values: str) -> str:
    texts = (UNWRITABLE.sub(" ", value).encode() for value in values)
    return name + "".join(f"[{sgf_grammar.escape_text(t).decode()}]" for t in texts)


def _text(source: Property | None) -> str:
    """Only comments, and our own values, keep their line breaks."""
    if source is None:
        return ""
    keeps_lines = source.name in ("C", "GC", EXTRAS)
    unescape = sgf_grammar.text_value if keeps_lines else sgf_grammar.simpletext_value
    return str(unescape(source.value.encode()).decode().strip())


FORMAT = Format(
    N_("Game (SGF)"),
    is_sgf,
    read_sgf,
    write=lambda records: "\n".join(map(write_sgf, records)),
    encoding="utf-8-sig",  # the byte order mark keeps names from being misread
)
