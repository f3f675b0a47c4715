"""Lesson 13: your own player, and how to tell whether it is any good."""

from dataclasses import replace

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l07_scoring_player import checks as lesson07

_POSITIONS = (
    ("", ""),
    ("a15 h8", "i9 g8"),
    ("f8 g8 i8 j8", "h9 g7 k8"),
    ("h9 g7 k8", "f8 g8 i8 j8"),
    ("c3 d4 e5 f6", "b2 k10 k11 k12 k14"),
    # Here a player that only adds up scores overlooks a block.
    ("a15 b15 c15 d15", "f8 g8 i8 h10 h9 h7 f10 g9 i7"),
)
_ANY_POINT = "game.empty_points()[0]"
# Any player is right that neither overlooks a five nor makes an illegal move. The
# cases are few, since it may think for a while, and all on the tournament's board.
MY_PLAYER = replace(
    lesson07.CAREFUL_PLAYER,
    id="my_player",
    cases=lambda: [
        [Game.from_stones(black, white, to_move)]
        for black, white in _POSITIONS
        for to_move in (BLACK, WHITE)
    ],
    random_case=None,
    # classic would make up for these mistakes, so it is edited out.
    mistakes=[
        *(
            mistake.edit_all({lesson07.IN_TURN: colors, "classic(game)": _ANY_POINT})
            for mistake, colors in lesson07.WRONG_COLORS
        ),
        m.OCCUPIED,
    ],
    hints=[
        N_("my.winning_points(board, color) lists the points where color makes five."),
        N_("Ask it for your own colour first, and then for your opponent's."),
        N_("If both lists are empty, the move is up to you. classic(game) is a start."),
    ],
)


DRAW_VALUE = Mistake("draws_misvalued", "A draw should count as half a win.")
NO_DRAWS = Mistake("draws_left_out", "Draws are missing from your number of games.")
MATCH_SCORE = Exercise(
    "match_score",
    cases=lambda: [(1, 0, 1), (3, 0, 1), (1, 2, 1), (2, 1, 5), (0, 0, 4), (6, 2, 2)],
    random_case=lambda dice: (dice.roll(0, 30), dice.roll(0, 9), dice.roll(1, 30)),
    read=lambda value: round(readers.number(value), 6),
    mistakes=[
        DRAW_VALUE.edit(" + drawn / 2", "", " + drawn"),
        NO_DRAWS.edit("drawn + lost", "lost"),
        NO_DRAWS.edit_all({"drawn + lost": "lost", " + drawn / 2": ""}),
    ],
    hints=[
        N_("First add up the points: one for a win, and a half for a draw."),
        N_("Then count all the games, whatever their result."),
        N_("Divide the points by the games, with brackets around each sum."),
    ],
)


WRONG_MARGIN = Mistake(
    "wrong_margin",
    "The lead is compared with something other than twice the root of the games.",
)
EITHER_LEAD = Mistake(
    "either_lead_counts", "Losing by a lot is taken for winning by a lot."
)
IS_CONVINCING = Exercise(
    "is_convincing",
    cases=lambda: [
        *((1, 1), (3, 0), (4, 0), (5, 0), (7, 3), (9, 1), (1, 9), (13, 7), (15, 5)),
        *((12, 4), (58, 42), (62, 38), (38, 62), (515, 485), (540, 460)),
    ],
    random_case=lambda dice: (dice.roll(1, 60), dice.roll(0, 30)),
    read=readers.truth,
    mistakes=[
        WRONG_MARGIN.edit("> 2 *", ">", "> 0 *"),
        EITHER_LEAD.edit("won - lost", "abs(won - lost)"),
    ],
    hints=[
        N_("The lead is the wins minus the losses, and the games are their sum."),
        N_("x ** 0.5 is the square root of x."),
        N_("Return whether the lead is more than twice that root."),
    ],
)
