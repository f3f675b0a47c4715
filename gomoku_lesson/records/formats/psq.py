"""Piskvork's .psq, the format of the Gomocup tournament."""

import re
from collections.abc import Iterator

from gomoku_lesson.core.points import BLACK, WHITE, Point
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.file_format import (
    UNWRITABLE,
    Format,
    Reading,
    plain,
    quoted,
    rule_named,
)
from gomoku_lesson.records.formats.sgf_syntax import GAME_START
from gomoku_lesson.records.record import Record, RecordError

Line = tuple[int, str]  # its number and its text

HEADER = re.compile(
    r"piskvorky[ \t]*+([0-9]{1,4}+)[ \t]*+[x×][ \t]*+([0-9]{1,4}+)", re.IGNORECASE
)
_MOVE = re.compile(
    r"(-?[0-9]{1,4})\s*+[,;\s]\s*+(-?[0-9]{1,4})\s*+(?:[,;\s]?\s*+(?<![0-9])(-?[0-9]+))?[,;\s]*+"
)
_LIKE_A_MOVE = re.compile(r"-?[0-9]*+\s*+,|.{1,4},\s*+[0-9]+\s*+,")
_ERROR_CODE = re.compile(r"(-?[0-9]{1,9})[,;\s]*+")
_JUDGES_LINE = re.compile(r"([012])\s*+,\s*+([^\W\d].*)")
_JUDGES_FILE_NAME = re.compile(
    r"(?:^|[\\/])[0-9]+_[0-9]+_[0-9]+_([012])\.psq$", re.IGNORECASE
)
_FAULTS = {
    7: N_("Piskvork reports an invalid move."),
    15: N_("Piskvork reports a loss on time."),
    16: N_("Piskvork reports that an engine used too much memory."),
}


def is_psq(text: str) -> bool:
    """Has it the header, before anything that looks like SGF?"""
    before_sgf = GAME_START.split(text, 1)[0]
    return any(HEADER.search(plain(line)) for line in before_sgf.split("\n", 100)[:100])


def read_psq(text: str, reading: Reading) -> Iterator[Record]:
    for lines, ends_cleanly in _games(text, reading):
        with reading.one_game():
            yield _record(lines, reading, ends_cleanly)


def write_psq(records: list[Record]) -> str:
    [record] = records
    rows, cols = record.size
    lines = [f"Piskvorky {cols}x{rows}, 0:0, 0"]
    lines += [f"{col + 1},{row + 1},0" for row, col in filter(None, record.moves)]
    if record.black or record.white:
        lines += [_name_line(record.black), _name_line(record.white)]
    lines.append("-1")
    if record.rule != "freestyle":
        # Only the Gomocup judge's last line can name a rule. It gives a result too.
        result = {BLACK: 1, WHITE: 2, None: 0}[record.claimed_winner]
        lines.append(f"{result},{record.rule.capitalize()}")
    return "\r\n".join(lines) + "\r\n"


def _games(text: str, reading: Reading) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each game, and whether the last of them is whole."""
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if HEADER.search(plain(line)):
            if lines:
                yield lines, True
            lines = [(number, line)]
        elif lines and line.strip():
            lines.append((number, line.strip()))
        elif _MOVE.fullmatch(plain(line)) and not reading.first_refusal:
            reading.leave_out(_headless(number, reading))
    yield lines, text.endswith("\n")


def _record(lines: list[Line], reading: Reading, ends_cleanly: bool) -> Record:
    (first_number, header), *body = lines
    cols, rows = map(int, HEADER.findall(plain(header))[0])
    moves: list[Point | None] = []
    for _number, line in body:
        if not (move := _MOVE.fullmatch(plain(line))):
            break
        moves.append((int(move[2]) - 1, int(move[1]) - 1))
    record = Record((rows, cols), moves)
    reading.check(record, first_number)
    if not _read_ending(record, body[len(moves) :], reading):
        cause = _("The closing number, usually -1, is missing. Is the file cut off?")
        if not ends_cleanly:
            raise reading.error(lines[-1][0], cause)
        reading.note(lines[-1][0], cause)
    return record


def _read_ending(record: Record, lines: list[Line], reading: Reading) -> bool:
    """Two names, an error code and the judge's line. Was the code there?"""
    names: list[str] = []
    code = None
    for number, line in lines:
        text = plain(line)
        if code is not None and (judge := _JUDGES_LINE.fullmatch(text)):
            record.rule = rule_named(judge[2]) or record.rule
            record.claimed_result = _claimed_result(judge[1], reading.name)
        elif code is None and (closing := _ERROR_CODE.fullmatch(text)):
            code = int(closing[1])
            if code > 0 and not names:  # a fault comes with names: this is a cut move
                raise _not_a_move(number, line, reading)
            record.comment = _(_FAULTS[code]) if code in _FAULTS else ""
        elif _MOVE.fullmatch(text) and code is not None and code < 0:
            reading.leave_out(_headless(number, reading))
            break
        elif _MOVE.fullmatch(text):
            raise _not_a_move(*lines[0], reading)  # the moves had not ended there
        elif code is None:
            if _LIKE_A_MOVE.match(text):
                raise _not_a_move(number, line, reading)
            names.append(line)
    if len(names) == 2:
        record.black, record.white = ("" if name == "?" else name for name in names)
    elif names and code is not None:
        reading.skipped(lines[0][0], quoted(names[0]))
    return code is not None


def _claimed_result(digit: str, file_name: str) -> str | None:
    """The result. The judge's 1 and 2 are engines, so the file's name must tell."""
    if named := _JUDGES_FILE_NAME.search(file_name):
        return {"0": "0", "1": "B+", "2": "W+"}[named[1]]
    return "0" if digit == "0" else None


def _headless(number: int, reading: Reading) -> RecordError:
    return reading.error(number, _("These moves have no Piskvorky line above them."))


def _not_a_move(number: int, line: str, reading: Reading) -> RecordError:
    cause = _("{text} is not a whole move. A .psq move looks like 8,8,0.")
    return reading.error(number, cause.format(text=quoted(line)))


def _name_line(name: str) -> str:
    """A name that would pass for a move or a closing number is marked as a name."""
    name = " ".join(UNWRITABLE.sub(" ", name).split()) or "?"
    if HEADER.search(plain(name)):
        name = HEADER.sub("Piskvorky", plain(name))
    patterns = (_MOVE, _LIKE_A_MOVE, _ERROR_CODE)
    return (
        f"Player {name}" if any(each.match(plain(name)) for each in patterns) else name
    )


FORMAT = Format(
    N_("Game (PSQ)"),
    is_psq,
    read_psq,
    write_psq,
    ("setup", "white_first", "several", "pass", "connect", "unfinished_rule"),
)
