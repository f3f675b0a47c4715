"""Plain move lists such as "h8 i9 j10". The hard part is where one game ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from string import ascii_lowercase

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import (
    BLACK,
    DIRECTIONS,
    LARGEST_SIDE,
    WHITE,
    color_name,
    point_name,
)
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.file_format import Format, Reading, not_a_move, out_of_step
from gomoku_lesson.records.formats.move_list_settings import Settings
from gomoku_lesson.records.formats.move_list_syntax import (
    SHORT,
    MoveLine,
    TypedPoint,
    color_named,
    holds_several_moves,
    maybe_a_label,
    scan_lines,
)
from gomoku_lesson.records.record import Record

PROSE = 300  # characters
# Two games that open at G1 and G2, or R1 and R2, are more likely numbered.
_UNMARKED_LABELS: dict[tuple[TypedPoint | None, ...], str] = {
    (TypedPoint(col, 1), TypedPoint(col, 2)): label
    for col, label in [(6, "g2"), (17, "r2")]
}
# These hold moves too, but this reader would get them wrong.
_OTHER_FORMATS = {
    "RIF XML": re.compile(r"<move>"),
    "Yixin .sav": re.compile(
        r"\A(?:[0-9]{1,3} *\n){3}[0-9]{1,2} [0-9]{1,2} *$", re.MULTILINE
    ),
    "Piskvork .rec": re.compile(
        r"\A(?:.*+\n){2}[0-9]{1,2},[0-9]{1,2},[0-9]++$", re.MULTILINE
    ),
}


@dataclass
class _Block:
    """Lines of moves that stand together."""

    settings: Settings
    lines: list[MoveLine] = field(default_factory=list)


def read_move_list(text: str, reading: Reading) -> Iterator[Record]:
    for name, sign in _OTHER_FORMATS.items():
        if sign.search(text):
            raise reading.unsupported(name)
    if len(text) > PROSE and not holds_several_moves(text):
        return  # an "x1" in a page of other text is a coincidence
    openings: list[TypedPoint | None] = []
    for block in _blocks(scan_lines(text, reading)):
        for lines in _games_in(block, reading):
            if len(openings) < 2:
                openings.append(lines[0].moves[0])
                if label := _UNMARKED_LABELS.get(tuple(openings)):
                    reading.note(lines[0].number, maybe_a_label(label))
            yield _record(lines, block.settings, reading)


def write_move_lists(records: list[Record]) -> str:
    """A game a line. Settings come first only where the moves would be misread."""
    paragraphs: list[str] = []
    in_force = _settings_line(Record((15, 15), []))
    for record in records:
        moves = " ".join(
            point_name(move, record.size) if move else "pass" for move in record.moves
        )
        settings = _settings_line(record)
        if settings != in_force or (paragraphs and len(record.moves) <= SHORT):
            moves, in_force = f"{settings}\n{moves}", settings
        paragraphs.append(moves + "\n")
    return "\n".join(paragraphs)


def _settings_line(record: Record) -> str:
    rows, cols = record.size
    return f"size={rows}x{cols} connect={record.connect} rule={record.rule}"


def _blocks(items: Iterator[MoveLine | Settings]) -> Iterator[_Block]:
    block = _Block(Settings())
    seen: set[TypedPoint | None] = set()
    for item in items:
        if isinstance(item, Settings) or _starts_a_game(item, block.lines, seen):
            if block.lines:
                yield block
            block, seen = (
                _Block(item if isinstance(item, Settings) else block.settings),
                set(),
            )
        if isinstance(item, MoveLine):
            block.lines.append(item)
            seen.update(filter(None, item.moves))
    if block.lines:
        yield block


def _starts_a_game(
    line: MoveLine, before: list[MoveLine], seen: set[TypedPoint | None]
) -> bool:
    if not before:
        return False
    if line.has_title or (_first_number(line) == 1 and not _is_whites(line)):
        return True
    if not line.after_gap:
        return False
    if _carries_on(before[-1], line):
        return False
    is_double_spaced = max(len(line.moves), len(before[-1].moves)) <= SHORT
    return not (is_double_spaced and seen.isdisjoint(line.moves) and _is_spaced(before))


def _first_number(line: MoveLine) -> int:
    return next(iter(line.numbers.values()), 0)


def _is_whites(line: MoveLine) -> bool:
    return 0 in line.colors and color_named(line.colors[0]) == WHITE


def _is_spaced(lines: list[MoveLine]) -> bool:
    """Has a gap between lines so far meant nothing?"""
    return len(lines) == 1 or lines[1].after_gap


def _carries_on(before: MoveLine, line: MoveLine) -> bool:
    """Do the move numbers run on from one line to the next?"""
    if not (before.numbers and line.numbers):
        return False
    step = _first_number(line) - [*before.numbers.values()][-1]
    if len(before.numbers) == 1 and len(before.moves) > SHORT:
        return step > 1  # with a step of 1, it is the games that are numbered
    return step > 0


def _games_in(block: _Block, reading: Reading) -> list[list[MoveLine]]:
    """Is this one game over several lines, or a game a line?"""
    lines = block.lines
    if all(len(line.moves) <= SHORT for line in lines):
        return [lines]
    if len(lines) == 2 and _is_whites(lines[0]) != _is_whites(lines[1]):
        return [lines]  # all of Black's moves, and all of White's
    if all(_carries_on(before, line) for before, line in pairwise(lines)):
        return [lines]
    if lines[1].numbers or not _could_be_one_game(block):
        return [[line] for line in lines]
    remark = _(
        "Lines {first} to {last} were read as one game. "
        "If they are separate games, put an empty line between them."
    )
    reading.note(
        lines[0].number, remark.format(first=lines[0].number, last=lines[-1].number)
    )
    return [lines]


def _could_be_one_game(block: _Block) -> bool:
    """Do the lines repeat no point, and leave the game unfinished until the last?"""
    *earlier, last = block.lines
    stones = [move for line in block.lines for move in line.moves if move]
    if last.moves[-1] and last.moves != stones[:1]:
        stones.pop()  # the very last move may be an illegal one
    if len(set(stones)) < len(stones):
        return False
    game = Game(
        LARGEST_SIDE, min(max(block.settings.connect, 3), LARGEST_SIDE), "standard"
    )
    for move in (move for line in earlier for move in line.moves):
        if move and move.row in range(1, LARGEST_SIDE + 1):
            game.play((move.row - 1, move.col))
        else:
            game.pass_turn()
        if game.is_over:
            return False
    return True


def _record(lines: list[MoveLine], settings: Settings, reading: Reading) -> Record:
    typed = _in_playing_order(lines, reading)
    _check_numbers(lines, reading)
    sides = (max(move.row, move.col + 1) for move in typed if move)
    size = settings.size or reading.unstated_size(lines[0].number, sides)
    moves = [move and (size[0] - move.row, move.col) for move in typed]
    record = Record(size, moves, settings.connect, settings.rule)
    record.claimed_result = lines[-1].result
    reading.check(record, settings.line or lines[0].number)
    for line in lines[1:]:
        if line.text_before:
            reading.skipped(line.number - 1, line.text_before)
    if _wins_only_without_i(typed, settings.connect):
        remark = _(
            "The last move wins only if the letter I is skipped, as on a Go board. "
            "Here I is a column. If your list skips it, write I for J, J for K, "
            "and so on."
        )
        reading.note(lines[-1].number, remark)
    return record


def _wins_only_without_i(moves: list[TypedPoint | None], connect: int) -> bool:
    last, i = moves[-1], ascii_lowercase.index("i")
    if last is None or any(move.col == i for move in moves if move):
        return False

    def wins(skipped: int) -> bool:
        own = [(m.row, m.col - skipped * (m.col > i)) for m in moves[::-2] if m]
        (row, col), stones = own[0], set(own)
        for down, right in DIRECTIONS.values():
            reach = range(1 - connect, connect)
            line = bytes((row + n * down, col + n * right) in stones for n in reach)
            if bytes([True] * connect) in line:
                return True
        return False

    return wins(skipped=1) and not wins(skipped=0)


def _placed(lines: list[MoveLine]) -> Iterator[tuple[int, MoveLine]]:
    """Each line, with how many moves of the game come before it."""
    return zip(
        accumulate((len(each.moves) for each in lines), initial=0), lines, strict=False
    )


def _in_playing_order(
    lines: list[MoveLine], reading: Reading
) -> list[TypedPoint | None]:
    """The moves, if the colours written beside them agree with their turns."""
    moves = [move for line in lines for move in line.moves]
    labels = [
        (start + index, label, line.number)
        for start, line in _placed(lines)
        for index, label in line.colors.items()
    ]
    if len(labels) == 2 and not any(line.numbers for line in lines):
        (start, first, _line), (middle, second, number) = labels
        sides = {
            color_named(first): moves[:middle],
            color_named(second): moves[middle:],
        }
        if start == 0 and middle > 1 and len(sides) == 2:
            return _alternated(sides[BLACK], sides[WHITE], number, reading)
    for index, label, number in labels:
        if label in "bwxo" and labels[0][0] > 0:  # a column that has lost its row
            raise reading.error(number, not_a_move(label))
        if color_named(label) != (BLACK, WHITE)[index % 2]:
            cause = _(
                "Move {number} is marked as {color}'s, out of turn. Black begins, and "
                'the colours alternate. Write "pass" for a turn that was not played.'
            )
            color = color_name(color_named(label))
            raise reading.error(number, cause.format(number=index + 1, color=color))
    return moves


def _alternated(
    black: list[TypedPoint | None],
    white: list[TypedPoint | None],
    line: int,
    reading: Reading,
) -> list[TypedPoint | None]:
    if len(black) - len(white) not in (0, 1):
        cause = _(
            "Black has {black} moves and White {white}, so they cannot alternate."
        )
        raise reading.error(line, cause.format(black=len(black), white=len(white)))
    moves = black + white
    moves[::2], moves[1::2] = black, white
    return moves


def _check_numbers(lines: list[MoveLine], reading: Reading) -> None:
    """Note a move number that fits neither counting moves nor counting pairs."""
    numbers = [
        (start + index, number, line.number)
        for start, line in _placed(lines)
        for index, number in line.numbers.items()
        if index < len(line.moves)
    ]
    if not numbers or numbers[-1][0] == 0:
        return  # a single number in front is the game's
    base = min(numbers[0][1], 1)
    mismatches = [
        [each for each in numbers if each[1] != base + each[0] // step]
        for step in (1, 2)
    ]
    if all(mismatches):
        _index, number, line = max(each[0] for each in mismatches)
        reading.note(line, out_of_step(number))


FORMAT = Format(
    N_("Move list"),
    recognises=lambda text: False,  # it has no sign of its own
    read=read_move_list,
    write=write_move_lists,
    cannot_hold=("setup", "white_first", "no_moves"),
)
