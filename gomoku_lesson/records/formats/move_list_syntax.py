"""Sort the lines of a text file into moves, labels and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import Reading, not_a_move, plain, quoted
from gomoku_lesson.records.formats.move_list_settings import Settings, SettingsReader

_COLOR = r"(?:black|white)(?![a-z0-9])|[黑白][方棋子]?|[●○⚫⚪]"
_TOKEN = re.compile(
    r"""(?P<moves>(?:[a-z][0-9]{1,2}+)++)(?![a-z0-9_])[!?]{0,2}
      | (?P<pass>pass(?![a-z0-9])|(?<!-)--(?![->])|停一手|虚手)
      | (?P<result>(?:1-0|0-1|1/2-1/2|[bw]\+[a-z0-9.]*+)(?![a-z0-9]))
      | (?P<whites_number>[0-9]{1,4}+)\.?\s?\.{3}
      | (?P<number>[0-9]{1,4}+)
        (?:\s*+[.):、]++|(?!x)(?=\s*+[a-z][0-9]|\s++pass|\s*+[黑白]))
      | (?P<color>COLOR|[bwxo]\s*+:|[bwxo](?=[\s\[]++[a-z][0-9]))
      | 第[0-9]++手|[\s,;:.、。|/"'“”\[\]→\u200b\ufe0f]++|-++>?
      | (?P<word>[a-z0-9_]++|[^\W_a-z0-9]++|.)""".replace("COLOR", _COLOR),
    re.VERBOSE,
)
_MOVE = re.compile(r"[a-z][0-9]++")
_ANY_MOVE = re.compile(r"(?<![a-z0-9])(?:[a-z][0-9]{1,2}+)++(?![a-z0-9])")
_REMARK = re.compile(r"\([^()]*+\)|\{[^{}]*+\}")
_TYPO = re.compile(r"[a-z]{2}[0-9]{1,2}|[a-z][0-9]{3,}|[a-z]?[0-9]{1,2}[a-z]|[a-z]")
_NUMBERED_COLOR = re.compile(rf"[\d\s.)、]*+(?:(?:{_COLOR})[\d\s]*+|[bwxo]\s*+)")
_MOVE_THEN_COLOR = re.compile(rf"\b([a-z][0-9]{{1,2}}+)\s*+\(({_COLOR}|[bw])\)")
# "White:", "White to play" or the columns "Black White": who makes the next move.
_COLOR_HEADING = re.compile(
    rf"(?:move|no)?[\W_]*?({_COLOR})(?:[\s:,;|]|{_COLOR}|to play|to move|first|先)*+"
)
_TITLE = re.compile(
    r"\W*+(?:game\s*+#?[0-9]++(?![a-z]|\s*+(?:[×*路]|x\s|by))"
    r"|第[0-9一二三四五六七八九十]++[局盘盤])"
)
# "G1:", "R2)", "[A1]" or "Table B2:" in front of moves. It may be a move itself.
_POINT_AS_LABEL = re.compile(
    r"""\[?(?P<word>(?!black|white|pass|[黑白])[^\W\d]{2,}+\s++)?
        (?P<point>(?P<letter>[a-z])(?P<count>[0-9]{1,2}+))
        \s*+(?P<mark>[:)\]]|[.-](?=\s))""",
    re.VERBOSE,
)
_COUNTED = "gmprbw"  # game, move, player, round, black, white
# a line with no more moves than this is a part of a game: one move, or a pair
SHORT = 2


class TypedPoint(NamedTuple):
    """A point as people write it, with rows counted from 1 at the bottom."""

    col: int
    row: int


@dataclass(slots=True)
class MoveLine:
    number: int
    moves: list[TypedPoint | None] = field(default_factory=list)
    # The move numbers and colours written on it, by how many moves come before each.
    numbers: dict[int, int] = field(default_factory=dict)
    colors: dict[int, str] = field(default_factory=dict)
    result: str | None = None
    after_gap: bool = False  # an empty line or prose came before it
    text_before: str = ""  # that prose, quoted
    has_title: bool = False  # such as "Game 2", on it or above it


def scan_lines(text: str, reading: Reading) -> Iterator[MoveLine | Settings]:
    settings, labels = SettingsReader(reading), _Labels(reading)
    after_gap, has_title, prose, color = False, False, "", ""
    for number, written in enumerate(text.split("\n"), start=1):
        line = plain(written).lower()
        if title := _TITLE.match(line):
            line, has_title = "#" * line.startswith("#") + line[title.end() :], True
        line, changed = settings.take_from(line, number, has_title)
        if changed:
            yield changed
        if moves := _read_moves(labels.without(line, number), number, reading):
            moves.after_gap, moves.text_before = after_gap, prose
            is_game_label = labels.line == number and len(moves.moves) > SHORT
            moves.has_title = has_title or is_game_label
            if color:
                moves.colors.setdefault(0, color)
            yield moves
            settings.follow_moves(number)
            after_gap, has_title, prose, color = False, False, "", ""
        elif heading := _COLOR_HEADING.fullmatch(line):
            color = heading[1]
        elif line or "#" not in written:
            after_gap, color = True, ""
            prose = prose or (quoted(written.strip()) if line else "")
    settings.finish()


def color_named(label: str) -> int:
    return WHITE if label[0] in "wo白○⚪" else BLACK


def holds_several_moves(text: str) -> bool:
    return _count_moves(plain(text).lower(), 3) >= 3


def _count_moves(text: str, enough: int) -> int:
    runs = islice(_ANY_MOVE.finditer(text), enough)
    return sum(len(_MOVE.findall(run[0])) for run in runs)


class _Labels:
    """Tells the label in "G1: h8 i9 j10" from the move in "h8: i9"."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._count = reading, 0
        self.line = 0  # of the latest label

    def without(self, line: str, number: int) -> str:
        label = _POINT_AS_LABEL.match(line)
        if not label:
            return line
        rest = line[label.end() :]
        if re.search(rf"[a-z][0-9]++\s*+{re.escape(label['mark'])}\s*+\S", rest):
            return line  # the mark only separates moves
        has_several = _count_moves(rest, 2) > 1
        counts = label["letter"] in _COUNTED and int(label["count"]) <= self._count + 1
        if label["mark"] in ":)":
            is_label = has_several or counts or bool(label["word"])
        elif has_several:
            is_label = counts
        else:
            return line
        if is_label:
            self._count, self.line = int(label["count"]), number
            return rest
        self._reading.note(number, maybe_a_label(label["point"]))
        return line


def maybe_a_label(point: str) -> str:
    remark = _('{text} was read as a move. If it is a label, write "Game 1:" instead.')
    return remark.format(text=quoted(point))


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
                found.numbers[len(found.moves)] = int(token["number"])
            case "whites_number":
                found.numbers[len(found.moves)] = int(token["whites_number"])
                found.colors[len(found.moves)] = "white"
            case "color":
                found.colors[len(found.moves)] = token[0]
            case "result":
                found.result = token[0].upper()
            case "word":
                words.append((token[0], len(found.moves)))
    if list(found.colors) == list(range(1, len(found.moves) + 1)) and not words:
        # Each colour follows its move: "h8 black i9 white".
        found.colors = {before - 1: color for before, color in found.colors.items()}
    found.colors.pop(len(found.moves), None)  # "White resigned"
    stones = sum(move is not None for move in found.moves)
    if line == "--":
        return None  # a divider, not a pass
    is_prose = len(words) > stones or len(words) == stones == 1
    for word, moves_before in words:
        looks_mistyped = _TYPO.fullmatch(word) and (len(words) == 1 or not is_prose)
        if looks_mistyped or (not is_prose and 0 < moves_before < len(found.moves)):
            raise reading.error(number, not_a_move(word))
    if words and stones:
        skipped = line if is_prose else " ".join(word for word, _moves_before in words)
        reading.skipped(number, quoted(skipped))
    return found if found.moves and not is_prose else None


def _without_remarks(line: str) -> str:
    """Drop a "Game 3:" in front and any "(a blunder)", unless they hold a move."""
    label, colon, rest = line.partition(":")
    is_label = any(map(str.isalpha, label)) and not _NUMBERED_COLOR.fullmatch(label)
    if colon and is_label and not _ANY_MOVE.search(label):
        colors = re.findall(_COLOR, label)  # "Ann (White): h8" says whose move it is
        is_whose = len(colors) == 1 and _count_moves(rest, 2) == 1
        line = f"{colors[0]}: {rest}" if is_whose else rest
    if "(" in line and not line.lstrip().startswith("("):
        line = _MOVE_THEN_COLOR.sub(r"\2: \1", line)
    return _REMARK.sub(
        lambda remark: remark[0] if _ANY_MOVE.search(remark[0]) else " ", line
    )
