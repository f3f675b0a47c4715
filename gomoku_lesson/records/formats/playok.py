"""PlayOK's records: tags as in chess's PGN, then numbered pairs of turns.

[Black "ann"] [White "bo"] [Result "1-0"] [GameType "61,15"]
1. h8 i9 2. j10 white 3. -- g7 1-0

In the Swap2 opening a turn may choose a colour, and a "--" beside that choice is
filler. So the tags and the result name the two seats, not the colours that they played.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gomoku_lesson.core.points import BLACK, WHITE, Shape
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import (
    Reading,
    ReadOnlyFormat,
    not_a_move,
    out_of_step,
    plain,
)
from gomoku_lesson.records.record import RESULTS, Record

CHOICES = ("black", "white")
WINNING_SEAT = {"1-0": 0, "0-1": 1, "1/2-1/2": None}

_SIGN = re.compile(
    r"""\[(?:GameType\s++"|Site\s++"(?:PlayOK|kurnik))
      | \b1\.\s++POINT POINT 2\.\s++POINT (?:POINT 3\.\s++POINT)?  # without its tags
        (?:--\s++4\.\s++(?:black|white)|(?:black|white)\s++3\.)
    """.replace("POINT", r"[a-z][0-9]{1,2}\s++"),
    re.VERBOSE | re.IGNORECASE,
)
_TAG = re.compile(r'\[(\w++)\s++"([^"]*+)"\]')
_WORD = re.compile(r"[0-9]{1,4}+\.|\S++")
_POINT = re.compile(r"([a-z])([0-9]{1,2})")
_GOMOKU = re.compile(r"6[01](?:,([0-9]{1,4}))?(?:,.*)?")  # 61 has Swap2; then the size


@dataclass
class _Written:
    """One game as the file has it."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[tuple[int, str]] = field(default_factory=list)  # each with its line


def read_playok(text: str, reading: Reading) -> Iterator[Record]:
    for game in _games(text):
        with reading.one_game():
            yield _record(game, reading)


def _games(text: str) -> Iterator[_Written]:
    """A game ends at its result or the next tags. Prose between games is skipped."""
    game = None
    for number, line in enumerate(text.split("\n"), start=1):
        for name, value in _TAG.findall(line):
            if game and (game.words or name.lower() in game.tags):
                yield game
                game = None
            game = game or _Written(number)
            game.tags[name.lower()] = value.strip()
        words = _WORD.findall(plain(_TAG.sub(" ", line)).lower())
        if (game and game.words) or "1." in words or any(map(_POINT.fullmatch, words)):
            game = game or _Written(number)
            game.words += [(number, word) for word in words]
            if any(word in WINNING_SEAT or word == "*" for word in words):
                yield game
                game = None
    if game:
        yield game


def _record(game: _Written, reading: Reading) -> Record:
    # No tag says so, but on the site six in a row does not win.
    record = Record(_size(game, reading), [], rule="standard")
    turns, result = _turns(game, reading)
    black_seat = 0
    for index, turn in enumerate(turns):
        if turn in CHOICES:
            black_seat = (index + CHOICES.index(turn)) % 2
        elif point := _POINT.fullmatch(turn):
            black_seat = (index + len(record.moves)) % 2
            row, col = record.size[0] - int(point[2]), ord(point[1]) - ord("a")
            record.moves.append((row, col))
        elif not any(near in CHOICES for near in turns[max(index - 1, 0) : index + 2]):
            record.moves.append(None)
    seats = game.tags.get("black", ""), game.tags.get("white", "")
    record.black, record.white = seats[black_seat], seats[1 - black_seat]
    if (claim := result or game.tags.get("result")) in WINNING_SEAT:
        winner = {black_seat: BLACK, 1 - black_seat: WHITE, None: None}
        record.claimed_result = RESULTS[winner[WINNING_SEAT[claim]]]
    if date := game.tags.get("date"):
        record.details["DT"] = date.replace(".", "-")
    reading.check(record, game.line)
    if not result:
        cause = _("The result after the last move is missing. Is the file cut off?")
        line = game.words[-1][0] if game.words else game.line
        if not record.moves:
            raise reading.error(line, cause)
        reading.note(line, cause)
    return record


def _size(game: _Written, reading: Reading) -> Shape:
    """The board's size. This refuses the site's other games, such as Reversi."""
    kind = _GOMOKU.fullmatch(
        game.tags.get("gametype", "" if "site" in game.tags else "61")
    )
    if not kind:
        cause = _("This PlayOK game is not marked as Gomoku, which has {tag}.")
        raise reading.error(game.line, cause.format(tag='[GameType "61,15"]'))
    return (int(kind[1]), int(kind[1])) if kind[1] else reading.size or (15, 15)


def _turns(game: _Written, reading: Reading) -> tuple[list[str], str | None]:
    """The turns and the result. One lost turn would change every colour after it."""
    turns: list[str] = []
    for line, word in game.words:
        if word in WINNING_SEAT or word == "*":
            return turns, word
        if word in (*CHOICES, "--") or _POINT.fullmatch(word):
            turns.append(word)
        elif not re.fullmatch(r"[0-9]+\.", word):
            raise reading.error(line, not_a_move(word))
        elif len(turns) % 2 or word != f"{len(turns) // 2 + 1}.":
            raise reading.error(line, out_of_step(word[:-1]))
    return turns, None


FORMAT = ReadOnlyFormat(lambda text: bool(_SIGN.search(text)), read_playok)
