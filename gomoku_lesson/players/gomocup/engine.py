"""Any program that speaks the Gomocup protocol, as a player."""

import threading
from collections.abc import Mapping
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, Self

from gomoku_lesson.core.arguments import check_seconds
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, Point, Shape, points_of
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.command import (
    Command,
    EngineError,
    command_words,
)
from gomoku_lesson.players.gomocup.conversation import Conversation
from gomoku_lesson.players.gomocup.protocol import (
    CONNECT,
    OPPONENTS,
    OWN,
    UNLIMITED,
    numbers_in,
    point_text,
)
from gomoku_lesson.players.turn import begin_turn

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
        check_seconds("seconds", seconds)
        check_seconds("grace", grace)
        check_seconds("start_seconds", start_seconds)
        self.command = command_words(command)
        self.seconds, self.grace, self.start_seconds = seconds, grace, start_seconds
        self.info = dict(info or {})
        if not all(f"{key}{value}".isprintable() for key, value in self.info.items()):
            raise GomokuError(_("An engine's info must be text on one line."))
        self.name = name or _program_name(self.command)
        self._lock = threading.RLock()  # a cancelled thought may overlap the next one
        self._conversation: Conversation | None = None
        self._setting: tuple[Shape, str] | None = None
        self._stones: Stones = []  # the position that the engine has in its own memory

    def __call__(self, game: Game) -> Point:
        begin_turn(game)
        if game.connect != CONNECT:
            raise EngineError(_("A Gomocup engine can only play five in a row."))
        if not game.rule.gomocup_numbers:
            message = _("A Gomocup engine cannot play the rule “{rule}”.")
            raise EngineError(message.format(rule=game.rule.label))
        with self._lock:
            try:
                return self._ask_for_move(game)
            except BaseException:
                self._kill()  # or its late answer would be taken for the next move
                raise

    def close(self) -> None:
        with self._lock:
            conversation, self._conversation = self._conversation, None
            if conversation is not None:
                conversation.process.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy gets the settings, and starts a process of its own."""
        return {**vars(self), "_lock": None, "_conversation": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"Engine({self.name!r}, seconds={self.seconds})"

    def _ask_for_move(self, game: Game) -> Point:
        stones = _stones_of(game)
        conversation, question = self._prepare(game, stones)
        limits = {"timeout_turn": round(self.seconds * 1000), "time_left": UNLIMITED}
        info = _info_lines(limits | self.info)
        answer = conversation.ask([*info, *question], self.seconds + self.grace)
        if answer.upper().startswith("SUGGEST "):
            suggestion = self._point_in(answer.partition(" ")[2], game)
            answer = conversation.ask([f"PLAY {point_text(suggestion)}"], self.grace)
        point = self._point_in(answer, game)
        self._stones = [*stones, (point, OWN)]
        return point

    def _prepare(self, game: Game, stones: Stones) -> tuple[Conversation, list[str]]:
        """Get the engine ready, and give the lines that ask for its move."""
        conversation = self._conversation
        if conversation is None or self._setting != (game.size, game.rule):
            conversation = self._start(game)
        else:
            conversation.check_no_stray_line(self.seconds + self.grace)
            if stones and stones == [*self._stones, (stones[-1][0], OPPONENTS)]:
                return conversation, [f"TURN {point_text(stones[-1][0])}"]
            if (
                conversation.ask(["RESTART"], self.start_seconds, optional=True).upper()
                != "OK"
            ):
                conversation = self._start(game)
        info = _info_lines({"rule": game.rule.gomocup_numbers[0], "timeout_match": 0})
        return conversation, info + _position_lines(stones)

    def _start(self, game: Game) -> Conversation:
        self.close()
        self._conversation = Conversation(self.command, self.name)
        self._conversation.start(game.size, self.start_seconds)
        self._setting = (game.size, game.rule)
        return self._conversation

    def _point_in(self, answer: str, game: Game) -> Point:
        col, row = numbers_in(answer, 2) or (-1, -1)
        if (row, col) not in game.empty_points():
            message = _(
                "The engine {name} answered {line!r}, which is not an empty point."
            )
            raise EngineError(message.format(name=self.name, line=answer[:80]))
        return row, col

    def _kill(self) -> None:
        conversation, self._conversation = self._conversation, None
        if conversation is not None:
            conversation.process.kill()


def _stones_of(game: Game) -> Stones:
    """Set-up stones go first, in turns, as engines read colours from the order."""
    black, white = points_of(game.setup, BLACK), points_of(game.setup, WHITE)
    points = chain(chain.from_iterable(zip_longest(black, white)), game.moves)
    return [
        (point, OWN if game.board[point] == game.to_move else OPPONENTS)
        for point in points
        if point is not None
    ]


def _position_lines(stones: Stones) -> list[str]:
    if not stones:
        return ["BEGIN"]
    lines = [f"{point_text(point)},{owner}" for point, owner in stones]
    # Some engines read whose turn it is from the last stone. After a pass or in a
    # set-up position, that may be their own.
    theirs = [i for i, (_point, owner) in enumerate(stones) if owner == OPPONENTS]
    if theirs:
        lines.append(lines.pop(theirs[-1]))
    return ["BOARD", *lines, "DONE"]


def _info_lines(info: Mapping[str, object]) -> list[str]:
    return [f"INFO {key} {value}" for key, value in info.items()]


def _program_name(words: list[str]) -> str:
    scripts = [word for word in words if word.lower().endswith(".py")]
    return Path((scripts or words)[0]).stem.removeprefix("pbrain-")
