"""A game in progress: the board, the moves, and a counter for every line."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from inspect import isfunction
from pkgutil import resolve_name
from threading import RLock
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core import renju
from gomoku_lesson.core.counters import Counters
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
from gomoku_lesson.core.rules import Outcome, as_rule
from gomoku_lesson.language import _, brief_repr

Moves = str | Iterable[Point | str | None]
# referee(board, row, col, color): has that stone won? None leaves it to the rule.
Referee = Callable[[list[list[int]], int, int, int], Any]


class Game:
    """A game of five in a row. Black moves first; a refused move changes nothing."""

    def __init__(
        self,
        size: Size = 15,
        connect: int = 5,
        rule: str = "freestyle",
        referee: Referee | None = None,
    ) -> None:
        self.size = rows, cols = board_shape(size)
        self._lines = line_table(size, connect)
        self.connect = int(connect)
        self.rule = as_rule(rule, connect)
        self.referee = check_referee(referee)
        # move number -> the referee's verdict, where it was not the rule's
        self.overruled: dict[int, bool] = {}
        self.setup: dict[Point, int] = {}  # stones placed before the first move
        self.first_to_move = BLACK
        self.lock = RLock()  # a click can arrive while a cell is playing a move
        self._cells = [[EMPTY] * cols for _row in range(rows)]
        self._counters = Counters(self.size, self.connect)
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
                point = game.free_point(stone)
                game.setup[point] = color
                game._cells[point[0]][point[1]] = color
                game._counters.add(*point, color)
                game._empty -= 1
        for point, color in game.setup.items():
            if win := game.rule.win_at(game._cells, point, color, connect):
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
        return self._counters.of(color)

    def live_lines(self, color: int) -> list[int]:
        """The numbers of the lines that this colour could still fill, and win with."""
        check_color(color)
        blockers = self.counts(opponent(color))
        unblocked = [k for k, stones in enumerate(blockers) if not stones]
        return self.rule.live_lines(self._cells, self._lines, unblocked, color)

    def empty_points(self) -> list[Point]:
        return [(r, c) for r, c in self._lines.through if self._cells[r][c] == EMPTY]

    def why_forbidden(self, point: Point | str) -> str | None:
        """The forbidden shape that the player to move would make there, or None."""
        row, col = to_point(point, self.size)
        if self.is_over or self._cells[row][col] != EMPTY:
            return None
        if self._to_move not in self.rule.restricted:
            return None
        return self.rule.why_forbidden(self._cells, (row, col), self._to_move)

    def forbidden_points(self) -> list[Point]:
        """The points where the player to move would lose by playing."""
        if self._to_move not in self.rule.restricted:
            return []
        counts = self.counts(self._to_move), self.counts(opponent(self._to_move))
        suspects = renju.suspects(self._lines, *counts)
        return sorted(point for point in suspects if self.why_forbidden(point))

    def play(self, point: Point | str) -> None:
        """Put the next stone on a point: (row, col), or a name such as "h8"."""
        with self.lock:
            if self._outcome:
                raise self._over_error(self._outcome)
            match point:
                case (row, col) if (
                    type(row) is type(col) is int
                    and 0 <= row < self.size[0]
                    and 0 <= col < self.size[1]
                    and self._cells[row][col] == EMPTY
                ):
                    point = row, col  # the usual case, which needs no reading
                case _:
                    point = row, col = self.free_point(point)
            color, referee = self._to_move, self.referee
            verdict = self._ask(referee, point, color) if referee else None
            self._cells[row][col] = color
            self._array = None
            self._empty -= 1
            self._moves.append(point)
            self._to_move = WHITE if color == BLACK else BLACK
            has_full_line = self._counters.add(row, col, color)
            if has_full_line or verdict or not self._empty or self.rule.restricted:
                self._outcome = self._judge(point, color, has_full_line, verdict)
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
            self.overruled.pop(len(self._moves), None)
            point = self._moves.pop()
            self._to_move = opponent(self._to_move)
            self._outcome = None
            if point is not None:
                self._cells[point[0]][point[1]] = EMPTY
                self._counters.remove(*point, self._to_move)
                self._empty += 1
                self._array = None
            self._tell_watchers()
            return point

    def copy(self, moves: int | None = None) -> "Game":
        """A separate game with the same set-up, referee and moves, or the first few."""
        with self.lock:
            game = _rebuild(self._start(self.rule), self._moves[:moves], self.overruled)
            game.referee = self.referee
            return game

    def under(self, rule: str) -> "Game":
        """The same moves under this rule, with no referee, as far as they go."""
        with self.lock:
            game = Game.from_stones(*self._start(rule))
            for move in self._moves:
                if not game.is_over:
                    make_move(game, move)
            return game

    def watch(self, callback: Callable[[], None]) -> None:
        """Call back after every move and undo. This is how a board follows a game."""
        self._watchers.append(callback)

    def unwatch(self, callback: Callable[[], None]) -> None:
        self._watchers.remove(callback)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle keeps the verdicts, and the name of a referee that is a function."""
        referee = self.referee
        name = (
            f"{referee.__module__}:{referee.__qualname__}"
            if isfunction(referee)
            else ""
        )
        with self.lock:
            return _rebuild, (
                self._start(self.rule),
                self.moves,
                {**self.overruled},
                name,
            )

    def status(self) -> str:
        """A sentence that says how the game ended, or else whose turn it is."""
        if self._outcome:
            return self._outcome.describe()
        return _("{color} to move.").format(color=color_name(self._to_move))

    def __repr__(self) -> str:
        status = self.status()
        if self.connect != 5:
            status += f" connect={self.connect}"
        if self.rule != "freestyle":
            status += f" rule={self.rule}"
        if self._outcome and self._outcome.forbidden_by:
            # The stones alone do not show which of them was the forbidden one.
            status += f" last={point_name(self._moves[-1] or (0, 0), self.size)}"
        return f"{write_diagram(self._cells)}\n{status}"

    def _repr_mimebundle_(self, **options: object) -> object:
        """A notebook shows a game as a picture."""
        from gomoku_lesson.figures import draw_board

        return draw_board(self, labels="letters")._repr_mimebundle_(**options)

    def _start(self, rule: str) -> tuple[Any, ...]:
        """The arguments of from_stones that give the position before any move."""
        black, white = points_of(self.setup, BLACK), points_of(self.setup, WHITE)
        return black, white, self.first_to_move, self.size, self.connect, rule

    def free_point(self, point: Any) -> Point:
        """The (row, col) of a point, checked to be on the board and empty."""
        row, col = to_point(point, self.size)
        if self._cells[row][col] != EMPTY:
            message = _("{name} {point} already holds a stone. Choose an empty point.")
            name = point_name((row, col), self.size)
            raise OccupiedError(message.format(name=name, point=(row, col)))
        return row, col

    def _ask(self, referee: Referee, point: Point, color: int) -> bool | None:
        """Asked before the move is made, so that an error in it changes nothing."""
        board = [list(cells) for cells in self._cells]
        board[point[0]][point[1]] = color
        verdict = referee(board, *point, color)
        return None if verdict is None else bool(verdict)

    def _judge(
        self, point: Point, color: int, has_full_line: bool, verdict: bool | None
    ) -> Outcome | None:
        """How the game stands after a stone. A referee has the last word on wins."""
        win = None
        if has_full_line:
            win = self.rule.win_at(self._cells, point, color, self.connect)
        if verdict is not None and verdict != bool(win):
            self.overruled[len(self._moves)] = verdict
            return Outcome(color, "five") if verdict else self._draw_if_full()
        if win:
            return win
        if color in self.rule.restricted and (
            shape := self.rule.why_forbidden(self._cells, point, color)
        ):
            return Outcome(opponent(color), shape, forbidden_by=self.rule)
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


def check_referee(referee: Referee | None) -> Referee | None:
    if referee is not None and not callable(referee):
        message = _(
            "{thing} cannot be the referee. Give a function's name, without brackets."
        )
        raise GomokuError(message.format(thing=brief_repr(referee)))
    return referee


def make_move(
    game: Game, move: Point | str | None, verdict: bool | None = None
) -> None:
    """Play an entry of a list of moves, in which None is a pass.

    `verdict` is what a referee said when the move was first played.
    """
    if move is None:
        game.pass_turn()
    elif verdict is None:
        game.play(move)
    else:
        referee, game.referee = game.referee, lambda *_question: verdict
        try:
            game.play(move)
        finally:
            game.referee = referee


def _listed(moves: Moves, size: Size) -> Iterable[Point | str | None]:
    return parse_moves(moves, size) if isinstance(moves, str) else moves


def _rebuild(
    start: tuple[Any, ...],
    moves: list[Point | None],
    overruled: dict[int, bool] | None = None,
    referee: str = "",
) -> Game:
    game = Game.from_stones(*start)
    for number, move in enumerate(moves, start=1):
        make_move(game, move, overruled.get(number) if overruled else None)
    if referee:
        # A lambda has no name, and this program may not define the function.
        with suppress(ValueError, AttributeError, ImportError):
            game.referee = resolve_name(referee)
    return game
