"""Lesson 10: searching the real board. Its optional exercises are in the next file."""

from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Observation
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    random_board,
    random_game,
    typed,
)
from gomoku_lesson.language import N_, _
from gomoku_lesson.lessons.l08_looking_ahead.checks import AIMS, WRONG_SIGN
from gomoku_lesson.lessons.worked import worked_answer

NEARBY_POINTS = Exercise(
    "nearby_points",
    cases=lambda: [
        [typed(text)]
        for text in (
            *(
                "... .X. ...",
                "X.. ... ...",
                "... ... ..O",
                "... ... ...",
                "XO. ... ...",
            ),
            *("..... X...O .....", "..X ... ... ... O..", "XOX OXO OXO"),
            "...... .X.... ..O... ...... .....X",
        )
    ],
    random_case=lambda dice: [random_board(dice, "....XO")],
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        m.WRAPS.edit("0 <= r < rows and 0 <= c", "r < rows and c"),
        m.TWICE.edit(" and (r, c) not in points", ""),
        m.OCCUPIED.edit(" and board[r][c] == EMPTY", ""),
        m.ONE_COLOR.edit("!= EMPTY", "== BLACK", "== WHITE"),
    ],
    hints=[
        N_("Three things must be true of (r, c) before it goes in the list."),
        N_("Test that it is on the board first, at both ends. Then that it is empty."),
        N_("Two stones can share a neighbour. not in can test for that."),
    ],
)


BOTH_ADDED = Mistake(
    "both_sides_added", N_("White's lines raise your score. They should lower it.")
)
POSITION_SCORE = Exercise(
    "position_score",
    cases=lambda: [
        *([Game.from_moves(moves, size=5)] for moves in ("", "a5", "a5 c3", "a5 b5")),
        [Game.from_moves("a5 a1 b5 b1 c5 c1 d5 e5 c3", size=5)],
        [Game.from_moves("a5 a1 b5 b1 c5 c1 c3 d1 d5 e1", size=5)],
        [Game.from_moves("e5 e6 d5 f7 f5", size=9)],
        [Game.from_moves("h8 h9 i9 g7 j10 g8 k11 i7 l12")],
    ],
    random_case=lambda dice: [random_game(dice, 6, 5, moves=dice.roll(0, 20))],
    read=readers.number,
    mistakes=[
        m.DEAD_LINES.edit_all({"white[k] == 0": "True", "black[k] == 0": "True"}),
        BOTH_ADDED.edit("-=", "+="),
        WRONG_SIGN.edit("return total", "return -total"),
        m.ONE_COLOR.edit("black[k] == 0", "False").edit("white[k] == 0", "False"),
    ],
    hints=[
        N_("Line k holds black[k] black stones and white[k] white ones."),
        N_("A line counts for Black only if it holds no white stone, and the reverse."),
        N_("Add the weight of each of Black's lines, and subtract each of White's."),
    ],
)


def _empty_points(game: Game) -> list[Point]:
    return game.empty_points()


def _made_up_score(game: Game) -> int:
    """Scores that hardly ever tie, so that any wrong choice shows."""
    return int("".join(map(str, game.board.flat)), 3) * 617 % 997 - 498


def _skips_enough(
    value: float, answer: Any, game: Game, *rest: Any
) -> tuple[Any, bool]:
    """The right value is not enough: plain minimax finds that too."""
    depth, moves_of, judge = rest

    def judged_by(search: Any) -> int:
        judged = []

        def counting_judge(position: Game) -> Any:
            judged.append(position)
            return judge(position)

        search(game.copy(), depth, moves_of, counting_judge)
        return len(judged)

    # A search that goes on after a tie is right too.
    lenient = worked_answer("alpha_beta").function((("alpha >= beta", "alpha > beta"),))
    most = judged_by(lenient)
    return value, judged_by(answer) <= most


def _describe_search(seen: Observation) -> str:
    value, skips_enough = seen.value
    words = (
        "{value}" if skips_enough else _("{value}, but too many positions were judged")
    )
    return words.format(value=value)


NO_CUT = Mistake(
    "never_prunes",
    N_("Your search goes on with moves that cannot matter."),
)
EARLY_CUT = Mistake(
    "prunes_too_soon", N_("Your search leaves the loop while a move can still matter.")
)
LATEST_KEPT = Mistake(
    "value_overwritten",
    N_("Each move's value replaces alpha or beta, even when it is worse."),
)
ALPHA_BETA = Exercise(
    "alpha_beta",
    cases=lambda: [
        (Game.from_moves(moves, 3, connect=3), depth, _empty_points, _made_up_score)
        for moves in ("a3 b2 c1 b3 b1", "a3 b2 c1 b3", "b2 a1 c2", "a3 a2 b3 b2 c3")
        for depth in (0, 1, 2, 3)
    ],
    random_case=lambda dice: (
        *(random_game(dice, 3, 3, moves=dice.roll(0, 6)), dice.roll(0, 2)),
        *(_empty_points, _made_up_score),
    ),
    read=readers.number,
    probe=_skips_enough,
    describe=_describe_search,
    mistakes=[
        NO_CUT.edit("alpha >= beta", "False"),
        EARLY_CUT.edit("alpha >= beta", "alpha < beta"),
        AIMS.edit("max(", "min(").edit("min(", "max("),
        AIMS.edit_all({"max(alpha": "min(alpha", "min(beta": "max(beta"}),
        LATEST_KEPT.edit_all(
            {"max(alpha, value)": "value", "min(beta, value)": "value"}
        ),
    ],
    hints=[
        N_("alpha is the best that Black has found so far, so it can only go up."),
        N_("beta is the best that White has found so far, so it can only go down."),
        N_("Stop when Black is sure of as much as White would ever allow, or more."),
    ],
)
