"""A game as a file tells it, which need not be a legal one."""

import warnings
from dataclasses import dataclass, field
from string import ascii_lowercase

from gomoku_lesson.core.errors import GomokuError, OccupiedError, OffBoardError
from gomoku_lesson.core.game import Game, make_move
from gomoku_lesson.core.points import BLACK, WHITE, Point, Shape, color_name, points_of
from gomoku_lesson.language import _

MOVES_SHOWN = 4


class RecordError(GomokuError):
    """A game file cannot be read or written."""


class RecordWarning(UserWarning):
    """A game opened, but something in the file was skipped, guessed or illegal."""


@dataclass(repr=False, slots=True)
class Record:
    """One game of a file. Only `game()` shows who won on the board."""

    size: Shape
    moves: list[Point | None]  # the main line as written; None is a pass
    connect: int = 5
    rule: str = "freestyle"
    black: str = ""
    white: str = ""
    comment: str = ""
    claimed_result: str | None = None  # as the file puts it, such as "B+R"
    setup: dict[Point, int] = field(default_factory=dict)
    first_to_move: int = BLACK
    # Indexes into `moves`. Only SGF, where each move names its colour, can have either.
    out_of_turn: frozenset[int] = frozenset()
    # stones were added or removed by hand before this move
    edited_before: int | None = None

    @property
    def claimed_winner(self) -> int | None:
        """BLACK or WHITE if the file says who won, whatever the board shows."""
        return {"B+": BLACK, "W+": WHITE}.get((self.claimed_result or "")[:2].upper())

    def game(self, rule: str | None = None) -> Game:
        """Replay the moves, under the record's own rule unless another is given.

        If a move cannot be played, the game stops before it, with a RecordWarning.
        """
        black, white = points_of(self.setup, BLACK), points_of(self.setup, WHITE)
        rule = self.rule if rule is None else rule
        game = Game.from_stones(
            black, white, self.first_to_move, self.size, self.connect, rule
        )
        for index, move in enumerate(self.moves):
            if reason := self._play(game, index, move):
                message = _(
                    "The game stops before move {number} of {total} ({move}). {reason}"
                ).format(
                    number=index + 1,
                    total=len(self.moves),
                    move=self._name(move),
                    reason=reason,
                )
                warnings.warn(message, RecordWarning, stacklevel=2)
                break
        return game

    def __repr__(self) -> str:
        parts = [f"{self.black!r} - {self.white!r}"] if self.black or self.white else []
        parts.append(f"{self.size[0]}x{self.size[1]} {self.rule}")
        if self.connect != 5:
            parts.append(f"connect={self.connect}")
        if self.setup:
            parts.append(f"setup={len(self.setup)}")
        shown = [self._name(move) for move in self.moves[:MOVES_SHOWN]]
        more = " ..." if len(self.moves) > MOVES_SHOWN else ""
        parts.append(
            f"moves={len(self.moves)}"
            + (f" ({' '.join(shown)}{more})" if shown else "")
        )
        if self.claimed_result:
            parts.append(f"claimed_result={self.claimed_result!r}")
        return f"<Record {', '.join(parts)}>"

    def _play(self, game: Game, index: int, move: Point | None) -> str | None:
        """Play one move, or give the reason why it cannot be played."""
        if index == self.edited_before:
            return _("The file adds or removes stones by hand there.")
        if game.outcome:
            message = _("It is already over under the {rule} rule. {outcome}")
            return message.format(rule=game.rule, outcome=game.outcome.describe())
        if index in self.out_of_turn:
            message = _(
                "Move {number} is out of turn, so {color} is taken to have passed."
            )
            text = message.format(number=index + 1, color=color_name(game.to_move))
            warnings.warn(text, RecordWarning, stacklevel=3)
            game.pass_turn()
        try:
            make_move(game, move)
        except OffBoardError:
            return _("That point is off the board.")
        except OccupiedError:
            return _("That point already holds a stone.")
        except GomokuError as error:
            return str(error)
        return None

    def _name(self, move: Point | None) -> str:
        if move is None:
            return "pass"
        row, col = move  # not point_name, which refuses a point off the board
        return (
            f"{ascii_lowercase[col]}{self.size[0] - row}"
            if 0 <= col < 26
            else str(move)
        )
