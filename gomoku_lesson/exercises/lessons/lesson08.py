"""Lesson 08: threats, and looking ahead."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Board, Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    every_point,
    random_position,
    recolored,
    typed,
)
from gomoku_lesson.language import N_


def _gaps(
    board: Board,
    color: int,
    stones: int,
    *,
    left_out: tuple[str, ...] = (),
    dead_too: bool = False,
    side: str = "own",
) -> Iterator[list[Point]]:
    """The empty points of each live line that holds this many stones of the colour."""
    color = {"own": color, "black": BLACK, "other": opponent(color)}[side]
    table = line_table((len(board), len(board[0])))
    for line, direction in zip(table.points, table.directions, strict=True):
        cells = [board[row][col] for row, col in line]
        is_live = dead_too or opponent(color) not in cells
        if cells.count(color) == stones and is_live and direction not in left_out:
            yield [(row, col) for row, col in line if board[row][col] == EMPTY]


def _both_colors(*texts: str) -> list[tuple[Board, int]]:
    boards = [typed(text) for text in texts]
    return [case for b in boards for case in ((b, BLACK), (recolored(b), WHITE))]


def _random_threats(dice: Dice, most_on_a_line: int = 3) -> tuple[Board, int]:
    board = random_position(dice, "....OXXXXX", most_on_a_line)
    return dice.pick([(board, BLACK), (recolored(board), WHITE)])


def _listed(gaps: Iterator[list[Point]], repeats: bool, keep: slice) -> list[Point]:
    points = [point for gap in gaps for point in gap[keep]]
    return points if repeats else list(dict.fromkeys(points))


WRONG_NUMBER = Mistake(
    "wrong_stone_count",
    N_("You look for lines with the wrong number of stones on them."),
)
OTHER_COLOR = Mistake(
    "sides_swapped", N_("You look at the opponent's stones, and not at those of color.")
)
_IN_ANY_SEARCH = [
    *(m.NO_DIRECTION.when(left_out=(direction,)) for direction in DIRECTIONS),
    m.NO_DIRECTION.when(left_out=("down_right", "down_left")),
    m.NO_DIRECTION.when(left_out=("down", "down_right", "down_left")),
    m.ONE_COLOR.when(side="black"),
    OTHER_COLOR.when(side="other"),
]


def winning_points(
    board: Board,
    color: int,
    *,
    counts: tuple[int, ...] = (4,),
    repeats: bool = False,
    most: int | None = None,
    **search: Any,
) -> list[Point]:
    gaps = (gap for stones in counts for gap in _gaps(board, color, stones, **search))
    # With more than one gap, cells.index finds only the first.
    return _listed(gaps, repeats, slice(1))[:most]


WINNING_POINTS = Exercise(
    lesson=8,
    model=winning_points,
    cases=lambda: _both_colors(
        *("XX.XX ..... .....", "XXX.. ..... .....", "XXXXO ..... ....."),
        *("OO.OO ..... .....", "..X ..X ... ..X ..X", ".XXXX. ...... ......"),
        *("XXXX.X ...... ......", "X...X .X.X. ..... .X.X. X...X"),
        *("X.... .X... ..X.. ...X. .....", "..... ...X. ..X.. .X... X...."),
    ),
    random_case=lambda dice: _random_threats(dice, most_on_a_line=4),
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        *(WRONG_NUMBER.when(counts=counts) for counts in ((3, 4), (3,))),
        m.TWICE.when(repeats=True),
        m.RETURNS_EARLY.when(most=1),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("How many stones does a line hold when one more would win?"),
        N_("The winning point is the one point of that line with no stone."),
        N_("cells.index needs the value that such a point holds."),
    ],
)


def four_moves(
    board: Board,
    color: int,
    *,
    stones: int = 3,
    repeats: bool = False,
    keep: slice = slice(None),
    **search: Any,
) -> list[Point]:
    return _listed(_gaps(board, color, stones, **search), repeats, keep)


ONE_GAP = Mistake(
    "one_gap_only", N_("Such a line has two empty points, and either makes a four.")
)
_THREES = (
    *("XX.X. ..... .....", "XX... ..... .....", "XXX.O ..... ....."),
    *("OO.O. ..... .....", "..X ... ..X ... ..X", ".XXX.. ...... ......"),
    *("..XXX.. ....... .......", "X.... .X... ..X.. ..... ....."),
    *("..... ..... ..X.. .X... X....", "XXX.. ....X ....X ....X ....."),
    *("X.X.X.X ....... .......", "XXX.O ...X. ...X. ...X. ....."),
    *("X...X .X.X. ..... .X.X. ....O", "XXX..X ...... ......"),
    ".XXX.. X..... X..... X..... O.....",
)
FOUR_MOVES = Exercise(
    lesson=8,
    model=four_moves,
    cases=lambda: _both_colors(*_THREES, "XXXX. ..... ....."),
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        WRONG_NUMBER.when(stones=2),
        WRONG_NUMBER.when(stones=4),
        m.DEAD_LINES.when(dead_too=True),
        m.TWICE.when(repeats=True),
        ONE_GAP.when(keep=slice(1)),
        ONE_GAP.when(keep=slice(-1, None)),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("Start from winning_points. What does a line hold one move before a four?"),
        N_("It needs three stones of color, and its other two points must be empty."),
        N_("Add both empty points, unless they are in your list already."),
    ],
)


def best_value(
    tree: Any,
    my_turn: bool,
    *,
    next_turn: tuple[bool, bool] = (True, False),
    picks: tuple[Any, Any] = (min, max),
    keep: slice = slice(None),
) -> Any:
    if not isinstance(tree, list):
        return tree
    settings: dict[str, Any] = {"next_turn": next_turn, "picks": picks, "keep": keep}
    values = [best_value(each, next_turn[my_turn], **settings) for each in tree[keep]]
    return picks[my_turn](values)


def _random_tree(dice: Dice, depth: int) -> Any:
    branches = dice.pick((0, 1, 2, 2, 3)) if depth else 0
    if not branches:
        return dice.roll(0, 20) * dice.pick((1, -1))
    return [_random_tree(dice, depth - 1) for _branch in range(branches)]


NO_TURNS = Mistake(
    "turns_do_not_alternate",
    N_("One player is choosing at level after level of the tree."),
)
AIMS = Mistake(
    "min_max_swapped", N_("A player is choosing what is best for the other player.")
)
BEST_VALUE = Exercise(
    lesson=8,
    model=best_value,
    cases=lambda: [
        (tree, my_turn)
        for tree in (
            *(7, [1, 4], [-3, -8], [[3, 5], [2, 9]], [4, [6, 1], [5, 8]]),
            [[[1, 8], [6, 3]], [[9, 2], [4, 5]]],
            [[[[5, -1], 2], [7, [0, 3]]], [[-4, [8, 6]], 1]],
        )
        for my_turn in (True, False)
    ],
    random_case=lambda dice: (_random_tree(dice, 3), dice.pick((True, False))),
    read=readers.number,
    starter={"next_turn": (False, True)},
    mistakes=[
        NO_TURNS.when(next_turn=(False, True)),
        NO_TURNS.when(next_turn=(False, False)),
        NO_TURNS.when(next_turn=(True, True)),
        *(AIMS.when(picks=picks) for picks in ((max, min), (max, max), (min, min))),
        m.RETURNS_EARLY.when(keep=slice(1)),
    ],
    hints=[
        N_("In the example, who chooses between 2 and 9?"),
        N_("Look at what the function passes on when it calls itself."),
        N_("not turns True into False, and False into True."),
    ],
)


def end_value(game: Game, *, values: tuple[int, int, int] = (0, 1, -1)) -> int:
    return values[game.winner or EMPTY]


def _games(*records: str) -> list[list[Game]]:
    return [[Game.from_moves(moves, size=3, connect=3)] for moves in records]


def _random_game(dice: Dice, moves: int) -> list[Game]:
    game = Game(size=3, connect=3)
    for point in dice.shuffled(every_point(3, 3))[:moves]:
        if not game.is_over:
            game.play(point)
    return [game]


_FINISHED = (
    *("a3 a2 b3 b2 c3", "a3 a2 b3 b2 c1 c2", "a3 b3 c3 b2 a2 c2 b1 a1 c1"),
    *("a3 b3 c3 a2 b2 c2 b1 a1 c1", "b3 c3 a3 b2 c1 a1"),
)
WRONG_SIGN = Mistake(
    "sides_swapped", N_("Your values have the wrong sign. They are Black's view.")
)
DRAW_SCORED = Mistake("no_draw", N_("A draw is scored as if somebody had won."))
WHITE_SCORED = Mistake(
    "wrong_value", N_("A win for White does not get the value that it should.")
)
END_VALUE = Exercise(
    lesson=8,
    model=end_value,
    cases=lambda: [
        *_games(*_FINISHED),
        [Game.from_moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")],
        [Game.from_moves("h8 a1 i8 a2 j8 a3 k8 a4 o1 a5")],
    ],
    random_case=lambda dice: _random_game(dice, 9),
    read=readers.number,
    mistakes=[
        WRONG_SIGN.when(values=(0, -1, 1)),
        *(DRAW_SCORED.when(values=(draw, 1, -1)) for draw in (1, -1)),
        *(WHITE_SCORED.when(values=(0, 1, white)) for white in (0, 1, WHITE)),
    ],
    hints=[
        N_("game.winner is BLACK, WHITE, or None after a draw."),
        N_("There are three endings, so your function needs three returns."),
        N_("Test for BLACK, then for WHITE. What is left is a draw."),
    ],
)


def minimax(
    game: Game,
    *,
    picks: tuple[Any, Any] = (max, min),
    keep: slice = slice(None),
    depth: int = 9,
    **scoring: Any,
) -> int:
    game = game.copy()

    def value(depth: int) -> int:
        if game.is_over or depth == 0:
            return end_value(game, **scoring)
        values = []
        for point in game.empty_points()[keep]:
            game.play(point)
            values.append(value(depth - 1))
            game.undo()
        return int(picks[game.to_move == WHITE](values))

    return value(depth)


ONE_MOVE = Mistake(
    "one_move_only", N_("Only one of the possible moves decides your answer.")
)
SHALLOW = Mistake(
    "looks_one_move_ahead",
    N_(
        "Only a win on the very next move is seen. Wins and losses that come later "
        "never reach your answer."
    ),
)
NOT_UNDONE = Mistake(
    "input_altered",
    N_("The game is not left as it was. Each move that you try needs one undo."),
)
MINIMAX = Exercise(
    lesson=8,
    model=minimax,
    cases=lambda: _games(
        *_FINISHED,
        *("a3 b3 c3 b2 a2 c2 b1 a1", "a3 b3 c3 a2 b2 c2 b1", "a3 b3 c3 b2 a2 c2"),
        *("a3 a2 b3 b2 a1", "b2 b3 a3 c1 a1", "a3 b2 c1 c3 a1", "a3 b2 c3 b3 b1"),
        *("b3 b2 a2 a3 c2 a1", "b1 a1 c2 c3 a2 b3", "b2 b3 a3 c1", "a3 b2 c1 b3"),
        *("b3 b2 b1 a3 c1", "b3 b2 b1 a1"),
    ),
    random_case=lambda dice: _random_game(dice, 8 - dice.roll(0, 3)),
    read=readers.number,
    mistakes=[
        *(AIMS.when(picks=picks) for picks in ((min, max), (max, max), (min, min))),
        WRONG_SIGN.when(picks=(min, max), values=(0, -1, 1)),
        m.RETURNS_EARLY.when(keep=slice(1)),
        ONE_MOVE.when(keep=slice(-1, None)),
        SHALLOW.when(depth=1),
        NOT_UNDONE,
    ],
    hints=[
        N_("A finished game needs no search: it has its end value."),
        N_("For each empty point: play it, ask minimax about the game, and undo it."),
        N_("Collect those values. Black takes the largest, and White the smallest."),
    ],
)


def double_fours(
    board: Board,
    color: int,
    *,
    needed: range = range(2, 99),
    by_lines: bool = False,
    repeats: bool = False,
    **search: Any,
) -> list[Point]:
    pairs = [
        (move, win)
        for gaps in _gaps(board, color, 3, **search)
        for move in gaps
        for win in gaps
        if win != move
    ]
    wins = Counter(move for move, _win in (pairs if by_lines else set(pairs)))
    moves = sorted(move for move in wins if wins[move] in needed)
    return [move for move in moves for _copy in range(wins[move] if repeats else 1)]


SAME_POINT = Mistake(
    "same_point_counted_twice",
    N_("Two fours that need the same point are blocked by one stone."),
)
SINGLE_FOUR = Mistake(
    "single_four_counts", N_("You list moves that leave only one winning point.")
)
EXACTLY_TWO = Mistake(
    "exactly_two_only", N_("A move that leaves three or more winning points is missed.")
)
DOUBLE_FOURS = Exercise(
    lesson=8,
    model=double_fours,
    cases=lambda: _both_colors(
        *_THREES,
        *(".OOO.. ...... ......", "..X ..X ..X ... ... ...", "... .X. .X. .X. ... ..."),
        "...... .X.... ..X... ...X.. ...... ......",
        "...... ....X. ...X.. ..X... ...... ......",
        ".XXX.. ....X. ....X. ....X. ......",
    ),
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        SINGLE_FOUR.when(needed=range(1, 99)),
        EXACTLY_TWO.when(needed=range(2, 3)),
        SAME_POINT.when(by_lines=True),
        m.TWICE.when(repeats=True),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("Only a move that makes a four can leave a winning point."),
        N_("On a live line with three stones, playing one gap makes the other a win."),
        N_("Collect the winning points of each move, without repeats, and count them."),
    ],
)
