"""Sort the lines of a text file into moves, settings and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from gomoku_lesson.core.points import Shape
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import Reading, plain, quoted, rule_named

_TOKEN = re.compile(
    r"""(?P<moves>(?:[a-z][0-9]{1,2}+)++)(?![a-z0-9_])
      | (?P<pass>pass(?![a-z0-9])|(?<!-)--(?![->])|停一手|虚手)
      | (?P<result>(?:1-0|0-1|1/2-1/2|[bw]\+[a-z0-9.]*+)(?![a-z0-9]))
      | (?P<number>[0-9]{1,4}+)(?:\s*+[.):、]++|(?=\s*+[a-z][0-9]|\s++pass|\s*+[黑白]))
      | (?:black|white|[bw](?=\s*:))(?![a-z0-9])|[黑白][方棋子]?|第[0-9]++手
      | [\s,;:.、。|/"'“”\[\]→]++|-++>?
      | (?P<word>[a-z0-9_]++|[^\W_a-z0-9]++|.)""",
    re.VERBOSE,
)
_MOVE = re.compile(r"[a-z][0-9]++")
_ANY_MOVE = re.compile(r"(?<![a-z0-9])(?:[a-z][0-9]{1,2}+)++(?![a-z0-9])")
_REMARK = re.compile(r"\([^()]*+\)|\{[^{}]*+\}")
_TYPO = re.compile(r"[a-z]{2}[0-9]{1,2}|[a-z][0-9]{3,}|[a-z]?[0-9]{1,2}[a-z]|[a-z]")
_NUMBERED_COLOR = re.compile(r"[\d\s.)、]*+(black|white|[bw]|[黑白].?)\s*")
_SETTING = re.compile(r"\b(size|connect|rule)\s*+[=:]\s*+([^\s,;]++)")
_SIZE = re.compile(r"([0-9]{1,4})(?:[x×]([0-9]{1,4}))?")


class TypedPoint(NamedTuple):
    """A point as people write it, with rows counted from 1 at the bottom."""

    col: int
    row: int


@dataclass(slots=True)
class MoveLine:
    number: int
    moves: list[TypedPoint | None] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # the move numbers written on it
    result: str | None = None
    after_gap: bool = False  # an empty line or prose came before it
    text_before: str = ""  # that prose, quoted


@dataclass(frozen=True)
class Settings:
    """A line such as `size=20 rule=renju`. It holds for the games below it."""

    size: Shape | None = None
    connect: int = 5
    rule: str = "freestyle"
    line: int = 0


def scan_lines(text: str, reading: Reading) -> Iterator[MoveLine | Settings]:
    settings = Settings()
    after_gap, prose = False, ""
    for number, written in enumerate(text.split("\n"), start=1):
        line = plain(written).lower().partition("#")[0].strip()
        if _SETTING.search(line):
            changed = _read_settings(line, number, settings, reading)
            if changed is not settings:
                yield (settings := changed)
                line = _SETTING.sub("", line)
        if moves := _read_moves(line, number, reading):
            moves.after_gap, moves.text_before = after_gap, prose
            yield moves
            after_gap, prose = False, ""
        elif line or "#" not in written:
            after_gap = True
            prose = prose or (quoted(written.strip()) if line else "")


def holds_several_moves(text: str) -> bool:
    runs = islice(_ANY_MOVE.finditer(plain(text).lower()), 3)
    return sum(len(_MOVE.findall(run[0])) for run in runs) >= 3


def _read_settings(
    line: str, number: int, settings: Settings, reading: Reading
) -> Settings:
    for setting in _SETTING.finditer(line):
        key, value = setting.groups()
        if key == "size" and (sides := _SIZE.fullmatch(value)):
            size = int(sides[1]), int(sides[2] or sides[1])
            settings = replace(settings, size=size, line=number)
        elif key == "connect" and re.fullmatch("[0-9]{1,4}", value):
            settings = replace(settings, connect=int(value), line=number)
        elif key == "rule" and (rule := rule_named(value)):
            settings = replace(settings, rule=rule, line=number)
        else:
            reading.note(
                number, _("Cannot read {text}.").format(text=quoted(setting[0]))
            )
    return settings


def _read_moves(line: str, number: int, reading: Reading) -> MoveLine | None:
    """The line's moves, or None for prose. Whatever could hide a move is reported."""
    found = MoveLine(number)
    words: list[tuple[str, int]] = []  # each with how many moves came before it
    for token in _TOKEN.finditer(_without_remarks(line)):
        match token.lastgroup:
            case "moves":
                names = _MOVE.findall(token[0])
                found.moves += [
                    TypedPoint(ord(name[0]) - ord("a"), int(name[1:])) for name in names
                ]
            case "pass":
                found.moves.append(None)
            case "number":
                found.numbers.append(int(token["number"]))
            case "result":
                found.result = token[0].upper()
            case "word":
                words.append((token[0], len(found.moves)))
    stones = sum(move is not None for move in found.moves)
    if line == "--":
        return None  # a divider, not a pass
    is_prose = len(words) > stones or len(words) == stones == 1
    for word, moves_before in words:
        looks_mistyped = _TYPO.fullmatch(word) and (len(words) == 1 or not is_prose)
        if looks_mistyped or (not is_prose and 0 < moves_before < len(found.moves)):
            cause = _(
                '{text} is not a move. A move is a letter and a number, such as "h8".'
            )
            raise reading.error(number, cause.format(text=quoted(word)))
    if words and stones:
        skipped = line if is_prose else " ".join(word for word, _moves_before in words)
        reading.skipped(number, quoted(skipped))
    return found if found.moves and not is_prose else None


def _without_remarks(line: str) -> str:
    """Drop a "Game 3:" in front and any "(a blunder)", unless they hold a move."""
    label, colon, rest = line.partition(":")
    is_label = any(map(str.isalpha, label)) and not _NUMBERED_COLOR.fullmatch(label)
    if colon and is_label and not _ANY_MOVE.search(label):
        line = rest
    return _REMARK.sub(
        lambda remark: remark[0] if _ANY_MOVE.search(remark[0]) else " ", line
    )
