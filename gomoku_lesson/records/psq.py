"""Piskvork's .psq, the format of the Gomocup tournament."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from gomoku_lesson.core.points import BLACK, WHITE, Point
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.record import Reading, Record, RecordError, quoted
from gomoku_lesson.records.settings import check_settings, rule_named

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


def read_psq(text: str, reading: Reading) -> Iterator[Record]:
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if HEADER.search(_plain(line)):
            if lines:
                yield _record(lines, reading, ends_cleanly=True)
            lines = [(number, line)]
        elif lines and line.strip():
            lines.append((number, line.strip()))
        elif _MOVE.fullmatch(_plain(line)):
            raise reading.error(number, _("There is a move before the Piskvorky line."))
    yield _record(lines, reading, ends_cleanly=text.endswith("\n"))


def write_psq(record: Record) -> str:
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


def _record(lines: list[Line], reading: Reading, ends_cleanly: bool) -> Record:
    (first_number, header), *body = lines
    cols, rows = map(int, HEADER.findall(_plain(header))[0])
    moves: list[Point | None] = []
    for _number, line in body:
        if not (move := _MOVE.fullmatch(_plain(line))):
            break
        moves.append((int(move[2]) - 1, int(move[1]) - 1))
    record = Record((rows, cols), moves)
    check_settings(record, first_number, reading)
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
        plain = _plain(line)
        if code is not None and (judge := _JUDGES_LINE.fullmatch(plain)):
            record.rule = rule_named(judge[2]) or record.rule
            record.claimed_result = _claimed_result(judge[1], reading.name)
        elif code is None and (closing := _ERROR_CODE.fullmatch(plain)):
            code = int(closing[1])
            if code > 0 and not names:  # a fault comes with names: this is a cut move
                raise _not_a_move(number, line, reading)
            record.comment = _(_FAULTS[code]) if code in _FAULTS else ""
        elif _MOVE.fullmatch(plain):
            raise _not_a_move(*lines[0], reading)  # the moves had not ended there
        elif code is None:
            if _LIKE_A_MOVE.match(plain):
                raise _not_a_move(number, line, reading)
            names.append(line)
    if len(names) == 2:
        record.black, record.white = ("" if name == "?" else name for name in names)
    elif names and code is not None:
        remark = _("{text} is not a move, and was skipped.")
        reading.note(lines[0][0], remark.format(text=quoted(names[0])))
    return code is not None


def _claimed_result(digit: str, file_name: str) -> str | None:
    """The judge's 1 and 2 are engines. Only the file's name gives the colour."""
    if named := _JUDGES_FILE_NAME.search(file_name):
        return {"0": "0", "1": "B+", "2": "W+"}[named[1]]
    return "0" if digit == "0" else None


def _not_a_move(number: int, line: str, reading: Reading) -> RecordError:
    cause = _("{text} is not a whole move. A .psq move looks like 8,8,0.")
    return reading.error(number, cause.format(text=quoted(line)))


def _name_line(name: str) -> str:
    """A name that would pass for a move or a closing number is marked as a name."""
    name = " ".join(name.split()) or "?"
    name = (
        HEADER.sub("Piskvorky", _plain(name)) if HEADER.search(_plain(name)) else name
    )
    patterns = (_MOVE, _LIKE_A_MOVE, _ERROR_CODE)
    return (
        f"Player {name}" if any(each.match(_plain(name)) for each in patterns) else name
    )


def _plain(line: str) -> str:
    return normalize("NFKC", line).strip()
