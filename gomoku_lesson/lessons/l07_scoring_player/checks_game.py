"""Lesson 07: the whole player, its game, and the wins array from memory."""

from typing import Any

from gomoku_lesson.core.lines import line_table, wins_array
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Board, Exercise, Mistake
from gomoku_lesson.exercises.positions import every_point, random_position, typed
from gomoku_lesson.language import N_, _
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import layers
from gomoku_lesson.lessons.l03_wins_diagonals.checks import WINS_SIZES
from gomoku_lesson.lessons.l06_clickable_board import windows
from gomoku_lesson.lessons.l06_clickable_board.checks_game import NOT_REDRAWN
from gomoku_lesson.lessons.l06_clickable_board.windows import UNDO, Screen, Window
from gomoku_lesson.lessons.l07_scoring_player import checks

_ATTACK, _DEFENCE = (0, 220, 420, 2100, 20000), (0, 200, 400, 2000, 10000)


def _scores(board: Board, color: int) -> dict[Point, int]:
    """Each empty point's score, as the lesson defines it."""
    shape = len(board), len(board[0])
    sums = {(r, c): [0, 0, 0] for r, c in every_point(*shape) if board[r][c] == EMPTY}
    for line in line_table(shape).points:
        cells = [board[row][col] for row, col in line]
        mine, theirs = cells.count(color), cells.count(opponent(color))
        for point in sums.keys() & line:
            sums[point][0] += 0 if theirs else _ATTACK[mine]
            sums[point][1] += 0 if mine else _DEFENCE[theirs]
            sums[point][2] += 1
    return {point: max(a, d) + lines for point, (a, d, lines) in sums.items()}


def _position(board: Board, color: int) -> tuple[Board, Any, int]:
    return board, wins_array((len(board), len(board[0]))).tolist(), color


def _random_position(dice: Dice) -> tuple[Board, Any, int]:
    board = random_position(dice, "....XO", 3)
    board[0][0] = EMPTY
    return _position(board, dice.pick((BLACK, WHITE)))


def _merit(point: Point, _answer: Any, board: Board, _wins: Any, color: int) -> Any:
    return checks.Choice(_scores(board, color).get(point), point)


def _describe_move(seen: Any) -> str:
    text = _("{point}, which scores {score}")
    if seen.value.merit is None:
        text = _("{point}, which is not an empty point")
    return text.format(point=seen.value.point, score=seen.value.merit)


WRONG_SCORE = Mistake(
    "wrong_point_score",
    "A point's score should use the larger of its two sums, and only that one.",
)
NO_TIE_BREAK = Mistake(
    "ties_not_broken",
    "Between equal sums, your player does not prefer the point with more lines.",
)
CHOOSE_MOVE = Exercise(
    "choose_move",
    cases=lambda: [
        _position(typed(text), color)
        for text in (
            "..... ..... ..... ..... .....",
            "...... .XXX.. ...... ...... O....O",
            "XXXX.. ...... ...... ...... ..OOOO",
            "O.... .X... .X... .X... .X... .....",
            "X.X... ...... ...O.. ...O.. ......",
            "XXX.. ...O. ...O. ..... X.O.X",
            "XXOOX OOXXO XXOOX OOXXO XXO.O",
        )
        for color in (BLACK, WHITE)
    ],
    random_case=_random_position,
    read=readers.pair,
    probe=_merit,
    describe=_describe_move,
    sketch=checks.draw_choice,
    mistakes=[
        WRONG_SCORE.edit(
            "max(attack, defence)", "attack + defence", "attack", "defence"
        ),
        NO_TIE_BREAK.edit(" + len(lines)", ""),
        checks.SIDES_SWAPPED.edit("(lines, mine, theirs)", "(lines, theirs, mine)"),
        m.ONE_COLOR.starting_with("color = WHITE", "color = BLACK"),
    ],
    hints=[
        N_("The opponent's colour is: WHITE if color == BLACK else BLACK"),
        N_("The cell that drew the two pictures has the loops that you need."),
        N_("At each empty point: scores[row][col] = max(attack, defence) + len(lines)"),
    ],
)

# A player may break ties in any way, so these clicks are chosen as the game goes.
_GOOD, _TAKEN = 0, 1


def _play_through(_value: None, _answer: Any, window: Window, *shape: int) -> Screen:
    for action in window.clicks:
        if action == UNDO:
            window.press(UNDO)
        elif action == _TAKEN:
            window.press(window.labels.index("X") if "X" in window.labels else 0)
        else:
            scores = _scores(window.board, BLACK) if window.board else {}
            row, col = max(scores, key=scores.__getitem__, default=(0, 0))
            window.press(row * shape[1] + col)
    screen = window.screen(lambda labels: (labels.count("X"), labels.count("O")))
    if window.labels.count("O") == 1 == window.labels.count("X"):
        board, reply = window.board, divmod(window.labels.index("O"), shape[1])
        board[reply[0]][reply[1]] = EMPTY
        if (scores := _scores(board, WHITE))[reply] < max(scores.values()):
            return Screen(
                "poor", _("O is not on a point with the best score."), window.board
            )
    return screen


OUT_OF_TURN = Mistake(
    "moves_out_of_turn",
    "The computer moves even after a refused click, when it is still Black's turn.",
)
ONE_UNDONE = Mistake(
    "undo_leaves_whites_turn",
    "After Undo it is White's turn. It must always be Black's.",
)
NO_REPLY = Mistake("no_reply", "The computer's move is never played.")
COMPUTER_GAME = Exercise(
    "computer_game",
    cases=lambda: [
        *((Window(*clicks), 3, 5) for clicks in ([], [_GOOD], [_GOOD, _TAKEN], [UNDO])),
        *((Window(_GOOD, _GOOD, *clicks), 3, 5) for clicks in ([UNDO], [UNDO, _GOOD])),
        *((Window(*clicks), 5, 6) for clicks in ([_GOOD], [_GOOD, _GOOD, UNDO])),
        *((Window(*[_GOOD] * 8, *clicks), 3, 5) for clicks in ([], [UNDO])),  # a draw
    ],
    read=readers.anything,
    probe=_play_through,
    has_callbacks=True,
    sketch=windows.draw_screens,
    mistakes=[
        OUT_OF_TURN.edit('state["turn"] == WHITE and ', ""),
        OUT_OF_TURN.edit('state["turn"] == WHITE and not state["over"]', "True"),
        ONE_UNDONE.edit('state["turn"] == WHITE:', "False:"),
        ONE_UNDONE.edit('state["turn"] == WHITE:', "True:"),
        NO_REPLY.edit('state["turn"] == WHITE and', "False and"),
        NOT_REDRAWN.edit("undo)\n    redraw()", "undo)"),
        NOT_REDRAWN.edit("(state)\n        redraw()", "(state)"),
    ],
    hints=[
        N_("Copy the body of your clickable_game. Only click and undo need more code."),
        N_(
            'In click, after play_move: if state["turn"] == WHITE '
            'and not state["over"]:'
        ),
        N_("choose_move only returns a point. Give its row and col to my.play_move."),
    ],
)


WINS_FROM_MEMORY = layers.exercise(
    "wins_from_memory",
    WINS_SIZES,
    hints=[
        N_("First list all the lines. Then count them, make the array, and fill it."),
        N_("Try each direction from each point. Keep a line if it stays on the board."),
        N_("A line's points are (row + step * d_row, col + step * d_col)."),
    ],
)
