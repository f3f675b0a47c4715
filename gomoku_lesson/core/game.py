"""A game in progress: the board, the moves, and a counter for every line."""

from collections.abc import Callable, Iterable
from threading import RLock
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core import renju
from gomoku_lesson.core.diagram import read_diagram, write_diagram
from gomoku_lesson.core.errors import (
    GameOverError,
    GomokuError,
    NotationError,
    NothingToUndoError,
    OccupiedError,
    RuleError,
)
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import (
    BLACK,
    EMPTY,
    WHITE,
    Point,
    Size,
    board_shape,
    check_color,
    color_name,
    opponent,
    parse_moves,
    point_name,
    points_of,
    to_point,
)
from gomoku_lesson.core.rules import Outcome, check_rule, is_restricted, win_at
from gomoku_lesson.language import _

Moves = str | Iterable[Point | str | None]


class Game:
    """A game of five in a row. Black moves first; a refused move changes nothing."""

    def __init__(
        self, size: Size = 15, connect: int = 5, rule: str = "freestyle"
    ) -> None:
        self.size = rows, cols = board_shape(size)
        self._lines = line_table(size, connect)
        check_rule(rule, connect)
        self.connect = int(connect)
        self.rule = rule
        self.setup: dict[Point, int] = {}  # stones placed before the first move
        self.first_to_move = BLACK
        self.lock = RLock()  # a click can arrive while a cell is playing a move
        self._cells = [[EMPTY] * cols for _row in range(rows)]
        self._counts = {c: [0] * len(self._lines.points) for c in (BLACK, WHITE)}
        self._empty = rows * cols
        self._moves: list[Point | None] = []
        self._to_move = BLACK
        self._outcome: Outcome | None = None
        self._array: NDArray[np.int_] | None = None  # made when .board is asked for
        self._watchers: list[Callable[[], None]] = []

    @classmethod
    def from_moves(
        cls, moves: Moves, size: Size = 15, connect: int = 5, rule: str = "freestyle"
    ) -> Self:
        """The game after these moves: text such as "h8 i9", or a list of points."""
        game = cls(size, connect, rule)
        for number, move in enumerate(_listed(moves, size), start=1):
            try:
                make_move(game, move)
            except GomokuError as error:
                message = _("Move {number}: {error}").format(number=number, error=error)
                raise type(error)(message) from None
        return game

    @classmethod
    def from_stones(
        cls,
        black: Moves,
        white: Moves,
        to_move: int = BLACK,
        size: Size = 15,
        connect: int = 5,
        rule: str = "freestyle",
    ) -> Self:
        """A set-up position. Its stones are not moves, so undo leaves them alone."""
        check_color(to_move)
        game = cls(size, connect, rule)
        game.first_to_move = game._to_move = int(to_move)
        wins = {}
        for color, stones in ((BLACK, black), (WHITE, white)):
            for stone in _listed(stones, size):
                if stone is None:
                    raise NotationError(_("A pass is not a stone."))
                point = game._free_point(stone)
                game.setup[point] = color
                game._put(point, color)
        for point, color in game.setup.items():
            if win := win_at(game._cells, point, color, connect, rule):
                wins[color] = win
        if len(wins) == 2:
            raise RuleError(_("Black and White cannot both have a winning line."))
        game._outcome = wins.get(BLACK) or wins.get(WHITE) or game._draw_if_full()
        return game

    @classmethod
    def from_diagram(
        cls, text: str, connect: int | None = None, rule: str | None = None
    ) -> Self:
        """Read what print(game) writes, or bare rows of X, O and dots."""
        diagram = read_diagram(text)
        stones, settings = diagram.stones, diagram.settings
        last = to_point(settings["last"], diagram.shape) if "last" in settings else None
        game = cls.from_stones(
            [point for point in stones if stones[point] == BLACK and point != last],
            [point for point in stones if stones[point] == WHITE and point != last],
            stones.get(last, diagram.to_move) if last else diagram.to_move,
            diagram.shape,
            int(settings.get("connect", 5)) if connect is None else connect,
            settings.get("rule", "freestyle") if rule is None else rule,
        )
        if last:
            game.play(last)
        return game

    @property
    def board(self) -> NDArray[np.int_]:
        """The position now, as a read-only array: board[row][col]."""
        with self.lock:
            if self._array is None:
                self._array = np.array(self._cells)
                self._array.flags.writeable = False
            return self._array

    @property
    def moves(self) -> list[Point | None]:
        """The points played so far, in order. None is a pass."""
        return list(self._moves)

    @property
    def to_move(self) -> int:
        return self._to_move

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    @property
    def winner(self) -> int | None:
        return self._outcome.winner if self._outcome else None

    @property
    def winning_line(self) -> list[Point] | None:
        line = self._outcome.line if self._outcome else None
        return list(line) if line else None

    def counts(self, color: int) -> list[int]:
        """How many stones this colour has on each line."""
        check_color(color)
        return list(self._counts[color])

    def empty_points(self) -> list[Point]:
        return [(r, c) for r, c in self._lines.through if self._cells[r][c] == EMPTY]

    def why_forbidden(self, point: Point | str) -> str | None:
        """The forbidden shape that the player to move would make there, or None."""
        row, col = to_point(point, self.size)
        if self.is_over or self._cells[row][col] != EMPTY:
            return None
        if not is_restricted(self.rule, self._to_move):
            return None
        return renju.why_forbidden(self._cells, (row, col))

    def forbidden_points(self) -> list[Point]:
        """The points where the player to move would lose by playing (renju only)."""
        if not is_restricted(self.rule, self._to_move):
            return []
        suspects = renju.suspects(self._lines, self._counts[BLACK], self._counts[WHITE])
        return sorted(point for point in suspects if self.why_forbidden(point))

    def play(self, point: Point | str) -> None:
        """Put the next stone on a point: (row, col), or a name such as "h8"."""
        with self.lock:
            if self._outcome:
                raise self._over_error(self._outcome)
            point = self._free_point(point)
            color = self._to_move
            completed_a_line = self._put(point, color)
            self._moves.append(point)
            self._to_move = WHITE if color == BLACK else BLACK
            self._outcome = self._outcome_after(point, color, completed_a_line)
            if self._watchers:
                self._tell_watchers()

    def pass_turn(self) -> None:
        """Play no stone. Two passes in a row are a draw."""
        with self.lock:
            if self._outcome:
                raise self._over_error(self._outcome)
            if self._moves[-1:] == [None]:
                self._outcome = Outcome(None, "passes")
            self._moves.append(None)
            self._to_move = opponent(self._to_move)
            self._tell_watchers()

    def undo(self) -> Point | None:
        """Take back the last move, and return it."""
        with self.lock:
            if not self._moves:
                raise NothingToUndoError(_("There is no move to take back."))
            point = self._moves.pop()
            self._to_move = opponent(self._to_move)
            self._outcome = None
            if point is not None:
                self._lift(point, self._to_move)
            self._tell_watchers()
            return point

    def copy(self) -> "Game":
        """A separate game with the same set-up and moves."""
        return _rebuild(*self.__reduce__()[1])

    def watch(self, callback: Callable[[], None]) -> None:
        """Call back after every move and undo. This is how a board follows a game."""
        self._watchers.append(callback)

    def unwatch(self, callback: Callable[[], None]) -> None:
        self._watchers.remove(callback)

    def __reduce__(self) -> tuple[Any, ...]:
        # copy and pickle rebuild a game from its story, without lock or watchers.
        with self.lock:
            black, white = points_of(self.setup, BLACK), points_of(self.setup, WHITE)
            start = black, white, self.first_to_move, self.size, self.connect, self.rule
            return _rebuild, (start, self.moves)

    def __repr__(self) -> str:
        status = _("{color} to move.").format(color=color_name(self._to_move))
        if self._outcome:
            status = self._outcome.describe()
        if self.connect != 5:
            status += f" connect={self.connect}"
        if self.rule != "freestyle":
            status += f" rule={self.rule}"
        if self._outcome and self._outcome.reason in renju.FORBIDDEN_SHAPES:
            # The stones alone do not show which of them was the forbidden one.
            status += f" last={point_name(self._moves[-1] or (0, 0), self.size)}"
        return f"{write_diagram(self._cells)}\n{status}"

    def _free_point(self, point: Any) -> Point:
        match point:
            case (row, col) if type(row) is type(col) is int and (
                0 <= row < self.size[0] and 0 <= col < self.size[1]
            ):
                pass  # the usual case, which needs no reading
            case _:
                row, col = to_point(point, self.size)
        if self._cells[row][col] != EMPTY:
            message = _("{name} {point} already holds a stone. Choose an empty point.")
            name = point_name((row, col), self.size)
            raise OccupiedError(message.format(name=name, point=(row, col)))
        return row, col

    def _put(self, point: Point, color: int) -> bool:
        """Add a stone to the board and to its lines. Did it complete one?"""
        self._cells[point[0]][point[1]] = color
        self._empty -= 1
        self._array = None
        counts, connect = self._counts[color], self.connect
        completed_a_line = False
        for k in self._lines.through[point]:
            counts[k] = count = counts[k] + 1
            if count == connect:
                completed_a_line = True
        return completed_a_line

    def _lift(self, point: Point, color: int) -> None:
        self._cells[point[0]][point[1]] = EMPTY
        self._empty += 1
        self._array = None
        for k in self._lines.through[point]:
            self._counts[color][k] -= 1

    def _outcome_after(
        self, point: Point, color: int, completed_a_line: bool
    ) -> Outcome | None:
        """Asked after every move. A learner's referee takes this method's place."""
        if not completed_a_line and self._empty and self.rule != "renju":
            return None  # the usual case, which needs no closer look
        if completed_a_line and (
            win := win_at(self._cells, point, color, self.connect, self.rule)
        ):
            return win
        if is_restricted(self.rule, color) and (
            shape := renju.why_forbidden(self._cells, point)
        ):
            return Outcome(WHITE, shape)
        return self._draw_if_full()

    def _draw_if_full(self) -> Outcome | None:
        return None if self._empty else Outcome(None, "full")

    def _tell_watchers(self) -> None:
        for callback in list(self._watchers):
            callback()

    @staticmethod
    def _over_error(outcome: Outcome) -> GameOverError:
        message = _("The game is over. {outcome} Undo a move or start a new game.")
        return GameOverError(message.format(outcome=outcome.describe()))


def make_move(game: Game, move: Point | str | None) -> None:
    """Play an entry of a list of moves, in which None is a pass."""
    if move is None:
        game.pass_turn()
    else:
        game.play(move)


def _listed(moves: Moves, size: Size) -> Iterable[Point | str | None]:
    return parse_moves(moves, size) if isinstance(moves, str) else moves


def _rebuild(start: tuple[Any, ...], moves: list[Point | None]) -> Game:
    game = Game.from_stones(*start)
    for move in moves:
        make_move(game, move)
    return game
