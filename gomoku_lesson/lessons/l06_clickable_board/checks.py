"""Lesson 06: buttons and callbacks."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from gomoku_lesson.core.diagram import SYMBOLS
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Board,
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
    transposed,
    typed,
)
from gomoku_lesson.language import N_, _


def button_to_point(
    index: int,
    cols: int,
    *,
    swap: bool = False,
    exact: bool = False,
    fixed_size: int = 0,
    plus: int = 0,
    first: int = 0,
) -> tuple[float, float]:
    index, cols = index - first, fixed_size or cols
    row, col = (index / cols if exact else index // cols) + plus, index % cols + plus
    return (col, row) if swap else (row, col)


def _draw_button(trial: Trial) -> list[Sketch]:
    board = empty_board(max(3, trial.expected.value[0] + 1), trial.case["cols"])
    got = [trial.got.value]
    return sketches.compare_points(board, [trial.expected.value], got)


FRACTION = Mistake("wrong_division", N_("A row number has to be a whole number."))
FIXED_WIDTH = Mistake(
    "fixed_size", N_("One width is written into your code, whatever cols says.")
)
BUTTON_TO_POINT = Exercise(
    lesson=6,
    model=button_to_point,
    cases=lambda: [(i, 3) for i in range(9)] + [(7, 5), (19, 4), (112, 15), (30, 9)],
    random_case=lambda dice: (dice.roll(0, 40), dice.roll(3, 12)),
    read=readers.pair,
    sketch=_draw_button,
    mistakes=[
        m.SWAPPED.when(swap=True),
        FRACTION.when(exact=True),
        *(FIXED_WIDTH.when(fixed_size=cols) for cols in (3, 5, 6, 7, 9, 15)),
        m.OFF_BY_ONE.when(plus=1),
        m.OFF_BY_ONE.when(first=1),
    ],
    hints=[
        N_(
            "With 5 buttons a row, button 7 comes after 1 whole row and 2 more buttons."
        ),
        N_("// says how many whole times one number fits into another."),
        N_("For what is left over, use %."),
    ],
)


def button_labels(
    board: Board,
    *,
    symbols: str = "".join(SYMBOLS.values()),
    swap: bool = False,
    rows: slice = slice(None),
    nested: bool = False,
) -> list[Any]:
    board = transposed(board) if swap else board
    labels = [[symbols[cell] for cell in row] for row in board[rows]]
    return labels if nested else [label for row in labels for label in row]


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
    N_('The labels are not "X" for Black, "O" for White and "." for empty.'),
)
NESTED = Mistake(
    "nested_list",
    N_("You return a list of rows, but the buttons are in one flat list."),
)
BUTTON_LABELS = Exercise(
    lesson=6,
    model=button_labels,
    cases=lambda: [
        [typed(board)]
        for board in ("... ... ...", ".X. ... ...", ".X. ... O..", "XO.. ..X. O..X")
    ],
    random_case=lambda dice: [random_board(dice, ".XO", most=4)],
    read=_read_labels,
    mistakes=[
        *(WRONG_LABELS.when(symbols=s) for s in (".OX", ".X0", ".xo", " XO")),
        m.ONE_COLOR.when(symbols=".XX"),
        m.ONE_COLOR.when(symbols=".X."),
        m.SWAPPED.when(swap=True),
        m.RETURNS_EARLY.when(rows=slice(1)),
        m.FIRST_SKIPPED.when(rows=slice(1, None)),
        NESTED.when(nested=True),
    ],
    hints=[
        N_("Start with one empty list, before any loop."),
        N_("Loop over the rows, and inside that over the cells of the row."),
        N_("Use if, elif and else to add one label for each cell."),
    ],
)


def handle_click(
    state: dict[str, Any],
    row: int,
    col: int,
    *,
    heeds_end: bool = True,
    turn_if_taken: bool = False,
    turn_if_over: bool = False,
    passes_turn: bool = True,
    free: tuple[int, ...] = (EMPTY,),
) -> None:
    if state["over"] and heeds_end:
        next_turn = turn_if_over
    elif state["board"][row][col] not in free:
        next_turn = turn_if_taken
    else:
        state["board"][row][col] = state["turn"]
        next_turn = passes_turn
    if next_turn:
        state["turn"] = opponent(state["turn"])


def _random_click(dice: Dice) -> tuple[object, ...]:
    board = random_board(dice, "...XO", most=4)
    turn, over = dice.pick((BLACK, WHITE)), dice.pick((False, False, True))
    return {"board": board, "turn": turn, "over": over}, *random_point(dice, board)


TURN_LOST = Mistake(
    "turn_changes_on_refusal", N_("A refused click still costs the player their turn.")
)
TURN_STUCK = Mistake(
    "turn_never_changes", N_("After a good move it is still the same player's turn.")
)
HANDLE_CLICK = Exercise(
    lesson=6,
    model=handle_click,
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
    starter={"turn_if_taken": True, "heeds_end": False},
    mistakes=[
        TURN_LOST.when(turn_if_taken=True),
        TURN_LOST.when(turn_if_over=True),
        m.AFTER_THE_END.when(heeds_end=False),
        TURN_STUCK.when(passes_turn=False),
        m.OCCUPIED.when(free=(EMPTY, BLACK, WHITE)),
        m.OCCUPIED_ONE_COLOR.when(free=(EMPTY, WHITE)),
    ],
    hints=[
        N_("Which lines run when the point is taken? Which of them should?"),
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


def make_handlers(
    rows: int,
    cols: int,
    on_point: Callable[..., None],
    *,
    late: tuple[bool, bool] = (False, False),
    swap: bool = False,
    by_columns: bool = False,
    button: str = "ignored",
) -> list[Any]:
    def handler(row: int, col: int, clicked: Any) -> None:
        row, col = rows - 1 if late[0] else row, cols - 1 if late[1] else col
        row = clicked if button == "as row" else row
        on_point(*((col, row) if swap else (row, col)))

    points = [(row, col) for row in range(rows) for col in range(cols)]
    if by_columns:
        points.sort(key=lambda point: point[1])
    if button == "never waited for":
        return [None] * len(points)
    given = [None] if button == "refused" else []
    return [partial(handler, *point, *given) for point in points]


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
    N_(
        "Your handlers look up the loop's variables when they are clicked. By then the "
        "loop has ended, and they all see its last values."
    ),
)
CALLED_EARLY = Mistake(
    "called_too_soon", N_("Your list holds the results of calls, and not functions.")
)
NO_BUTTON = Mistake(
    "button_argument",
    N_("A click passes the button to the handler. Yours has no place for it."),
)
MAKE_HANDLERS = Exercise(
    lesson=6,
    model=make_handlers,
    cases=lambda: [(*shape, _Recorder()) for shape in ((2, 2), (2, 3), (4, 3), (5, 5))],
    read=readers.items,
    probe=_click_all,
    describe=_describe_clicks,
    mistakes=[
        LATE_BINDING.when(late=(True, True)),
        LATE_BINDING.when(late=(True, False)),
        LATE_BINDING.when(late=(False, True)),
        m.SWAPPED.when(swap=True),
        m.SWAPPED.when(by_columns=True),
        CALLED_EARLY.when(button="never waited for"),
        NO_BUTTON.when(button="refused"),
        NO_BUTTON.when(button="as row"),
    ],
    hints=[
        N_(
            "You can define a function inside a loop, and append it without calling it."
        ),
        N_("Each handler has to remember row and col as they were when it was made."),
        N_("A default value, as in def f(button, n=n), is fixed when def runs."),
    ],
)
