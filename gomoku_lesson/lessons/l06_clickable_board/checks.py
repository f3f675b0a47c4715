"""Lesson 06: buttons and callbacks."""

import inspect
from collections.abc import Callable
from typing import Any

from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Observation,
    Sketch,
    Trial,
    empty_board,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.positions import (
    random_board,
    random_point,
    typed,
)
from gomoku_lesson.language import N_, _


def _draw_button(trial: Trial) -> list[Sketch]:
    board = empty_board(max(3, trial.expected.value[0] + 1), trial.case["cols"])
    got = [trial.got.value]
    return sketches.compare_points(board, [trial.expected.value], got)


FRACTION = Mistake("wrong_division", "A row number has to be a whole number.")
FIXED_WIDTH = Mistake(
    "fixed_size", "One width is written into your code, whatever cols says."
)
BUTTON_TO_POINT = Exercise(
    "button_to_point",
    cases=lambda: [(i, 3) for i in range(9)] + [(7, 5), (19, 4), (112, 15), (30, 9)],
    random_case=lambda dice: (dice.roll(0, 40), dice.roll(3, 12)),
    read=readers.pair,
    sketch=_draw_button,
    mistakes=[
        m.SWAPPED.edit("return row, col", "return col, row"),
        FRACTION.edit("//", "/"),
        FIXED_WIDTH.starting_with(*(f"cols = {n}" for n in (3, 5, 6, 7, 9, 15))),
        m.OFF_BY_ONE.edit("return row, col", "return row + 1, col + 1"),
        m.OFF_BY_ONE.starting_with("index -= 1"),
    ],
    hints=[
        N_(
            "With 5 buttons a row, button 7 comes after 1 whole row and 2 more buttons."
        ),
        N_("// says how many whole times one number fits into another."),
        N_("For what is left over, use %."),
    ],
)


def _read_labels(labels: Any) -> list[Any]:
    def text(label: Any) -> str:
        if not isinstance(label, str):
            raise readers.Unreadable
        return str(label)

    return [
        list(map(text, readers.items(item)))
        if readers.is_sequence(item)
        else text(item)
        for item in readers.items(labels)
    ]


WRONG_LABELS = Mistake(
    "wrong_labels",
    'The labels are not "X" for Black, "O" for White and "." for empty.',
)
NESTED = Mistake(
    "nested_list",
    "You return a list of rows, but the buttons are in one flat list.",
)
BUTTON_LABELS = Exercise(
    "button_labels",
    cases=lambda: [
        [typed(board)]
        for board in ("... ... ...", ".X. ... ...", ".X. ... O..", "XO.. ..X. O..X")
    ],
    random_case=lambda dice: [random_board(dice, ".XO", most=4)],
    read=_read_labels,
    mistakes=[
        WRONG_LABELS.edit('[".", "X", "O"]', '".OX"', '".X0"', '".xo"', '" XO"'),
        m.ONE_COLOR.edit('"O"', '"X"', '"."'),
        m.SWAPPED.edit("in board", "in zip(*board)"),
        m.RETURNS_EARLY.edit("return labels", "    return labels"),
        m.FIRST_SKIPPED.edit("in board", "in board[1:]"),
        NESTED.edit_all(
            {
                "for cell": "labels.append([])\n        for cell",
                "labels.append(names": "labels[-1].append(names",
            }
        ),
    ],
    hints=[
        N_("Start with one empty list, before any loop."),
        N_("Loop over the rows, and inside that over the cells of the row."),
        N_("Use if, elif and else to add one label for each cell."),
    ],
)


def _random_click(dice: Dice) -> tuple[object, ...]:
    board = random_board(dice, "...XO", most=4)
    turn, over = dice.pick((BLACK, WHITE)), dice.pick((False, False, True))
    return {"board": board, "turn": turn, "over": over}, *random_point(dice, board)


TURN_LOST = Mistake(
    "turn_changes_on_refusal", "A refused click still costs the player their turn."
)
TURN_STUCK = Mistake(
    "turn_never_changes", "After a good move it is still the same player's turn."
)
HANDLE_CLICK = Exercise(
    "handle_click",
    cases=lambda: [
        ({"board": typed(board), "turn": turn, "over": over}, *point)
        for board, turn, over, points in (
            ("... ... ...", BLACK, False, [(0, 1)]),
            ("... .X. ...", WHITE, False, [(1, 1), (2, 0)]),
            ("..O .X. ...", BLACK, False, [(0, 2), (1, 1), (2, 1)]),
            ("XXXXX OOOO. .....", WHITE, True, [(1, 4), (0, 0)]),
            ("XXXX. OOOOO X....", BLACK, True, [(0, 4)]),
        )
        for point in points
    ],
    random_case=_random_click,
    read=readers.anything,
    changes=["state"],
    sketch=sketches.boards_after,
    mistakes=[
        TURN_LOST.edit_all(
            {
                " and board": ":\n        if board",
                "board[row][col] = ": "    board[row][col] = ",
            }
        ),
        TURN_LOST.starting_with('if state["over"]: state["turn"] = 3 - state["turn"]'),
        m.AFTER_THE_END.edit('not state["over"]', "True"),
        TURN_STUCK.edit('"] = WHITE', '"] == WHITE'),
        m.OCCUPIED.edit("== EMPTY", "is not None"),
        m.OCCUPIED_ONE_COLOR.edit("== EMPTY", "!= BLACK"),
    ],
    hints=[
        N_("Which lines of code run when the point is taken? Which of them should?"),
        N_('The code never looks at state["over"].'),
        N_("Deal with both kinds of bad click first, and return at once."),
    ],
)


class _Recorder:
    """Stands in for on_point, and remembers how it was called."""

    def __init__(self) -> None:
        self.calls: list[tuple[Any, ...]] = []

    def __call__(self, row: Any, col: Any) -> None:
        self.calls.append((row, col))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Recorder)  # being called is no change to an argument


def _click_all(handlers: list[Any], *call: Any) -> list[Any]:
    """What each handler tells on_point. The last is clicked first, to foil counters."""
    recorder = call[-1]
    told: list[Any] = []
    for handler in reversed(handlers):
        if handler is not None and not callable(handler):
            raise readers.Unreadable
        recorder.calls.clear()
        if handler is None or not _takes_a_button(handler):
            told.append(None if handler is None else "TypeError")
            continue
        handler("button")
        calls = [tuple(map(readers.plain, each)) for each in recorder.calls]
        told.append(calls[0] if len(calls) == 1 else calls)
    return told[::-1]


def _takes_a_button(handler: Callable[..., Any]) -> bool:
    try:
        inspect.signature(handler).bind("button")
    except (TypeError, ValueError):
        return False
    return True


def _describe_clicks(seen: Observation) -> str:
    return _("clicking each in turn gives {points}").format(points=brief(seen.value))


LATE_BINDING = Mistake(
    "late_binding",
    "Your handlers look up the loop's variables when they are clicked. By then the "
    "loop has ended, and they all see its last values.",
)
CALLED_EARLY = Mistake(
    "called_too_soon", "Your list holds the results of calls, and not functions."
)
NO_BUTTON = Mistake(
    "button_argument",
    "A click passes the button to the handler. Yours has no place for it.",
)
MAKE_HANDLERS = Exercise(
    "make_handlers",
    cases=lambda: [(*shape, _Recorder()) for shape in ((2, 2), (2, 3), (4, 3), (5, 5))],
    read=readers.items,
    probe=_click_all,
    has_callbacks=True,
    describe=_describe_clicks,
    mistakes=[
        LATE_BINDING.edit(
            "on_point(row, col)",
            "on_point(rows - 1, cols - 1)",
            "on_point(rows - 1, col)",
            "on_point(row, cols - 1)",
        ),
        m.SWAPPED.edit("on_point(row, col)", "on_point(col, row)"),
        m.SWAPPED.edit_all(
            {
                "row in range(rows)": "col in range(cols) ",
                "col in range(cols):": "row in range(rows):",
            }
        ),
        CALLED_EARLY.edit("return handler\n", "return None\n"),
        NO_BUTTON.edit("(button)", "()", "(row)"),
    ],
    hints=[
        N_(
            "You can define a function inside a loop, and append it without calling it."
        ),
        N_("Each handler has to remember row and col as they were when it was made."),
        N_("A default value, as in def f(button, n=n), is fixed when def runs."),
    ],
)
