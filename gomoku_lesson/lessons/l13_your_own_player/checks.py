"""Lesson 13: your own player, and how to tell whether it is any good."""

from dataclasses import replace

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, Point
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l07_scoring_player.checks import (
    CAREFUL_PLAYER,
    careful_player,
)


def my_player(
    game: Game, *, aims: tuple[str, ...] = ("win", "block"), me: int = 0
) -> Point:
    return careful_player(game, aims=aims, me=me)


_POSITIONS = (
    ("", ""),
    ("a15 h8", "i9 g8"),
    ("f8 g8 i8 j8", "h9 g7 k8"),
    ("h9 g7 k8", "f8 g8 i8 j8"),
    ("c3 d4 e5 f6", "b2 k10 k11 k12 k14"),
    # Here a player that only adds up scores overlooks a block.
    ("a15 b15 c15 d15", "f8 g8 i8 h10 h9 h7 f10 g9 i7"),
)
# Any player is right that neither overlooks a five nor makes an illegal move. The
# cases are few, since it may think for a while, and all on the tournament's board.
MY_PLAYER = replace(
    CAREFUL_PLAYER,
    lesson=13,
    model=my_player,
    cases=lambda: [
        [Game.from_stones(black, white, to_move)]
        for black, white in _POSITIONS
        for to_move in (BLACK, WHITE)
    ],
    random_case=None,
    hints=[
        N_("my.winning_points(board, color) lists the points where color makes five."),
        N_("Ask it for your own colour first, and then for your opponent's."),
        N_("If both lists are empty, the move is up to you. classic(game) is a start."),
    ],
)


def match_score(
    won: int, drawn: int, lost: int, *, draw: float = 0.5, counts_draws: bool = True
) -> float:
    games = won + lost + (drawn if counts_draws else 0)
    return (won + draw * drawn) / games


DRAW_VALUE = Mistake("draws_misvalued", N_("A draw should count as half a win."))
NO_DRAWS = Mistake("draws_left_out", N_("Draws are missing from your number of games."))
MATCH_SCORE = Exercise(
    lesson=13,
    model=match_score,
    cases=lambda: [(1, 0, 1), (3, 0, 1), (1, 2, 1), (2, 1, 5), (0, 0, 4), (6, 2, 2)],
    random_case=lambda dice: (dice.roll(0, 30), dice.roll(0, 9), dice.roll(1, 30)),
    read=lambda value: round(readers.number(value), 6),
    mistakes=[
        *(DRAW_VALUE.when(draw=draw) for draw in (0, 1)),
        NO_DRAWS.when(counts_draws=False),
        NO_DRAWS.when(counts_draws=False, draw=0),
    ],
    hints=[
        N_("First add up the points: one for a win, and a half for a draw."),
        N_("Then count all the games, whatever their result."),
        N_("Divide the points by the games, with brackets round each sum."),
    ],
)


def is_convincing(won: int, lost: int, *, times: int = 2, either: bool = False) -> bool:
    lead = abs(won - lost) if either else won - lost
    return bool(lead > times * (won + lost) ** 0.5)


WRONG_MARGIN = Mistake(
    "wrong_margin",
    N_("The lead is compared with something other than twice the root of the games."),
)
EITHER_LEAD = Mistake(
    "either_lead_counts", N_("Losing by a lot is taken for winning by a lot.")
)
IS_CONVINCING = Exercise(
    lesson=13,
    model=is_convincing,
    cases=lambda: [
        *((1, 1), (3, 0), (4, 0), (5, 0), (7, 3), (9, 1), (1, 9), (13, 7), (15, 5)),
        *((12, 4), (58, 42), (62, 38), (38, 62), (515, 485), (540, 460)),
    ],
    random_case=lambda dice: (dice.roll(1, 60), dice.roll(0, 30)),
    read=readers.truth,
    mistakes=[
        WRONG_MARGIN.when(times=1),
        WRONG_MARGIN.when(times=0),
        EITHER_LEAD.when(either=True),
    ],
    hints=[
        N_("The lead is the wins less the losses, and the games are their sum."),
        N_("x ** 0.5 is the square root of x."),
        N_("Return whether the lead is more than twice that root."),
    ],
)
