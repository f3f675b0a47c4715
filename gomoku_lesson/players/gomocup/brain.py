"""`pbrain-gomoku-lesson`: the searcher, playing for any Gomocup manager."""

import io
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import (
    BLACK,
    LARGEST_SIDE,
    SMALLEST_SIDE,
    WHITE,
    Point,
    Shape,
    points_of,
)
from gomoku_lesson.core.rules import RULES
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.protocol import (
    OPPONENTS,
    OWN,
    numbers_in,
    point_text,
)
from gomoku_lesson.players.search.searcher import Searcher

DEFAULT_TURN_MS = 1000
MOVES_TO_COME = 20  # a move may take this share of the time left on the clock
SAFETY_SECONDS = 0.03  # for the answer to reach the manager
SHORTEST_SECONDS = 0.005


class Brain:
    """Turns a manager's lines into answers. It knows nothing of pipes."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = (line.strip() for line in lines if line.strip())
        self._size: Shape | None = None
        self._stones: dict[Point, int] = {}  # OWN or OPPONENTS, in playing order
        self._info: dict[str, str] = {}
        self._commands: dict[str, Callable[[str], str]] = {
            "ABOUT": self._about,
            "START": lambda text: self._start(text, sides=1),
            "RECTSTART": lambda text: self._start(text, sides=2),
            "RESTART": self._restart,
            "BEGIN": lambda _text: self._move(self._stones),
            "TURN": lambda text: self._move(self._plus(self._stones, text, OPPONENTS)),
            "BOARD": self._board,
            "TAKEBACK": self._take_back,
            "PLAY": self._play,
            "SWAP2BOARD": self._swap2,
        }

    def answers(self) -> Iterator[str]:
        for line in self._lines:
            word, text = _first_word(line)
            command = word.upper()
            if command == "END":
                return
            if command == "INFO":
                key, value = _first_word(text)
                self._info[key.lower()] = value
            elif command not in self._commands:
                yield "UNKNOWN " + word[:80]
            else:
                try:
                    yield self._commands[command](text)
                except GomokuError as error:
                    yield f"ERROR {error}"

    def _about(self, _text: str) -> str:
        return f'name="gomoku-lesson", version="{version("gomoku-lesson")}"'

    def _start(self, text: str, sides: int) -> str:
        numbers = _numbers(text, sides)
        cols, rows = numbers[0], numbers[-1]
        if min(numbers) < SMALLEST_SIDE or max(numbers) > LARGEST_SIDE:
            message = _("Size {size} is not supported. Each side must be 3 to 26.")
            raise GomokuError(message.format(size=text[:80]))
        self._size = rows, cols
        self._stones = {}
        # The searcher's first move builds its tables. Turn time does not cover START.
        Searcher(nodes=1)(Game.from_moves([(rows // 2, cols // 2)], self._size))
        return "OK"

    def _restart(self, _text: str) -> str:
        self._shape()
        self._stones = {}
        return "OK"

    def _board(self, _text: str) -> str:
        stones: dict[Point, int] = {}
        for line in self._lines_until_done():
            owner = _numbers(line, 3)[-1]
            if owner not in (OWN, OPPONENTS):
                raise GomokuError(
                    _("A stone's field must be 1 or 2: {line}").format(line=line)
                )
            stones = self._plus(stones, line.rpartition(",")[0], owner)
        return self._move(stones)

    def _take_back(self, text: str) -> str:
        col, row = _numbers(text, 2)
        if self._stones.pop((row, col), None) is None:
            raise GomokuError(_("There is no stone on {point}.").format(point=text))
        return "OK"

    def _play(self, text: str) -> str:
        self._stones = self._plus(self._stones, text, OWN)
        return point_text(next(reversed(self._stones)))

    def _swap2(self, _text: str) -> str:
        """Offer three quiet stones, or take White. It never chooses to swap."""
        lines = self._lines_until_done()
        if not lines:
            rows, cols = self._shape()
            offer = {(0, 0): OWN, (rows // 2, cols // 2): OPPONENTS, (1, 2): OWN}
            self._stones = offer
            return " ".join(map(point_text, offer))
        stones: dict[Point, int] = {}
        for number, line in enumerate(lines):
            stones = self._plus(stones, line, OWN if number % 2 else OPPONENTS)
        return self._move(stones)

    def _move(self, stones: dict[Point, int]) -> str:
        began = time.monotonic()
        game = self._game(stones)
        seconds = self._seconds() - (time.monotonic() - began)
        point = Searcher(seconds=max(seconds, SHORTEST_SECONDS))(game)
        self._stones = {**stones, point: OWN}  # last, so that an ERROR changes nothing
        return point_text(point)

    def _game(self, stones: dict[Point, int]) -> Game:
        own, theirs = points_of(stones, OWN), points_of(stones, OPPONENTS)
        # Colour matters only in renju, where the stones come in playing order.
        if next(iter(stones.values()), OWN) == OWN:
            return Game.from_stones(
                own, theirs, BLACK, self._shape(), rule=self._rule()
            )
        return Game.from_stones(theirs, own, WHITE, self._shape(), rule=self._rule())

    def _rule(self) -> str:
        number = self._setting("rule", 0)
        names = {n: rule for rule in RULES.values() for n in rule.gomocup_numbers}
        if number not in names:
            message = _("Rule {number} is not supported. Use 0, 1 or 4.")
            raise GomokuError(message.format(number=number))
        return names[number]

    def _seconds(self) -> float:
        milliseconds: float = self._setting("timeout_turn", DEFAULT_TURN_MS)
        match_time = self._setting("timeout_match", -1)
        if match_time > 0 or (match_time < 0 and "time_left" in self._info):
            milliseconds = min(
                milliseconds, self._setting("time_left", match_time) / MOVES_TO_COME
            )
        return milliseconds / 1000 - SAFETY_SECONDS

    def _setting(self, key: str, default: int) -> int:
        return _numbers(self._info[key], 1)[0] if key in self._info else default

    def _shape(self) -> Shape:
        if self._size is None:
            raise GomokuError(_("Send START first."))
        return self._size

    def _plus(
        self, stones: dict[Point, int], text: str, owner: int
    ) -> dict[Point, int]:
        """A copy of the stones, with one more."""
        rows, cols = self._shape()
        col, row = _numbers(text, 2)
        if not (0 <= row < rows and 0 <= col < cols) or (row, col) in stones:
            raise GomokuError(_("{point} is not an empty point.").format(point=text))
        return {**stones, (row, col): owner}

    def _lines_until_done(self) -> list[str]:
        """Read the whole block first, or after an error its tail would be commands."""
        lines: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                return lines
            if line.upper() == "END":
                self._lines.close()
            lines.append(line)
        raise GomokuError(_("The list of stones did not end with DONE."))


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_padding = [*text.split(maxsplit=1), "", ""]
    return word, rest


def _numbers(text: str, count: int) -> list[int]:
    numbers = numbers_in(text, count)
    if numbers is None:
        raise GomokuError(
            _("Cannot read the numbers in {text!r}.").format(text=text[:80])
        )
    return numbers


def main() -> None:
    # A manager may send a folder's name in any code page, and end lines in any way.
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    with suppress(KeyboardInterrupt, BrokenPipeError):
        for answer in Brain(lines).answers():
            sys.stdout.buffer.write(answer.encode() + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
