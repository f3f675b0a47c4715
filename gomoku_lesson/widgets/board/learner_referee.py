"""A learner's win check, put in charge of a real game."""

from dataclasses import dataclass

from gomoku_lesson.core.game import Game, Referee
from gomoku_lesson.core.points import Point, color_name, point_name
from gomoku_lesson.language import _
from gomoku_lesson.running import Limits
from gomoku_lesson.running.yes_or_no import ask_yes_or_no
from gomoku_lesson.widgets.board.seats import name_of

LIMITS = Limits(seconds=2, megabytes=300, turns=200_000)


class LearnerReferee:
    """Asks the function under limits. Where it gives no verdict, the rule judges."""

    def __init__(self, function: Referee) -> None:
        self.function = function
        self.labels: str | None = "letters"  # how the remarks name a point
        self.remarks: list[str] = []  # made during a move, to be shown after it
        self.verdicts: dict[int, bool | None] = {}  # the latest, by move number

    def judge(
        self, game: Game, board: list[list[int]], row: int, col: int, color: int
    ) -> bool | None:
        by_rules = bool(game.rule.win_at(board, (row, col), color, game.connect))
        verdict = self._ask(board, (row, col), color, by_rules)
        if verdict is None:
            self.remarks.append(_("The built-in rules judged this move instead."))
        elif verdict != by_rules:
            name = point_name((row, col), game.size, self.labels)
            self.remarks.append(_disagreement(verdict, name, color))
        self.verdicts[len(game.moves) + 1] = verdict
        return verdict

    def report(self, game: Game) -> str:
        """Whose function is judging, and what it made of the last move."""
        if getattr(self.function, "is_stand_in", False):  # as in my.is_win
            whose = _("Referee: the course's {name}, standing in for yours.")
        else:
            whose = _("Referee: your {name}.")
        whose, moves = whose.format(name=name_of(self.function)), game.moves
        if len(moves) not in self.verdicts or not (point := moves[-1]):
            return whose
        said = {
            True: _("It judged {point}: {color} wins."),
            False: _("It judged {point}: no win."),
            None: _("It could not judge {point}."),
        }[self.verdicts[len(moves)]]
        name = point_name(point, game.size, self.labels)
        color = color_name(int(game.board[point]))
        return f"{whose}\n{said.format(point=name, color=color)}"

    def _ask(
        self, board: list[list[int]], point: Point, color: int, by_rules: bool
    ) -> bool | None:
        attempt = ask_yes_or_no(
            lambda copy: self.function(copy, *point, color), board, by_rules, LIMITS
        )
        if attempt.problem:
            message = _("Your referee did not answer.\n{reason}")
            self.remarks.append(message.format(reason=attempt.problem.describe()))
            return None
        verdict: bool | None = attempt.value.is_yes
        if verdict is None:
            message = _("Your referee returned {answer}. It must return True or False.")
            self.remarks.append(message.format(answer=attempt.value.returned))
        elif attempt.value.changed_the_board:
            self.remarks.append(
                _("Your referee changed its copy of the board. It should only look.")
            )
        return verdict


@dataclass(frozen=True)
class BoundReferee:
    """A board's referee in the form that a Game calls, while that board is active."""

    referee: LearnerReferee
    game: Game
    replaced: Referee | None

    def __call__(
        self, board: list[list[int]], row: int, col: int, color: int
    ) -> bool | None:
        return self.referee.judge(self.game, board, row, col, color)


def own_referee(game: Game) -> Referee | None:
    """The referee that the game itself was given, and not a board's."""
    return (
        game.referee.replaced
        if isinstance(game.referee, BoundReferee)
        else game.referee
    )


def _disagreement(verdict: bool, point: str, color: int) -> str:
    if verdict:
        message = _(
            "Your referee says that {color} won at {point}, so the game is over. "
            "The built-in rules see no win there."
        )
    else:
        message = _(
            "Your referee sees no win at {point}, so {color} has not won. "
            "The built-in rules say that it is a win."
        )
    return message.format(color=color_name(color), point=point)
