"""Lesson 08: recursion, and minimax on a small board."""

from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.positions import random_game
from gomoku_lesson.language import N_

BASE_VALUE = Mistake(
    "wrong_base_case", "Every total is 1 too high. What should add_up(0) give?"
)
ADD_UP = Exercise(
    "add_up",
    cases=lambda: [[n] for n in (0, 1, 2, 3, 4, 10, 25)],
    read=readers.number,
    mistakes=[BASE_VALUE.edit("return 0", "return 1")],
    hints=[
        N_("The base case is the smallest n that you can be given. What is its total?"),
        N_("add_up(3) is 1 + 2 + 3. How do you get add_up(4) from that?"),
        N_("Call add_up with n - 1, add n to its answer, and return the sum."),
    ],
)


def _random_tree(dice: Dice, depth: int) -> Any:
    branches = dice.pick((0, 1, 2, 2, 3)) if depth else 0
    if not branches:
        return dice.roll(0, 20) * dice.pick((1, -1))
    return [_random_tree(dice, depth - 1) for _branch in range(branches)]


_TREES = (
    *(7, [1, 4], [-3, -8], [[3, 5], [2, 9]], [4, [6, 1], [5, 8]], [-4, [-1, -8]]),
    [[[1, 8], [6, 3]], [[9, 2], [4, 5]]],
    [[[[5, -1], 2], [7, [0, 3]]], [[-4, [8, 6]], 1]],
)
STARTS_AT_ZERO = Mistake(
    "best_starts_at_zero",
    "Your code acts as if 0 were one of the values to choose from. Does your best "
    "value so far start at 0? All the real values may be worse than that.",
)
TWO_BRANCHES = Mistake(
    "two_branches_only", "You look at only two branches of a list. It can have more."
)
HIGHEST_END = Exercise(
    "highest_end",
    cases=lambda: [[tree] for tree in _TREES],
    random_case=lambda dice: [_random_tree(dice, 3)],
    read=readers.number,
    mistakes=[
        STARTS_AT_ZERO.edit("[]", "[0]"),
        m.RETURNS_EARLY.edit("in tree", "in tree[:1]"),
        TWO_BRANCHES.edit("in tree", "in (tree[0], tree[1])", "in tree[:2]"),
    ],
    hints=[
        N_("Start with the base case: a tree that is only a number."),
        N_("For a list, call highest_end on each branch, and collect the answers."),
        N_("After the loop, return the largest of the answers that you collected."),
    ],
)

NO_TURNS = Mistake(
    "turns_do_not_alternate",
    "One player is choosing at level after level of the tree.",
)
AIMS = Mistake(
    "min_max_swapped", "A player is choosing what is best for the other player."
)
BEST_VALUE = Exercise(
    "best_value",
    cases=lambda: [(tree, my_turn) for tree in _TREES for my_turn in (True, False)],
    random_case=lambda dice: (_random_tree(dice, 3), dice.pick((True, False))),
    read=readers.number,
    mistakes=[
        NO_TURNS.edit("not my_turn", "my_turn", "False", "True"),
        AIMS.edit("max(", "min(")
        .edit("min(", "max(")
        .edit("if my_turn", "if not my_turn"),
        STARTS_AT_ZERO.edit("[]", "[0]").edit("max(", "max([0] + "),
        m.RETURNS_EARLY.edit("in tree", "in tree[:1]"),
    ],
    hints=[
        N_("In the example, who chooses between 2 and 9?"),
        N_("Look at what the function passes on when it calls itself."),
        N_("not turns True into False, and False into True."),
    ],
)


def _games(*records: str) -> list[list[Game]]:
    return [[Game.from_moves(moves, size=3, connect=3)] for moves in records]


_FINISHED = (
    *("a3 a2 b3 b2 c3", "a3 a2 b3 b2 c1 c2", "a3 b3 c3 b2 a2 c2 b1 a1 c1"),
    *("a3 b3 c3 a2 b2 c2 b1 a1 c1", "b3 c3 a3 b2 c1 a1"),
)
WRONG_SIGN = Mistake(
    "sides_swapped", "Your values have the wrong sign. They are Black's view."
)
DRAW_SCORED = Mistake("no_draw", "A draw is scored as if somebody had won.")
WHITE_SCORED = Mistake(
    "wrong_value", "A win for White does not get the value that it should."
)
END_VALUE = Exercise(
    "end_value",
    cases=lambda: [
        *_games(*_FINISHED),
        [Game.from_moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")],
        [Game.from_moves("h8 a1 i8 a2 j8 a3 k8 a4 o1 a5")],
    ],
    random_case=lambda dice: [random_game(dice, 3, 3, moves=9)],
    read=readers.number,
    mistakes=[
        WRONG_SIGN.written_as(lambda game: [0, -1, 1][game.winner or 0]),
        DRAW_SCORED.edit("return 0", "return 1", "return -1"),
        WHITE_SCORED.edit("-1", "0", "1", "WHITE"),
    ],
    hints=[
        N_("game.winner is BLACK, WHITE, or None after a draw."),
        N_("There are three endings, so your function needs three returns."),
        N_("Test for BLACK, then for WHITE. What is left is a draw."),
    ],
)


ONE_MOVE = Mistake(
    "one_move_only", "Only one of the possible moves decides your answer."
)
SHALLOW = Mistake(
    "looks_one_move_ahead",
    "A game that is won or lost some moves later comes out as a draw. Does the "
    "function call itself? And if it keeps a best value so far, does that start at 0?",
)
NOT_UNDONE = Mistake(
    "input_altered",
    "The game is not left as it was. Each move that you try needs one undo.",
)
FOR_THE_MOVER = Mistake(
    "scored_for_the_mover",
    "Your value is high when the player to move is doing well. It should be high "
    "when Black is doing well, whoever is to move.",
)
RETURNS_MOVE = Mistake(
    "returns_the_move",
    "You return a move. The call above needs a number: the value of that move.",
)


def returned_a_move(trials: list[Trial]) -> list[Mistake]:
    tuples = (trial for trial in trials if isinstance(trial.got.returned, tuple))
    is_move = any(t.got.returned in t.case["game"].empty_points() for t in tuples)
    return [RETURNS_MOVE] if is_move else []


MINIMAX = Exercise(
    "minimax",
    cases=lambda: _games(
        *_FINISHED,
        *("a3 b3 c3 b2 a2 c2 b1 a1", "a3 b3 c3 a2 b2 c2 b1", "a3 b3 c3 b2 a2 c2"),
        *("a3 a2 b3 b2 a1", "b2 b3 a3 c1 a1", "a3 b2 c1 c3 a1", "a3 b2 c3 b3 b1"),
        *("b3 b2 a2 a3 c2 a1", "b1 a1 c2 c3 a2 b3", "b2 b3 a3 c1", "a3 b2 c1 b3"),
        *("b3 b2 b1 a3 c1", "b3 b2 b1 a1"),
    ),
    random_case=lambda dice: [random_game(dice, 3, 3, moves=8 - dice.roll(0, 3))],
    read=readers.number,
    detect=returned_a_move,
    mistakes=[
        AIMS.edit("max(values", "min(values")
        .edit("min(values", "max(values")
        .edit("== BLACK", "== WHITE"),
        WRONG_SIGN.edit_all({"== BLACK": "== WHITE", "my.end_value": "-my.end_value"}),
        m.RETURNS_EARLY.edit("points()", "points()[:1]"),
        ONE_MOVE.edit("points()", "points()[-1:]"),
        SHALLOW.edit("append(minimax", "append(my.end_value"),
        STARTS_AT_ZERO.edit("max(v", "max([0] + v").edit("min(v", "min([0] + v"),
        FOR_THE_MOVER.edit_all(
            {"my.end_value(game)": "-abs(my.end_value(game))", "(minimax": "(-minimax"}
            | {"min(": "max("}
        ),
        NOT_UNDONE,
        RETURNS_MOVE,
    ],
    hints=[
        N_("A finished game needs no search: it has its end value."),
        N_("For each empty point: play it, ask minimax about the game, and undo it."),
        N_("Collect those values. Black takes the largest, and White the smallest."),
    ],
)
