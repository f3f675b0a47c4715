"""Lesson 10: alpha-beta and its player. The exercises on fours are in the next file."""

from contextlib import suppress
from itertools import product
from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Observation
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import random_board, random_game, typed
from gomoku_lesson.language import N_, _
from gomoku_lesson.lessons.l08_looking_ahead.checks import (
    AIMS,
    FOR_THE_MOVER,
    NOT_UNDONE,
    RETURNS_MOVE,
    STARTS_AT_ZERO,
    WRONG_SIGN,
    returned_a_move,
)
from gomoku_lesson.lessons.worked import worked_answer
from gomoku_lesson.players.scoring import classic_scores

NO_CORNERS = Mistake(
    "four_neighbours_only",
    "You miss the points that touch a stone at a corner. A stone has 8 neighbours.",
)
NEARBY_POINTS = Exercise(
    "nearby_points",
    cases=lambda: [
        [typed(text)]
        for text in (
            *("... .X. ...", "X.. ... ...", "... ... ..O", "... ... ..."),
            *("..... X...O .....", "..X ... ... ... O..", "XOX OXO OXO"),
            *("XO. ... ...", "...... .X.... ..O... ...... .....X"),
        )
    ],
    random_case=lambda dice: [random_board(dice, "....XO")],
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        m.WRAPS.edit("0 <= r < rows and 0 <= c", "r < rows and c"),
        NO_CORNERS.edit("if on_board", "if on_board and (r == row or c == col)"),
        m.TWICE.edit(" and (r, c) not in points", ""),
        m.OCCUPIED.edit(" and board[r][c] == EMPTY", ""),
        m.ONE_COLOR.edit("!= EMPTY", "== BLACK", "== WHITE"),
    ],
    hints=[
        N_("Find each stone, and use two more loops for the nine points around it."),
        N_("Test first that such a point is on the board, and then that it is empty."),
        N_("Two stones can share a neighbour. not in can test for that."),
    ],
)


def _positions() -> list[list[Game]]:
    return [
        *([Game.from_moves(moves, size=5)] for moves in ("", "a5", "a5 c3", "a5 b5")),
        [Game.from_moves("a5 a1 b5 b1 c5 c1 d5 e5 c3", size=5)],
        [Game.from_moves("a5 a1 b5 b1 c5 c1 c3 d1", size=(5, 7))],
        [Game.from_moves("e5 e6 d5 f7 f5", size=9)],
    ]


def _positions_and_wins() -> list[list[Game]]:
    return [
        *_positions(),
        [Game.from_moves("a5 a1 b5 b1 c5 c1 c3 d1 d5 e1", size=5)],
        [Game.from_moves("h8 h9 i9 g7 j10 g8 k11 i7 l12")],
    ]


BOTH_ADDED = Mistake(
    "both_sides_added", "White's lines raise your score. They should lower it."
)
_DEAD_LINES = m.DEAD_LINES.edit_all({"white[k] == 0": "True", "black[k] == 0": "True"})
_LINE_HINTS = [
    N_("Line k holds black[k] black stones and white[k] white ones."),
    N_("A line counts for Black only if it holds no white stone, and the reverse."),
]
POSITION_SCORE = Exercise(
    "position_score",
    cases=_positions_and_wins,
    random_case=lambda dice: [random_game(dice, 6, 5, moves=dice.roll(0, 20))],
    read=readers.number,
    mistakes=[
        _DEAD_LINES,
        BOTH_ADDED.edit("-=", "+="),
        WRONG_SIGN.edit("return total", "return -total"),
        FOR_THE_MOVER.edit("return total", "return total * (3 - 2 * game.to_move)"),
        m.ONE_COLOR.edit("black[k] == 0", "False").edit("white[k] == 0", "False"),
    ],
    hints=[
        *_LINE_HINTS,
        N_("Add the weight of each of Black's lines, and subtract each of White's."),
    ],
)
WRONG_DOUBLE = Mistake(
    "wrong_total_doubled", "Double the total of the player to move, and no other."
)
TURN_SCORE = Exercise(
    "turn_score",
    cases=_positions_and_wins,
    random_case=POSITION_SCORE.random_case,
    read=readers.number,
    mistakes=[
        _DEAD_LINES,
        FOR_THE_MOVER.edit("black_total - 2 *", "-black_total + 2 *"),
        WRONG_DOUBLE.edit("== BLACK:\n        return 2", "== WHITE:\n        return 2"),
        WRONG_DOUBLE.edit_all({"2 * black": "black", "2 * white": "white"}),
    ],
    hints=[
        *_LINE_HINTS,
        N_("Both returns are Black's total minus White's. Only the doubling differs."),
    ],
)


def _scores_of(points: list[Point], _answer: Any, game: Game) -> list[Any]:
    """Points with equal scores may come in any order. The first move has no score."""
    if not game.board.any():
        return points
    attack, defence = classic_scores(game)
    scores = {p: int(2 * attack[p] + defence[p]) for p in game.empty_points()}
    return [scores.pop(point, None) for point in points]


NOT_BEST_FIRST = Mistake(
    "lowest_first", "You keep the lowest scores. The highest should come first."
)
ATTACK_ONCE = Mistake(
    "attack_not_doubled", "Attack should count twice as much as defence."
)
LIKELY_MOVES = Exercise(
    "likely_moves",
    cases=_positions,
    random_case=lambda dice: [random_game(dice, 7, 5, moves=dice.roll(1, 8))],
    read=readers.path,
    probe=_scores_of,
    describe=lambda seen: _("{points}, with the scores {scores}").format(
        points=readers.plain(seen.returned), scores=seen.value
    ),
    mistakes=[
        NOT_BEST_FIRST.edit("reverse=True", ""),
        ATTACK_ONCE.edit("2 * attack", "attack", "0.5 * attack"),
    ],
    hints=[
        N_("The two scores of a point are attack[row][col] and defence[row][col]."),
        N_("append takes one thing, so the pair needs brackets: (score, (row, col))."),
        N_("Sort the pairs once, after the loop, with the highest score first."),
    ],
)


def _empty_points(game: Game) -> list[Point]:
    return game.empty_points()


def _every_second_point(game: Game) -> list[Point]:
    return game.empty_points()[::-2]


def _made_up_score(game: Game) -> int:
    """Scores that hardly ever tie, so that any wrong choice shows."""
    return int("".join(map(str, game.board.flat)), 3) * 617 % 997 - 498


def _always_zero(game: Game) -> int:
    return 0


def _searches(depths: range, *records: str) -> list[tuple[Any, ...]]:
    games = ("a3 b2 c1 b3 b1", "a3 b2 c1 b3", "b2 a1 c2", *records)
    searches = [*product(games, [_empty_points]), ("b2 a1 c2", _every_second_point)]
    return [
        (Game.from_moves(moves, 3, connect=3), depth, moves_of, _made_up_score)
        for moves, moves_of in searches
        for depth in depths
    ]


def _random_search(dice: Dice) -> tuple[Any, ...]:
    game = random_game(dice, 3, 3, moves=dice.roll(2, 4))
    return game, dice.roll(1, 3), _every_second_point, _made_up_score


def _cuts(value: float, answer: Any, game: Game, *rest: Any) -> tuple[float, str]:
    """The right value is not enough: plain minimax finds that too."""
    depth, moves_of, judge = rest

    def run(search: Any, *bounds: float) -> tuple[Any, int]:
        judged = []

        def counting_judge(position: Game) -> Any:
            judged.append(position)
            return judge(position)

        found = search(game.copy(), depth, moves_of, counting_judge, *bounds)
        return found, len(judged)

    # A search that goes on after a tie is right too.
    lenient = worked_answer("alpha_beta").function((("alpha >= beta", "alpha > beta"),))
    right_value, most = run(lenient)
    if value != right_value or (judged := run(answer)[1]) <= most:
        return value, "enough"
    with suppress(TypeError):  # it may have no parameters for alpha and beta
        if run(answer, 999, -999)[1] < judged:
            return value, "only with given bounds"
    return value, "none"


def _describe_search(seen: Observation) -> str:
    value, cuts = seen.value
    too_many = _("{value}, but too many positions were judged")
    return str(value) if cuts == "enough" else too_many.format(value=value)


NO_CUT = Mistake("never_prunes", "Your search goes on with moves that cannot matter.")
NOT_PASSED = Mistake(
    "bounds_not_passed",
    "Your search can cut, but the deeper calls miss their chances to. Do they get "
    "the newest alpha and beta?",
)
EARLY_CUT = Mistake(
    "prunes_too_soon", "Your search leaves the loop while a move can still matter."
)
LATEST_KEPT = Mistake(
    "value_overwritten",
    "Each move's value replaces alpha or beta, even when it is worse.",
)
TOO_DEEP = Mistake(
    "depth_not_reduced",
    "Your search looks too far ahead. Each move that it plays uses up 1 of depth.",
).edit("depth - 1, moves_of", "depth, moves_of")
NO_LIMIT = Mistake(
    "depth_not_tested", "Your search goes on when depth is 0, where it should judge."
)
NOT_USED = Mistake(
    "given_function_unused",
    "Always get the moves from moves_of, and the score from judge.",
).edit("moves_of(game)", "game.empty_points()")
LAST_VALUE = Mistake(
    "last_value_returned", "You return the value of the last move, not of the best."
)
ALPHA_BETA = Exercise(
    "alpha_beta",
    cases=lambda: _searches(range(4), "a3 a2 b3 b2 c3"),
    random_case=_random_search,
    read=readers.number,
    probe=_cuts,
    detect=returned_a_move,
    describe=_describe_search,
    mistakes=[
        NO_CUT.edit("alpha >= beta", "False"),
        NOT_PASSED.edit("judge, alpha, beta)", "judge)", "judge, alpha)"),
        EARLY_CUT.edit("alpha >= beta", "alpha < beta"),
        AIMS.edit("max(", "min(").edit("min(", "max("),
        AIMS.edit_all({"max(alpha": "min(alpha", "min(beta": "max(beta"}),
        LATEST_KEPT.edit_all(
            {"max(alpha, value)": "value", "min(beta, value)": "value"}
        ),
        STARTS_AT_ZERO.edit("max(", "max(0, ").edit("min(", "min(0, "),
        LAST_VALUE.edit_all({"return alpha": "return value", "n beta": "n value"}),
        NOT_USED.edit("judge(game)", "[0, 1, -1][game.winner or 0]"),
        NO_LIMIT.edit("depth == 0 or ", ""),
        *(TOO_DEEP, NOT_UNDONE, RETURNS_MOVE),
    ],
    hints=[
        N_("Start with the base case. Then loop over moves_of(game), as in minimax."),
        N_("Play, call alpha_beta with depth - 1 and both alpha and beta, and undo."),
        N_(
            "After the undo, Black raises alpha or White lowers beta. Then break if "
            "alpha >= beta. After the loop, Black returns alpha and White returns beta."
        ),
    ],
)

LAST_OF_EQUALS = Mistake(
    "last_of_equals", "Of equally good moves, you return the last, not the first."
)
RETURNS_VALUE = Mistake(
    "returns_the_value", "You return a number. A player must return the move."
)
SEARCH_MOVE = Exercise(
    "search_move",
    cases=lambda: [
        *_searches(range(1, 4), "a3 c3 b2 c1 c2 a2", "a1 b1 c3 b2"),
        (Game(3, connect=3), 1, _every_second_point, _always_zero),
        (Game.from_moves("b2", 3, connect=3), 1, _empty_points, _always_zero),
        (
            Game.from_moves("b2", 3, connect=3),
            1,
            lambda g: g.empty_points()[::-1],
            _always_zero,
        ),
    ],
    random_case=_random_search,
    read=readers.point_or_none,
    detect=lambda trials: (
        [RETURNS_VALUE] if all(type(t.got.returned) is int for t in trials) else []
    ),
    mistakes=[
        AIMS.edit("== WHITE", "== BLACK", "is None"),
        STARTS_AT_ZERO.edit("None, -inf", "None, 0"),
        LAST_OF_EQUALS.edit("> best", ">= best"),
        NOT_USED.edit("1, moves_of", "1, lambda game: game.empty_points()"),
        *(TOO_DEEP, NOT_UNDONE, RETURNS_VALUE),
    ],
    hints=[
        N_("Keep the best move so far and its value, as best_branch does."),
        N_("For each move: play it, call my.alpha_beta with depth - 1, and undo it."),
        N_(
            "White wants a low value. If White is to move after the undo, use -value. "
            "Then the highest is the best for either player."
        ),
    ],
)
