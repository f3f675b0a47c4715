"""Any program that speaks the Gomocup protocol, as a player."""

import math
import threading
import time
from collections.abc import Mapping
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, Self

from gomoku_lesson.core.errors import GameOverError, GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, Shape
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.process import (
    Command,
    EngineError,
    EngineProcess,
    command_words,
)
from gomoku_lesson.players.gomocup.protocol import (
    CONNECT,
    OPPONENTS,
    OWN,
    RULE_NUMBERS,
    UNLIMITED,
    numbers_in,
    point_text,
)

Stones = list[tuple[Point, int]]  # in playing order, each with OWN or OPPONENTS


class Engine:
    """An outside engine as a player. It starts when it is first asked for a move.

    `info` holds extra INFO lines, such as `{"max_node": 1000}`. The engine has hung
    if it takes `grace` longer than `seconds` to move, or `start_seconds` to start.
    After any fault the process is killed, and the next call starts a new one.
    """

    def __init__(
        self,
        command: Command,
        seconds: float = 1.0,
        info: Mapping[str, object] | None = None,
        *,
        name: str | None = None,
        grace: float = 2.0,
        start_seconds: float = 10.0,
    ) -> None:
        for value in (seconds, grace, start_seconds):
            if not isinstance(value, int | float) or not 0 <= value < math.inf:
                message = _(
                    "An engine's time must be 0 seconds or more, not {value!r}."
                )
                raise GomokuError(message.format(value=value))
        self.command = command_words(command)
        self.seconds, self.grace, self.start_seconds = seconds, grace, start_seconds
        self.info = dict(info or {})
        if not all(f"{key}{value}".isprintable() for key, value in self.info.items()):
            raise GomokuError(_("An engine's info must be text on one line."))
        self.name = name or _program_name(self.command)
        self._lock = threading.RLock()  # a cancelled thought may overlap the next one
        self._process: EngineProcess | None = None
        self._setting: tuple[Shape, str] | None = None
        self._stones: Stones = []  # the position that the engine has in its own memory
        self._about: str | None = None

    def __call__(self, game: Game) -> Point:
        if game.is_over:
            raise GameOverError(_("The game is over, so there is no move to choose."))
        if game.connect != CONNECT:
            raise EngineError(_("A Gomocup engine can only play five in a row."))
        with self._lock:
            try:
                return self._ask_for_move(game)
            except BaseException:
                self._kill()  # or its late answer would be taken for the next move
                raise

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process is not None:
                process.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy gets the settings, and starts a process of its own."""
        return {**vars(self), "_lock": None, "_process": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"Engine({self.name!r}, seconds={self.seconds})"

    def _ask_for_move(self, game: Game) -> Point:
        stones = _stones_of(game)
        question = self._prepare(game, stones)
        limits = {"timeout_turn": round(self.seconds * 1000), "time_left": UNLIMITED}
        self._running.send(*_info_lines(limits | self.info), *question)
        answer = self._read(self.seconds + self.grace)
        suggested = answer.upper().startswith("SUGGEST ")
        point = self._point_in(answer, game, skip=len("SUGGEST ") if suggested else 0)
        if suggested:
            self._running.send(f"PLAY {point_text(point)}")
            point = self._point_in(self._read(self.grace), game)
        self._stones = [*stones, (point, OWN)]
        return point

    def _prepare(self, game: Game, stones: Stones) -> list[str]:
        """Get the engine ready, and give the lines that ask for its move."""
        if self._process is None or self._setting != (game.size, game.rule):
            self._start(game)
        else:
            self._check_silence()
            if stones and stones == [*self._stones, (stones[-1][0], OPPONENTS)]:
                return [f"TURN {point_text(stones[-1][0])}"]
            self._running.send("RESTART")
            if self._read(self.start_seconds, may_refuse=True).upper() != "OK":
                self._start(game)
        board = [f"{point_text(point)},{owner}" for point, owner in stones]
        rule = f"INFO rule {RULE_NUMBERS[game.rule]}"
        return [rule, "BOARD", *board, "DONE"] if stones else [rule, "BEGIN"]

    def _start(self, game: Game) -> None:
        self.close()
        self._process = EngineProcess(self.command, self.name)
        rows, cols = game.size
        self._process.send(
            "ABOUT", f"START {rows}" if rows == cols else f"RECTSTART {cols},{rows}"
        )
        self._about = None
        deadline = time.monotonic() + self.start_seconds
        heard: list[
            str
        ] = []  # a greeting perhaps, then the answer to ABOUT if it gives one
        while True:
            line = self._read_before(deadline, heard)
            if line.upper() == "OK":
                break
            if line.upper().startswith("ERROR") or (
                heard and line.upper().startswith("UNKNOWN")
            ):
                raise self._refusal(line)
            heard.append(line)
        if heard and ("name=" in heard[-1] or heard[-1].upper().startswith("UNKNOWN")):
            self._about = heard[-1]
        self._setting = (game.size, game.rule)
        self._process.note_children()
        self._process.send("INFO timeout_match 0")

    def _check_silence(self) -> None:
        """Make sure that no line is left over from an earlier question.

        An engine answers in order, so such a line comes ahead of its answer to ABOUT.
        """
        if self._about is not None:
            self._running.send("ABOUT")
        elif not self._running.has_spoken():
            return
        line = self._read(self.seconds + self.grace, may_refuse=True)
        if line != self._about:
            message = _("The engine {name} said {line!r} when it had not been asked.")
            raise EngineError(message.format(name=self.name, line=line[:80]))

    def _read_before(self, deadline: float, heard: list[str]) -> str:
        try:
            return self._running.read_line(deadline)
        except TimeoutError:
            message = _(
                "The engine {name} did not answer START with OK in {seconds:g} seconds."
            )
            text = message.format(name=self.name, seconds=self.start_seconds)
            if heard:
                text += " " + _("It said {line!r}.").format(line=heard[-1][:80])
            raise EngineError(text) from None

    def _read(self, seconds: float, may_refuse: bool = False) -> str:
        try:
            line = self._running.read_line(time.monotonic() + seconds)
        except TimeoutError:
            message = _("The engine {name} did not answer within {seconds:g} seconds.")
            raise EngineError(message.format(name=self.name, seconds=seconds)) from None
        if not may_refuse and line.upper().startswith(("ERROR", "UNKNOWN")):
            raise self._refusal(line)
        return line

    def _refusal(self, line: str) -> EngineError:
        message = _("The engine {name} refused to play: {line}")
        return EngineError(message.format(name=self.name, line=line[:200]))

    def _point_in(self, answer: str, game: Game, skip: int = 0) -> Point:
        col, row = numbers_in(answer[skip:], 2) or (-1, -1)
        rows, cols = game.size
        if not (0 <= row < rows and 0 <= col < cols and game.board[row, col] == EMPTY):
            message = _(
                "The engine {name} answered {line!r}, which is not an empty point."
            )
            raise EngineError(message.format(name=self.name, line=answer[:80]))
        return row, col

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()

    @property
    def _running(self) -> EngineProcess:
        assert self._process is not None
        return self._process


def _stones_of(game: Game) -> Stones:
    """Set-up stones go first, in turns, as engines read colours from the order."""
    black, white = (
        [point for point, stone in game.setup.items() if stone == color]
        for color in (BLACK, WHITE)
    )
    points = chain(chain.from_iterable(zip_longest(black, white)), game.moves)
    return [
        (point, OWN if game.board[point] == game.to_move else OPPONENTS)
        for point in points
        if point is not None
    ]


def _info_lines(info: Mapping[str, object]) -> list[str]:
    return [f"INFO {key} {value}" for key, value in info.items()]


def _program_name(words: list[str]) -> str:
    scripts = [word for word in words if word.lower().endswith(".py")]
    return Path((scripts or words)[0]).stem.removeprefix("pbrain-")
