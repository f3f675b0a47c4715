"""Lesson 04: a counter for every line."""

import numpy as np

from gomoku_lesson.core.lines import line_table, wins_array
from gomoku_lesson.core.points import BLACK, WHITE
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
from gomoku_lesson.exercises.writing_tests import bug, tests_for
from gomoku_lesson.language import N_, _
from gomoku_lesson.lessons.worked import with_answer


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
    "You list what the array holds, True or False, and not the lines' numbers.",
)
OTHER_LINES = Mistake("other_lines_listed", "These are the lines that miss the point.")
FIXED_COUNT = Mistake(
    "fixed_size", "Your code expects 572 lines. Other boards have other numbers."
)
LINES_THROUGH = Exercise(
    "lines_through",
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
        m.SWAPPED.starting_with("row, col = col, row"),
        MARKS_LISTED.edit("append(k)", "append(True)"),
        MARKS_LISTED.edit("return lines", "return wins[row][col]"),
        OTHER_LINES.edit("if wins", "if not wins"),
        m.RETURNS_EARLY.edit("return lines", "return lines[:1]", "    return lines"),
        m.OFF_BY_ONE.edit("append(k)", "append(k + 1)"),
        FIXED_COUNT.edit("len(wins[row][col])", "572"),
    ],
    hints=[
        N_("wins[row][col] is a list, with one True or False for each line."),
        N_("Loop over the line numbers. That list's length says how many there are."),
        N_("Where wins[row][col][k] is true, add k itself to your list."),
    ],
)


def _random_counters(dice: Dice) -> tuple[list[int], list[int]]:
    counts = dice.several(range(5), 3, 7)
    return counts, sorted(set(dice.several(range(len(counts)), 1, 5)))


NOT_COUNTED = Mistake(
    "counters_not_updated", "The counters do not end up one higher than they were."
)
WRONG_COUNTERS = Mistake(
    "wrong_counters",
    "You change the wrong counters. It is the items of lines that are line numbers.",
)
LAST_DECIDES = Mistake(
    "last_line_decides", "A five is forgotten when a later line is not a five."
)
NEVER_WINS = Mistake(
    "never_wins", "The counters are right, but your function never reports a five."
)
ALWAYS_WINS = Mistake(
    "always_wins",
    "The counters are right, but your function always reports a five.",
)
ADD_STONE = Exercise(
    "add_stone",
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
        m.FOUR_WINS.edit(">= 5", ">= 4"),
        m.NEEDS_SIX.edit(">= 5", "> 5"),
        NEVER_WINS.edit("won = True", "won = False"),
        ALWAYS_WINS.edit("won = False", "won = True"),
        NOT_COUNTED.edit("+= 1", "= 1").starting_with("counts = list(counts)"),
        WRONG_COUNTERS.edit("in lines", "in range(len(lines))"),
        m.RETURNS_EARLY.edit("return won", "    return won"),
        m.RETURNS_EARLY.edit("won = True", "return True"),
        LAST_DECIDES.edit("if counts", "won = False\n        if counts"),
    ],
    hints=[
        N_("One new stone is one more stone on each line through its point."),
        N_("A line is won when its counter says that all of its points are yours."),
        N_("won starts as False. What should it become when a line is full?"),
    ],
)


ADD_STONE_TESTS = tests_for(
    "add_stone_tests",
    with_answer(ADD_STONE),
    bugs=[
        bug(N_("It says that four stones win.")).edit(">= 5", ">= 4"),
        bug(N_("It waits for a sixth stone.")).edit(">= 5", ">= 6"),
        bug(N_("It stops after the first line in the list.")).edit(
            "in lines", "in lines[:1]"
        ),
        bug(N_("It forgets a five if a later line in the list is not a five.")).edit(
            "if counts", "won = False\n        if counts"
        ),
    ],
    hints=[
        N_("Take one bug that is not caught. When would it give the wrong answer?"),
        N_("One test must expect False. Two need more than one number in lines."),
        N_("Put a 4 on the first of two lines. In another test, put it on the last."),
    ],
)


def _random_lines(dice: Dice) -> list[list[int]]:
    pairs = [(own, other) for own in range(5) for other in range(5) if own + other <= 5]
    return [list(side) for side in zip(*dice.several(pairs, 1, 8), strict=True)]


ONE_SIDE = Mistake(
    "one_side_only", "You keep one player's live lines, but not the other's."
)
EMPTY_LINES = Mistake(
    "empty_lines_left_out", "A line with no stones at all can still be won."
)
ONLY_EMPTY = Mistake(
    "only_empty_lines", "One stone does not kill a line. It takes both colours."
)
DEAD_INSTEAD = Mistake("dead_lines_listed", "These are the dead lines.")
NOT_NUMBERS = Mistake(
    "counters_listed", "You list the counters, and not the numbers of their lines."
)
_IS_LIVE = "mine[k] == 0 or theirs[k] == 0"
LIVE_LINES = Exercise(
    "live_lines",
    cases=lambda: [
        *(([0], [0]), ([1], [0]), ([0], [1]), ([1], [1]), ([1, 2], [3, 0])),
        ([1, 2, 0], [1, 1, 0]),
        *(([2, 1, 0, 0], [0, 3, 0, 4]), ([0, 4, 1, 2, 0, 3], [2, 1, 0, 2, 0, 0])),
    ],
    random_case=_random_lines,
    read=readers.numbers,
    mistakes=[
        ONE_SIDE.edit(
            _IS_LIVE, "theirs[k] == 0", "mine[k] == 0", "mine[k] and not theirs[k]"
        ),
        EMPTY_LINES.edit(_IS_LIVE, "(mine[k] == 0) != (theirs[k] == 0)"),
        ONLY_EMPTY.edit(" or ", " and "),
        DEAD_INSTEAD.edit(_IS_LIVE, "mine[k] and theirs[k]"),
        NOT_NUMBERS.edit("append(k)", "append(mine[k])", "append(theirs[k])"),
        m.DEAD_LINES.edit(_IS_LIVE, "mine[k] or theirs[k]", "True"),
        m.RETURNS_EARLY.edit("return live", "    return live"),
        m.OFF_BY_ONE.edit("append(k)", "append(k + 1)"),
    ],
    hints=[
        N_("Loop over the line numbers, so that you can look in both lists."),
        N_("Line k is dead when mine[k] and theirs[k] are both above 0."),
        N_("So it is live when at least one of them is 0. Collect k, not the count."),
    ],
)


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
    "The stone is taken away, but the counters are not what they were before it.",
)
STONE_LEFT = Mistake("stone_not_removed", "The stone is still on the board.")
TAKE_BACK = Exercise(
    "take_back",
    cases=lambda: [
        *(_undo(typed(".X. ... ..."), 0, 1), _undo(typed("... .X. ..."), 1, 1)),
        *(_undo(typed("XX. .O. ..."), 0, 1), _undo(typed("X.. OXO ..X"), 1, 2)),
        _undo(typed("XOX. .XO. ...X"), 2, 3),
    ],
    random_case=_random_undo,
    read=readers.anything,
    changes=["board", "counts"],
    sketch=sketches.boards_after,
    mistakes=[
        NOT_RESTORED.edit("-= 1", "-= 0", "+= 1", "-= 2", "= 0"),
        STONE_LEFT.edit("= EMPTY", "== EMPTY"),
        m.RETURNS_EARLY.edit("in lines", "in lines[:1]"),
        WRONG_COUNTERS.edit(
            "in lines", "in range(len(counts))", "in range(len(lines))"
        ),
        m.SWAPPED.edit("[row][col]", "[col][row]"),
    ],
    hints=[
        N_("Watch the failing case. Does counts change inside the loop?"),
        N_("count is a copy of a number. Changing it does not change the list."),
        N_("Take 1 from the item of the list itself."),
    ],
)


def _position(text: str, color: int, connect: int = 3) -> tuple[object, ...]:
    board = typed(text)
    return wins_array((len(board), len(board[0])), connect).tolist(), board, color


def _random_position(dice: Dice) -> tuple[object, ...]:
    board = random_board(dice, ".XO", most=5)
    wins = wins_array((len(board), len(board[0])), 3).tolist()
    return wins, board, dice.pick((BLACK, WHITE))


NOT_ADDED = Mistake(
    "counters_not_updated",
    "A counter never gets past 1. Each stone on its line should add 1 to it.",
)
LINE_COUNTS = Exercise(
    "line_counts",
    cases=lambda: [
        *(_position(".X. ... ...", BLACK), _position("XX. .O. ...", BLACK)),
        *(_position("XX. .O. ...", WHITE), _position("... ... ...", WHITE)),
        *(_position("XXXX ..O. O..X", BLACK), _position("O.. X.O O.. OXO", WHITE)),
        _position("XXXXX. ...... .O.... ...... .....X", BLACK, connect=5),
    ],
    random_case=_random_position,
    read=readers.fractions,
    mistakes=[
        m.ANY_COLOR.edit("== color", "!= EMPTY"),
        m.ONE_COLOR.starting_with("color = BLACK"),
        NOT_ADDED.edit("+= 1", "= 1"),
        FIXED_COUNT.edit("len(wins[0][0])", "572"),
        m.RETURNS_EARLY.edit("return counts", "    return counts"),
    ],
    hints=[
        N_("Start with a list of zeros, one for each line. Return it at the very end."),
        N_("Two loops visit every point. Skip the points that do not hold color."),
        N_("For each k in my.lines_through(wins, row, col), add 1 to counts[k]."),
    ],
)


def _random_game(dice: Dice) -> tuple[object, ...]:
    size = dice.roll(3, 4)
    lines = [list(line) for line in line_table(size, dice.roll(3, size)).points]
    length = min(size * size, dice.roll(0, size * size + 3))
    return dice.shuffled(every_point(size, size))[:length], lines, size


def _game(moves: str, size: int = 3) -> tuple[object, ...]:
    points = [(int(move[0]), int(move[1])) for move in moves.split()]
    return points, [list(line) for line in line_table(size, min(size, 5)).points], size


NO_DRAW = Mistake("no_draw", "A full board with no winner is not seen as the end.")
EARLY_DRAW = Mistake(
    "draw_too_soon", "You call a draw when the game has been won, or is not over."
)
FIVE_ASSUMED = Mistake(
    "fixed_connect", "Your code expects all lines to be of one fixed length."
)
MISCOUNTED_BOARD = Mistake(
    "draw_too_soon", "You call the board full too soon. How many points has it?"
)
SIZE_FOR_LENGTH = Mistake(
    "size_for_connect",
    "Your code takes a line to be as long as the board is wide. It can be shorter.",
)
LOSER_NAMED = Mistake(
    "turns_reversed",
    "You name the wrong player. Who played the stone that filled the line?",
)
GAME_RESULT = Exercise(
    "game_result",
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
        NO_DRAW.edit('"draw" if', '"playing" if'),
        EARLY_DRAW.edit('else "playing"', 'else "draw"'),
        EARLY_DRAW.starting_with('if len(moves) == size * size: return "draw"'),
        MISCOUNTED_BOARD.edit("size * size", "size"),
        *(
            m.AFTER_THE_END.edit_all(
                {
                    "": "won = []",
                    'return ["black"': 'won += [["black"',
                    "[player]\n": "[player]]\n",
                    'return "draw"': f'return {pick}(won) if won else "draw"',
                }
            )
            for pick in ("list.pop", "min", "max")
        ),
        LOSER_NAMED.edit('"black", "white"', '"white", "black"'),
        m.ONE_COLOR.edit("== len(line)", "== len(line) and player == 0"),
        m.ANY_COLOR.edit(
            "[[0] * len(lines), [0] * len(lines)]", "[[0] * len(lines)] * 2"
        ),
        FIVE_ASSUMED.edit("== len(line)", "== 5", "== 3"),
        SIZE_FOR_LENGTH.edit("== len(line)", "== size"),
    ],
    hints=[
        N_("Keep a list of counters for each player, and replay the moves in order."),
        N_("Return as soon as a counter reaches the length of its line."),
        N_("After the loop nobody has won. Compare len(moves) with the board's size."),
    ],
)
