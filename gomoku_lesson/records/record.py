"""A game as a file tells it, which need not be a legal one."""

import warnings
from dataclasses import dataclass, field
from string import ascii_lowercase

from gomoku_lesson.core.errors import GomokuError, OccupiedError, OffBoardError
from gomoku_lesson.core.game import Game, make_move
from gomoku_lesson.core.points import (
    BLACK,
    WHITE,
    Point,
    Shape,
    color_name,
    opponent,
    points_of,
)
from gomoku_lesson.language import N_, _, shortened

Step = tuple[Point | None, bool | None]  # a move, and its entry in `overruled`
MOVES_SHOWN = 4
RESULTS = {BLACK: "B+", WHITE: "W+", None: "0"}
_WAYS_TO_WIN = {
    "R": N_("{winner} wins: {loser} resigned."),
    "T": N_("{winner} wins: {loser} ran out of time."),
    "F": N_("{winner} wins: {loser} forfeited."),
}
_OTHER_RESULTS = {
    **dict.fromkeys(["0", "D", "DRAW", "1/2-1/2"], N_("A draw.")),
    **dict.fromkeys(["?", "VOID"], N_("No result.")),
    "1-0": N_("The first player wins."),
    "0-1": N_("The second player wins."),
}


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
    # Indexes into `moves`. Only files that name each move's colour have either.
    out_of_turn: frozenset[int] = frozenset()
    # stones were added or removed by hand before this move
    edited_before: int | None = None
    # Only SGF holds the rest. The first two go by move number, from 1.
    overruled: dict[int, bool] = field(default_factory=dict)  # as in Game
    move_comments: dict[int, str] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)  # such as EV, the event
    extras: dict[str, str] = field(default_factory=dict)  # the board's, such as seats
    has_variations: bool = field(default=False, compare=False)  # which were not read

    @classmethod
    def of(cls, game: Game) -> "Record":
        """The record of a game, with its result if it is over."""
        with game.lock:
            return cls(
                game.size,
                game.moves,
                game.connect,
                game.rule,
                claimed_result=RESULTS[game.winner] if game.is_over else None,
                setup=dict(game.setup),
                first_to_move=game.first_to_move,
                overruled=dict(game.overruled),
            )

    def with_game(self, game: Game) -> "Record":
        """The record of a game that grew out of this one, with the names and notes.

        The claimed result and the comments on moves stay as far as the moves do.
        """
        new, as_opened = Record.of(game), self.replay()[0]
        old = as_opened.moves
        if (new.moves, game.winner) == (old, as_opened.winner):
            new.claimed_result = self.claimed_result or new.claimed_result
        for number, comment in self.move_comments.items():
            number += sum(index < number for index in self.out_of_turn)  # passes added
            if number <= len(old) and new.moves[:number] == old[:number]:
                new.move_comments[number] = comment
        new.black, new.white, new.comment = self.black, self.white, self.comment
        new.details, new.extras = dict(self.details), dict(self.extras)
        new.has_variations = self.has_variations
        return new

    @property
    def steps(self) -> list[Step]:
        return [(move, self.overruled.get(n)) for n, move in enumerate(self.moves, 1)]

    @property
    def claimed_winner(self) -> int | None:
        """BLACK or WHITE if the file says who won, whatever the board shows."""
        return {"B+": BLACK, "W+": WHITE}.get((self.claimed_result or "")[:2].upper())

    def describe_result(self) -> str:
        """The claimed result as a sentence, or "" if there is none."""
        result = (self.claimed_result or "").upper()
        if winner := self.claimed_winner:
            if result[2:3] not in _WAYS_TO_WIN:
                return _("{color} wins.").format(color=color_name(winner))
            return _(_WAYS_TO_WIN[result[2]]).format(
                winner=color_name(winner), loser=color_name(opponent(winner))
            )
        if result in _OTHER_RESULTS:
            return _(_OTHER_RESULTS[result])
        return shortened(self.claimed_result or "", 60)  # the file's own words

    def game(self, rule: str | None = None) -> Game:
        """Replay the moves, under the record's own rule unless another is given.

        If a move cannot be played, the game stops before it, with a RecordWarning.
        """
        game, problems = self.replay(rule)
        for problem in problems:
            warnings.warn(problem, RecordWarning, stacklevel=2)
        return game

    def __repr__(self) -> str:
        parts = [f"{self.black!r} - {self.white!r}"] if self.black or self.white else []
        parts.append(f"{self.size[0]}x{self.size[1]} {self.rule}")
        if self.connect != 5:
            parts.append(f"connect={self.connect}")
        if self.setup:
            parts.append(f"setup={len(self.setup)}")
        shown = [self.move_name(move) for move in self.moves[:MOVES_SHOWN]]
        more = " ..." if len(self.moves) > MOVES_SHOWN else ""
        parts.append(
            f"moves={len(self.moves)}"
            + (f" ({' '.join(shown)}{more})" if shown else "")
        )
        if self.claimed_result:
            parts.append(f"claimed_result={self.claimed_result!r}")
        return f"<Record {', '.join(parts)}>"

    def replay(self, rule: str | None = None) -> tuple[Game, list[str]]:
        """What `game` returns, and what it would warn about."""
        rule = self.rule if rule is None else rule
        black, white = points_of(self.setup, BLACK), points_of(self.setup, WHITE)
        game = Game.from_stones(
            black, white, self.first_to_move, self.size, self.connect, rule
        )
        problems: list[str] = []
        for index, move in enumerate(self.moves):
            if reason := self._play(game, index, problems):
                message = _(
                    "The game stops before move {number} of {total} ({move}). {reason}"
                ).format(
                    number=index + 1,
                    total=len(self.moves),
                    move=self.move_name(move),
                    reason=reason,
                )
                return game, [*problems, message]
        return game, problems

    def _play(self, game: Game, index: int, problems: list[str]) -> str | None:
        """Play one move, or give the reason why it cannot be played."""
        if index == self.edited_before:
            return _("The file adds or removes stones by hand there.")
        if game.outcome:
            message = _("It is already over under the {rule} rule. {outcome}")
            rule = game.rule.label.lower()
            return message.format(rule=rule, outcome=game.outcome.describe())
        if index in self.out_of_turn:
            message = _(
                "Move {number} is out of turn, so {color} is taken to have passed."
            )
            problems.append(
                message.format(number=index + 1, color=color_name(game.to_move))
            )
            game.pass_turn()
        try:
            make_move(game, self.moves[index], self.overruled.get(index + 1))
        except OffBoardError:
            return _("That point is off the board.")
        except OccupiedError:
            return _("That point already holds a stone.")
        except GomokuError as error:
            return str(error)
        return None

    def move_name(self, move: Point | None) -> str:
        if move is None:
            return "pass"
        row, col = move  # not point_name, which refuses a point off the board
        return (
            f"{ascii_lowercase[col]}{self.size[0] - row}"
            if 0 <= col < 26
            else str(move)
        )
