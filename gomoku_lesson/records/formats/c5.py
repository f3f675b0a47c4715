"""C5, the records of China's computer games competition.

{[C5][first team][second team][先手胜][date and place][event];B(J,10)MARK[1];W(L,10)}
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import (
    LineCounter,
    Reading,
    ReadOnlyFormat,
    follow_turns,
    plain,
    quoted,
)
from gomoku_lesson.records.record import Record

RESULTS = {"先手胜": "B+", "后手胜": "W+", "平局": "0", "和棋": "0"}

_START = re.compile(r"[{｛]\s*+[\[［]\s*+[cｃ][5５]\s*+[\]］]", re.IGNORECASE)
_FIELD = re.compile(r"[\s;；]*+(?:[\[［]([^\]］\n]*+)[\]］]|(平局|和棋))")
_CLOSING = re.compile(r"[}｝](?![^\[\]{}\n]*+\])")  # not one in a team's name
_PIECE = re.compile(r"[^\s;；][^;；\n]*+")
_MOVE = re.compile(r"([bw])\(([a-z]),?([0-9]{1,2})\)(?:mark\[[^\[\]]*+\])?")
_STRAY = re.compile(r"[BW]\([A-Z],[0-9]{1,2}\)", re.IGNORECASE)


def read_c5(text: str, reading: Reading) -> Iterator[Record]:
    lines = LineCounter(text)
    starts = (start.end() for start in _START.finditer(text))
    for start, end in pairwise(chain([0], starts, [len(text)])):
        closing = _CLOSING.search(text, start, end) if start else None
        if closing:
            with reading.one_game():
                yield _record(text, start, closing.start(), lines, reading)
        elif start:
            reading.leave_out(reading.cut_off(lines.at(start)))
            continue
        if stray := _STRAY.search(text, closing.end() if closing else 0, end):
            reading.outside(lines.at(stray.start()), stray[0])


def _record(
    text: str, position: int, end: int, lines: LineCounter, reading: Reading
) -> Record:
    first_line, fields = lines.at(position), []
    while field := _FIELD.match(text, position, end):
        fields.append((field[1] or field[2] or "").strip())
        position = field.end()
    black, white, result, when, event = [*fields, "", "", "", "", ""][:5]
    record = Record(reading.size or (15, 15), [], black=black, white=white)
    record.claimed_result = RESULTS.get(result, result) or None
    record.details = {
        key: value for key, value in (("DT", when), ("EV", event)) if value
    }
    colors, damage = [], []
    for piece in _PIECE.finditer(text, position, end):
        written = "".join(plain(piece[0]).lower().split())
        for color, column, row in _MOVE.findall(written):
            record.moves.append((record.size[0] - int(row), ord(column) - ord("a")))
            colors.append(BLACK if color == "b" else WHITE)
        if rest := _MOVE.sub("", written):
            cause = _("{text} is not a move. C5 writes a move like B(H,8).")
            damage.append(
                (lines.at(piece.start()), cause.format(text=quoted(rest.upper())))
            )
    follow_turns(record, colors)
    reading.check(record, first_line)
    reading.report_damage(record, damage)
    return record


FORMAT = ReadOnlyFormat(lambda text: bool(_START.search(text)), read_c5)
