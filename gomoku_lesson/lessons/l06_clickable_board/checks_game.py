"""Lesson 06: the state of a game, its rules, and the game put together."""

from typing import Any

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake, empty_board
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l06_clickable_board import windows
from gomoku_lesson.lessons.l06_clickable_board.windows import UNDO, Screen, Window

# Moves on a board of 2 by 5, each as its row and its column.
_BLACK_WINS = "00 10 01 11 03 12 04 13 02"
_WHITE_WINS = "00 10 01 11 02 12 03 13 20 14"  # on 3 by 5
_DRAWN = "00 01 10 11 02 03 12 13 04 14"
_WON_ON_LAST_POINT = "00 12 01 13 02 14 03 21 10 22 11 23 20 24 04"  # on 3 by 5


def _points(moves: str) -> list[Point]:
    return [(int(move[0]), int(move[1])) for move in moves.split()]


def _state(rows: int, moves: str, winner: int = EMPTY) -> dict[str, Any]:
    """After these moves, on a board of five columns."""
    board, turn, points = empty_board(rows, 5), BLACK, _points(moves)
    for row, col in points:
        board[row][col], turn = turn, opponent(turn)
    over = winner != EMPTY or len(points) == rows * 5
    return {
        "board": board,
        "turn": turn,
        "over": over,
        "winner": winner,
        "moves": points,
    }


def _states() -> list[dict[str, Any]]:
    return [
        *(_state(2, moves) for moves in ("", "03", "03 12", "03 12 10", _DRAWN)),
        _state(2, _BLACK_WINS, BLACK),
        _state(3, _WHITE_WINS, WHITE),
    ]


def _read_state(state: Any) -> dict[str, Any]:
    if not isinstance(state, dict):
        raise readers.Unreadable
    if any(value is Ellipsis for value in state.values()):
        raise NotImplementedError  # which a check takes for a blank
    return dict(readers.plain(state))


def _is_separate(state: dict[str, Any], answer: Any, rows: int, cols: int) -> object:
    """The state, and how many lists two new games have between them."""
    games = answer(rows, cols), answer(rows, cols)
    lists = [each.get("moves") for each in games]
    lists += [row for each in games for row in readers.items(each.get("board", []))]
    return state, len(set(map(id, lists)))


NEW_GAME = Exercise(
    "new_game",
    cases=lambda: [(2, 3), (3, 3), (4, 2)],
    read=_read_state,
    probe=_is_separate,
    describe=lambda seen: str(seen.value[0]),
    mistakes=[
        m.SWAPPED.edit("my.make_board(rows, cols)", "my.make_board(cols, rows)"),
        m.TURNS_REVERSED.edit("BLACK", "WHITE"),
    ],
    hints=[
        N_("The last column of the table says what to put after each key."),
        N_("The colours and False are names, so write them with no quotes."),
        N_("An empty list is []. For the board, call my.make_board."),
    ],
)

DRAW_FIRST = Mistake(
    "win_called_draw", "A game that has a winner is called a draw. Both are over."
)
NO_DRAW = Mistake("draw_missed", "A full board with no five is not seen as a draw.")
WRONG_WINNER = Mistake(
    "wrong_winner",
    "The loser is named as the winner. After a move, the turn has already passed.",
)
STATUS_TEXT = Exercise(
    "status_text",
    cases=lambda: [[state] for state in _states()],
    read=windows.read_words,
    mistakes=[
        DRAW_FIRST.starting_with('if state["over"]: return "A draw"'),
        NO_DRAW.edit('state["over"]', "False"),
        WRONG_WINNER.edit_all({'"X wins"': '"O  wins"', '"O wins"': '"X wins"'}),
    ],
    hints=[
        N_("There are five sentences. Write an if with a return for each."),
        N_("A game that has a winner is over too. So ask about the winner first."),
        N_('Begin with: if state["winner"] == BLACK:'),
    ],
)


def _before_the_end(rows: int, moves: str) -> tuple[Any, ...]:
    return _state(rows, moves[:-3]), *_points(moves)[-1]


WRONG_COLOR = Mistake(
    "wrong_color_tested",
    "A five does not end your game. is_win needs the colour that has just played, "
    "and a board that has the new stone on it.",
)
REFUSAL_KEPT = Mistake(
    "refused_move_recorded", "A refused click is added to the list of moves."
)
HALF_ENDED = Mistake("win_half_recorded", 'A win must change both "over" and "winner".')
PLAY_MOVE = Exercise(
    "play_move",
    cases=lambda: [
        *((state, row, col) for state in _states() for row, col in _points("03 14")),
        *(_before_the_end(2, moves) for moves in (_BLACK_WINS, _DRAWN)),
        _before_the_end(2, _DRAWN[:-3]),
        _before_the_end(3, _WHITE_WINS),
        _before_the_end(3, _WON_ON_LAST_POINT),
    ],
    read=readers.anything,
    changes=["state"],
    sketch=sketches.boards_after,
    mistakes=[
        WRONG_COLOR.edit(
            "col, color):\n            s", 'col, state["turn"]):\n            s'
        ),
        WRONG_WINNER.edit('"] = color', '"] = state["turn"]'),
        REFUSAL_KEPT.edit('state["turn"] != color', "True"),
        HALF_ENDED.edit('state["winner"] = color', "pass"),
        HALF_ENDED.edit('color\n            state["over"] = True', "color"),
        NO_DRAW.edit("len(board) * len(board[0])", "-1"),
    ],
    hints=[
        N_(
            'handle_click changes state["turn"]. So keep it first, in a variable color.'
        ),
        N_('Steps 3 to 5 all belong inside: if state["turn"] != color:'),
        N_("The board has len(board) * len(board[0]) points."),
    ],
)

STILL_OVER = Mistake(
    "still_over",
    'After the last move of a game is taken back, "over" or "winner" is still set.',
)
TURN_KEPT = Mistake(
    "turn_not_restored", "The player whose move was taken back must play next."
)
MOVE_KEPT = Mistake(
    "move_not_removed", "The move is still in the list. pop removes it."
)
UNDO_MOVE = Exercise(
    "undo_move",
    cases=lambda: [[state] for state in _states()],
    read=readers.anything,
    changes=["state"],
    sketch=sketches.boards_after,
    mistakes=[
        STILL_OVER.edit('state["over"] = False', "pass"),
        STILL_OVER.edit('state["winner"] = EMPTY', "pass"),
        STILL_OVER.edit('state["over"] = False\n        state["winner"] = EMPTY', ""),
        TURN_KEPT.edit('= state["board"][row][col]', '= state["turn"]', "= EMPTY"),
        MOVE_KEPT.edit(".pop()", "[-1]"),
    ],
    hints=[
        N_("If the list of moves is not empty, pop its last point into row and col."),
        N_("The stone on that point says whose turn it was. Read it, then remove it."),
        N_("Before any move, the game was not over, and nobody had won."),
    ],
)


def _click_through(_value: None, _answer: Any, window: Window, *_shape: int) -> Screen:
    for index in window.clicks:
        window.press(index)
    return window.screen()


NOT_REDRAWN = Mistake(
    "not_redrawn",
    "The window does not always show the latest state. It must be redrawn at the "
    "start, after each click, and after Undo.",
)
CALLED_EARLY = Mistake(
    "no_undo_callback",
    'There is no "Undo" button with a function to call. Write an inner function '
    "with no arguments, and give add_button its name, with no brackets.",
)
CLICKABLE_GAME = Exercise(
    "clickable_game",
    cases=lambda: [
        *((Window(*clicks), 3, 4) for clicks in ([], [6], [6, 1], [6, 6], [UNDO])),
        *((Window(6, 1, *clicks), 3, 4) for clicks in ([UNDO], [UNDO, UNDO, 11])),
        *(
            (Window(0, 6, 1, 7, 2, 8, 3, 9, 4, *clicks), 3, 6)
            for clicks in ([], [17], [UNDO, 17])
        ),
    ],
    read=readers.anything,
    probe=_click_through,
    has_callbacks=True,
    sketch=windows.draw_screens,
    mistakes=[
        NOT_REDRAWN.edit("undo)\n    redraw()", "undo)"),
        NOT_REDRAWN.edit("col)\n        redraw()", "col)"),
        NOT_REDRAWN.edit("(state)\n        redraw()", "(state)"),
        CALLED_EARLY.edit('"Undo", undo', '"Undo", None'),
    ],
    hints=[
        N_(
            "Make the state first. Then write three inner functions: "
            "redraw, click, undo."
        ),
        N_(
            "redraw() calls window.show. click(index) finds the point, plays it, and "
            "redraws. undo() takes a move back, and redraws."
        ),
        N_("End as lamps does: add the grid, add the button, and redraw once."),
    ],
)
