"""Lesson 04: a counter for every line."""

import numpy as np

from gomoku_lesson.core.lines import line_table, wins_array
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Board,
    Exercise,
    Mistake,
    Sketch,
    Trial,
    board_of,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    every_point,
    random_board,
    random_point,
    typed,
)
from gomoku_lesson.language import N_, _


def lines_through(
    wins: list[list[list[bool]]],
    row: int,
    col: int,
    *,
    swap: bool = False,
    wanted: bool = True,
    keep: slice = slice(None),
    numbers: slice = slice(None),
    first: int = 0,
    fixed_size: int = 0,
    listed: str = "numbers",
) -> list[int]:
    marks = wins[col][row] if swap else wins[row][col]
    found = [k for k in range(fixed_size or len(marks))[numbers] if marks[k] == wanted]
    if listed != "numbers":
        return list(marks) if listed == "all marks" else [marks[k] for k in found]
    return [first + k for k in found[keep]]


def _random_wins(dice: Dice) -> tuple[object, ...]:
    wins = wins_array((dice.roll(3, 5), dice.roll(3, 5)), 3).tolist()
    return wins, *random_point(dice, wins)


def _draw_lines_through(trial: Trial) -> list[Sketch]:
    wins = np.array(trial.case["wins"])
    lines = [
        [(row, col) for row, col in np.argwhere(wins[:, :, k]).tolist()]
        for k in trial.expected.value
    ]
    point = trial.case["row"], trial.case["col"]
    caption = _("The lines through the point")
    return [Sketch(board_of(trial.case), caption, rings=[point], lines=lines)]


MARKS_LISTED = Mistake(
    "entries_listed",
    N_("You list what the array holds, True or False, and not the lines' numbers."),
)
OTHER_LINES = Mistake(
    "other_lines_listed", N_("These are the lines that miss the point.")
)
FIXED_COUNT = Mistake(
    "fixed_size", N_("Your code expects 572 lines. Other boards have other numbers.")
)
LINES_THROUGH = Exercise(
    lesson=4,
    model=lines_through,
    cases=lambda: [
        (wins_array(shape, connect).tolist(), *point)
        for shape, connect, points in (
            ((3, 3), 3, [(0, 1), (0, 0), (1, 1), (2, 0), (1, 2)]),
            ((3, 5), 3, [(0, 4), (2, 1)]),
            ((6, 4), 4, [(5, 0), (2, 3)]),
            ((15, 15), 5, [(10, 14)]),
        )
        for point in points
    ],
    random_case=_random_wins,
    read=readers.numbers,
    sketch=_draw_lines_through,
    mistakes=[
        m.SWAPPED.when(swap=True),
        *(MARKS_LISTED.when(listed=what) for what in ("marks", "all marks")),
        OTHER_LINES.when(wanted=False),
        m.RETURNS_EARLY.when(keep=slice(1)),
        m.RETURNS_EARLY.when(numbers=slice(1)),
        m.OFF_BY_ONE.when(first=1),
        FIXED_COUNT.when(fixed_size=572),
    ],
    hints=[
        N_("wins[row][col] is a list, with one True or False for each line."),
        N_("Loop over the line numbers. That list's length says how many there are."),
        N_("Where wins[row][col][k] is true, add k itself to your list."),
    ],
)


def add_stone(
    counts: list[int],
    lines: list[int],
    *,
    goal: int = 5,
    change: str = "add",
    by_position: bool = False,
    stop: str = "",
    last_only: bool = False,
) -> bool:
    won = False
    for k in range(len(lines)) if by_position else lines:
        count = {"add": counts[k] + 1, "set": 1, "copy": counts[k] + 1}[change]
        counts[k] = counts[k] if change == "copy" else count
        won = count >= goal or (won and not last_only)
        if stop == "first" or (stop == "win" and won):
            break
    return won


def _random_counters(dice: Dice) -> tuple[list[int], list[int]]:
    counts = dice.several(range(5), 3, 7)
    return counts, sorted(set(dice.several(range(len(counts)), 1, 5)))


NOT_COUNTED = Mistake(
    "counters_not_updated", N_("The counters do not end up one higher than they were.")
)
WRONG_COUNTERS = Mistake(
    "wrong_counters",
    N_(
        "You change the wrong counters. It is the items of lines that are line numbers."
    ),
)
LAST_DECIDES = Mistake(
    "last_line_decides", N_("A five is forgotten when a later line is not a five.")
)
NEVER_WINS = Mistake(
    "never_wins", N_("The counters are right, but your function never reports a five.")
)
ALWAYS_WINS = Mistake(
    "always_wins",
    N_("The counters are right, but your function always reports a five."),
)
ADD_STONE = Exercise(
    lesson=4,
    model=add_stone,
    cases=lambda: [
        *(([0, 0, 0], [1]), ([1, 0, 2], [0, 2]), ([3, 0, 0], [0]), ([0, 4, 0], [1])),
        *(([4, 0, 2], [0, 2]), ([2, 0, 4], [0, 2]), ([4, 1, 1], [1, 2])),
        *(([4, 4, 3, 0], [0, 1, 2, 3]), ([0, 3, 2, 4, 1, 3], [1, 2, 5])),
    ],
    random_case=_random_counters,
    read=readers.truth,
    changes=["counts"],
    clues=lambda: [([5, 0], [0])],
    mistakes=[
        m.FOUR_WINS.when(goal=4),
        m.NEEDS_SIX.when(goal=6),
        NEVER_WINS.when(goal=99),
        ALWAYS_WINS.when(goal=0),
        NOT_COUNTED.when(change="set"),
        NOT_COUNTED.when(change="copy"),
        WRONG_COUNTERS.when(by_position=True),
        m.RETURNS_EARLY.when(stop="first"),
        m.RETURNS_EARLY.when(stop="win"),
        LAST_DECIDES.when(last_only=True),
    ],
    hints=[
        N_("One new stone is one more stone on each line through its point."),
        N_("A line is won when its counter says that all of its points are yours."),
        N_("won starts as False. What should it become when a line is full?"),
    ],
)


def live_lines(
    mine: list[int],
    theirs: list[int],
    *,
    kinds: tuple[str, ...] = ("empty", "mine", "theirs"),
    numbers: slice = slice(None),
    first: int = 0,
    collect: str = "",
) -> list[int]:
    kind = [
        ["empty", "mine", "theirs", "both"][(own > 0) + 2 * (other > 0)]
        for own, other in zip(mine, theirs, strict=True)
    ]
    live = [k for k in range(len(kind))[numbers] if kind[k] in kinds]
    if collect:
        return [(mine if collect == "mine" else theirs)[k] for k in live]
    return [first + k for k in live]


def _random_lines(dice: Dice) -> list[list[int]]:
    pairs = [(own, other) for own in range(5) for other in range(5) if own + other <= 5]
    return [list(side) for side in zip(*dice.several(pairs, 1, 8), strict=True)]


ONE_SIDE = Mistake(
    "one_side_only", N_("You keep one player's live lines, but not the other's.")
)
EMPTY_LINES = Mistake(
    "empty_lines_left_out", N_("A line with no stones at all can still be won.")
)
ONLY_EMPTY = Mistake(
    "only_empty_lines", N_("One stone does not kill a line. It takes both colours.")
)
DEAD_INSTEAD = Mistake("dead_lines_listed", N_("These are the dead lines."))
NOT_NUMBERS = Mistake(
    "counters_listed", N_("You list the counters, and not the numbers of their lines.")
)
LIVE_LINES = Exercise(
    lesson=4,
    model=live_lines,
    cases=lambda: [
        *(([0], [0]), ([1], [0]), ([0], [1]), ([1], [1]), ([1, 2], [3, 0])),
        ([1, 2, 0], [1, 1, 0]),
        *(([2, 1, 0, 0], [0, 3, 0, 4]), ([0, 4, 1, 2, 0, 3], [2, 1, 0, 2, 0, 0])),
    ],
    random_case=_random_lines,
    read=readers.numbers,
    mistakes=[
        ONE_SIDE.when(kinds=("empty", "mine")),
        ONE_SIDE.when(kinds=("empty", "theirs")),
        ONE_SIDE.when(kinds=("mine",)),
        EMPTY_LINES.when(kinds=("mine", "theirs")),
        ONLY_EMPTY.when(kinds=("empty",)),
        DEAD_INSTEAD.when(kinds=("both",)),
        *(NOT_NUMBERS.when(collect=whose) for whose in ("mine", "theirs")),
        m.DEAD_LINES.when(kinds=("mine", "theirs", "both")),
        m.DEAD_LINES.when(kinds=("empty", "mine", "theirs", "both")),
        m.RETURNS_EARLY.when(numbers=slice(1)),
        m.OFF_BY_ONE.when(first=1),
    ],
    hints=[
        N_("Loop over the line numbers, so that you can look in both lists."),
        N_("Line k is dead when mine[k] and theirs[k] are both above 0."),
        N_("So it is live when at least one of them is 0. Collect k, not the count."),
    ],
)


def take_back(
    board: Board,
    row: int,
    col: int,
    counts: list[int],
    lines: list[int],
    *,
    change: int | None = -1,
    lifts: bool = True,
    which: str = "lines",
    swap: bool = False,
) -> None:
    if lifts:
        board[col if swap else row][row if swap else col] = EMPTY
    everything, by_position = list(range(len(counts))), list(range(len(lines)))
    chosen = {"lines": lines, "first": lines[:1], "all": everything, "few": by_position}
    for k in chosen[which]:
        counts[k] = 0 if change is None else counts[k] + change


def _random_undo(dice: Dice) -> tuple[object, ...]:
    board = random_board(dice, "..XO", most=4)
    row, col = random_point(dice, board)
    board[row][col] = dice.pick((BLACK, WHITE))
    return _undo(board, row, col)


def _undo(board: Board, row: int, col: int) -> tuple[object, ...]:
    table = line_table((len(board), len(board[0])), connect=3)
    counts = [
        sum(board[r][c] == board[row][col] for r, c in line) for line in table.points
    ]
    return board, row, col, counts, table.through[row, col]


NOT_RESTORED = Mistake(
    "counters_not_restored",
    N_("The stone is taken away, but the counters are not what they were before it."),
)
STONE_LEFT = Mistake("stone_not_removed", N_("The stone is still on the board."))
TAKE_BACK = Exercise(
    lesson=4,
    model=take_back,
    cases=lambda: [
        *(_undo(typed(".X. ... ..."), 0, 1), _undo(typed("... .X. ..."), 1, 1)),
        *(_undo(typed("XX. .O. ..."), 0, 1), _undo(typed("X.. OXO ..X"), 1, 2)),
        _undo(typed("XOX. .XO. ...X"), 2, 3),
    ],
    random_case=_random_undo,
    read=readers.anything,
    changes=["board", "counts"],
    sketch=sketches.boards_after,
    starter={"change": 0},
    mistakes=[
        *(NOT_RESTORED.when(change=change) for change in (0, 1, -2, None)),
        STONE_LEFT.when(lifts=False),
        m.RETURNS_EARLY.when(which="first"),
        WRONG_COUNTERS.when(which="all"),
        WRONG_COUNTERS.when(which="few"),
        m.SWAPPED.when(swap=True),
    ],
    hints=[
        N_("Print counts before and after the loop."),
        N_("count is a copy of a number. Changing it does not change the list."),
        N_("Take 1 from the item of the list itself."),
    ],
)


def game_result(
    moves: list[Point],
    lines: list[list[Point]],
    size: int,
    *,
    full: str = "draw",
    unfinished: str = "playing",
    decides: str = "first",
    draw_first: bool = False,
    names: tuple[str, str] = ("black", "white"),
    any_color: bool = False,
    goal: int = 0,
    by_size: bool = False,
    power: int = 2,
) -> str:
    goal = size if by_size else goal
    winners = []
    lines = [[(row, col) for row, col in line] for line in lines]  # lists or tuples
    for number, point in enumerate(moves):
        own = moves[: number + 1] if any_color else moves[number % 2 : number + 1 : 2]
        for line in lines:
            if point in line and sum(p in own for p in line) == (goal or len(line)):
                winners.append(names[number % 2])
    winners = [name for name in winners if name]
    is_full = len(moves) == size**power
    if not winners or (draw_first and is_full):
        return full if is_full else unfinished
    picks = {"first": winners[0], "last": winners[-1]}
    return picks.get(decides, decides if decides in winners else winners[0])


def _random_game(dice: Dice) -> tuple[object, ...]:
    size = dice.roll(3, 4)
    lines = [list(line) for line in line_table(size, dice.roll(3, size)).points]
    length = min(size * size, dice.roll(0, size * size + 3))
    return dice.shuffled(every_point(size, size))[:length], lines, size


def _game(moves: str, size: int = 3) -> tuple[object, ...]:
    points = [(int(move[0]), int(move[1])) for move in moves.split()]
    return points, [list(line) for line in line_table(size, min(size, 5)).points], size


NO_DRAW = Mistake("no_draw", N_("A full board with no winner is not seen as the end."))
EARLY_DRAW = Mistake(
    "draw_too_soon", N_("You call a draw when the game has been won, or is not over.")
)
FIVE_ASSUMED = Mistake(
    "fixed_connect", N_("Your code expects all lines to be of one fixed length.")
)
MISCOUNTED_BOARD = Mistake(
    "draw_too_soon", N_("You call the board full too soon. How many points has it?")
)
SIZE_FOR_LENGTH = Mistake(
    "size_for_connect",
    N_("Your code takes a line to be as long as the board is wide. It can be shorter."),
)
LOSER_NAMED = Mistake(
    "turns_reversed",
    N_("You name the wrong player. Who played the stone that filled the line?"),
)
GAME_RESULT = Exercise(
    lesson=4,
    model=game_result,
    cases=lambda: [
        *(_game(""), _game("00 01 02"), _game("00 10 01 11 02")),
        *(_game("00 10 01 11 22 12"), _game("00 10 01 11 02 12")),
        *(_game("00 10 01 11 22 12 02"), _game("00 01 02 11 10 12 21 20")),
        *(_game("00 01 02 11 10 12 21 20 22"), _game("00 01 02 10 11 12 21 20 22")),
        *(_game("00 10 01 11 02 12 03 13", 5), _game("00 10 01 11 02 12 03 13 04", 5)),
        _game("00 10 01 11 02 12 03 13 44 14 04", 5),
        ([(0, 0), (1, 1), (0, 1)], [[(0, 0), (0, 1)]], 3),
        _game("77 00 66 01 55 02 44 03", 15),
        _game("77 00 66 01 55 02 44 03 88", 15),
    ],
    random_case=_random_game,
    read=readers.word,
    sketch=sketches.with_moves,
    mistakes=[
        NO_DRAW.when(full="playing"),
        EARLY_DRAW.when(unfinished="draw"),
        EARLY_DRAW.when(draw_first=True),
        MISCOUNTED_BOARD.when(power=1),
        *(m.AFTER_THE_END.when(decides=who) for who in ("last", "black", "white")),
        LOSER_NAMED.when(names=("white", "black")),
        m.ONE_COLOR.when(names=("black", "")),
        m.ANY_COLOR.when(any_color=True),
        FIVE_ASSUMED.when(goal=5),
        FIVE_ASSUMED.when(goal=3),
        SIZE_FOR_LENGTH.when(by_size=True),
    ],
    hints=[
        N_("Keep a list of counters for each player, and replay the moves in order."),
        N_("Return as soon as a counter reaches the length of its line."),
        N_("After the loop nobody has won. Compare len(moves) with the board's size."),
    ],
)
