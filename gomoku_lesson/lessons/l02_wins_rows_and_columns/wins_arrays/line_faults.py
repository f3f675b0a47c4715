"""Compare the lines of a learner's wins array with the right ones, and say why."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from gomoku_lesson.core.points import DIRECTIONS, Point, Shape
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.positions import EDGES, edges_touched

Line = tuple[Point, ...]  # sorted

NEVER_RAISED = Mistake(
    "count_never_raised",
    "All of your lines are in one layer. Does the layer number go up?",
)
WRONG_LOOP = Mistake(
    "count_in_wrong_loop",
    "The layer number must go up once for each winning line. Where does your code "
    "add 1 to it?",
)
RESTARTED = Mistake(
    "count_restarted",
    "Lines of different directions share a number. Each line needs its own.",
)
OFF_THE_BOARD = Mistake(
    "line_off_board", "Some of your lines start where they have no room to fit."
)
MISTAKES = [
    *(NEVER_RAISED, WRONG_LOOP, RESTARTED, m.LINE_LENGTH, m.TWICE, m.WRAPS),
    *(m.TOO_MANY, m.TOO_FEW, m.FIRST_SKIPPED, m.NO_DIRECTION, m.DOWN_LEFT_RANGE),
    OFF_THE_BOARD,
]
_DOWN_RIGHT, _DOWN_LEFT = DIRECTIONS["down_right"], DIRECTIONS["down_left"]


@dataclass
class Listing:
    """The lines given for one board, beside the right ones."""

    shape: Shape
    connect: int
    right: list[Line]
    given: list[Line]
    unfinished: bool  # the answer crashed, so a missing line proves nothing

    def walks(self, length: int) -> list[list[Point]]:
        """Every straight walk of this length, even those that leave the board."""
        steps = [*DIRECTIONS.values(), *((-r, -c) for r, c in DIRECTIONS.values())]
        starts = product(range(self.shape[0]), range(self.shape[1]))
        return [
            [(row + i * step[0], col + i * step[1]) for i in range(length)]
            for (row, col), step in product(starts, steps)
        ]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.shape[0] and 0 <= point[1] < self.shape[1]

    def wrapped(self, walk: list[Point]) -> Line:
        return tuple(sorted({(r % self.shape[0], c % self.shape[1]) for r, c in walk}))


def explain(listings: list[Listing]) -> list[Mistake] | None:
    """The mistakes that account for every wrong or missing line. None if none do."""
    if mistake := _in_numbering(listings):
        return [mistake]
    # On a side as short as a line, a wrapped line can pass for any other kind.
    roomy = [listing for listing in listings if min(listing.shape) > listing.connect]
    extras = [mistake for listing in roomy for mistake in _extra_lines(listing)]
    finished = [listing for listing in listings if not listing.unfinished]
    if listings[-1].unfinished:
        finished = []  # the small boards alone are too little to go on
    gaps = {step: _missing_lines(finished, step) for step in DIRECTIONS.values()}
    down_left = gaps[_DOWN_LEFT]
    is_odd_one_out = down_left is None or (
        m.NO_DIRECTION not in down_left
        and any(fault not in (gaps[_DOWN_RIGHT] or []) for fault in down_left)
    )
    if is_odd_one_out and _down_left_is_misplaced(finished):
        gaps[_DOWN_LEFT] = [m.DOWN_LEFT_RANGE]
        extras = [fault for fault in extras if fault != m.WRAPS]  # that follows from it
    if None in extras or None in gaps.values():
        return None
    if finished and not any(listing.given for listing in finished):
        return None
    is_cut_off = m.TOO_MANY in extras or OFF_THE_BOARD in extras
    if is_cut_off and not any({*x.given} & {*x.right} for x in listings):
        return None  # a start too many would come on top of the right ones
    found = extras + [mistake for each in gaps.values() for mistake in each or []]
    return [mistake for mistake in MISTAKES if mistake in found]


def _in_numbering(listings: list[Listing]) -> Mistake | None:
    """A mistake that spoils every line, so that no others can be seen behind it."""
    given = [(listing, line) for listing in listings for line in listing.given]
    if not given:
        return None
    if all(len(line) == 1 for _listing, line in given):
        return WRONG_LOOP
    for longer in (-1, 1):
        if _all_have_length(listings, longer):
            return m.LINE_LENGTH
    largest = listings[-1]
    merged = [line for line in largest.given if len(line) > largest.connect]
    if not merged or len(largest.given) >= len(largest.right):
        return None
    if not all(_is_union(layer, largest.right) for layer in set(merged)):
        return None
    if all(len(listing.given) <= 1 for listing in listings):
        return NEVER_RAISED
    # Starting again overlays many lines that cross. An outer loop lumps a few groups.
    crossed = [line for line in merged if len(_steps_in(line, largest.right)) > 1]
    return RESTARTED if 5 * len(crossed) > len(largest.right) else WRONG_LOOP


def _all_have_length(listings: list[Listing], longer: int) -> bool:
    """Is every line straight, and one point short (or long, where there is room)?"""
    for listing in listings:
        lengths = {len(line) - listing.connect for line in listing.given}
        if not lengths <= {longer, 0 if longer > 0 else longer}:
            return False
    largest = listings[-1]
    wrong = {line for line in largest.given if len(line) != largest.connect}
    if 2 * len(wrong) <= len(largest.given):
        return False
    walks = largest.walks(largest.connect + longer)
    return wrong <= {largest.wrapped(walk) for walk in walks}


def _is_union(layer: Line, right: list[Line]) -> bool:
    points = set(layer)
    return points == {p for line in right if points.issuperset(line) for p in line}


def _steps_in(layer: Line, right: list[Line]) -> set[Point]:
    points = set(layer)
    return {_step_of(line) for line in right if points.issuperset(line)}


def _step_of(line: Line) -> Point:
    return line[1][0] - line[0][0], line[1][1] - line[0][1]


def _extra_lines(listing: Listing) -> list[Mistake | None]:
    """Why each extra line is there. None for a line that has no known reason."""
    right = set(listing.right)
    extras = Counter(listing.given) - Counter(right)
    if not extras:
        return []
    if all(len(line) == 1 for line in extras) and extras.total() > 1:
        return [WRONG_LOOP]
    cut_off, wrapped = set(), set()
    for walk in listing.walks(listing.connect):
        cut_off.add(tuple(sorted(filter(listing.holds, walk))))
        wrapped.add(listing.wrapped(walk))
    found: list[Mistake | None] = []
    for line in extras:
        if line in right:
            found.append(m.TWICE)
        elif line in cut_off:
            # Only an error shows that it was the last start that had no room.
            found.append(m.TOO_MANY if listing.unfinished else OFF_THE_BOARD)
        elif line in wrapped:
            found.append(m.WRAPS)
        elif not listing.unfinished:
            found.append(None)
    return found


def _missing_lines(listings: list[Listing], step: Point) -> list[Mistake] | None:
    """Why lines of one direction are missing, on all the boards. None if unclear."""
    lines = []
    for listing in listings:
        given = set(listing.given)
        lines += [
            (edges_touched(line, listing.shape), line in given)
            for line in listing.right
            if _step_of(line) == step
        ]
    if lines and not any(is_given for _edges, is_given in lines):
        return [m.NO_DIRECTION]
    reached = {edge for edges, is_given in lines if is_given for edge in edges}
    lost = set(EDGES) - reached if lines else set()
    if any(not is_given and not edges & lost for edges, is_given in lines):
        return None
    found = [m.TOO_FEW] if lost & {"bottom", "right"} else []
    return found + ([m.FIRST_SKIPPED] if lost & {"top", "left"} else [])


def _down_left_is_misplaced(listings: list[Listing]) -> bool:
    """Do the down-left lines start in a run of columns, but not the right run?"""
    largest = listings[-1]
    given = set(largest.given)
    starts = {
        line[0]: line in given for line in largest.right if _step_of(line) == _DOWN_LEFT
    }
    cols = {col for (_row, col), is_given in starts.items() if is_given}
    rows = {row for (row, _col), is_given in starts.items() if is_given}
    is_block = sum(starts.values()) == len(rows) * len(cols)
    is_run = bool(cols) and max(cols) - min(cols) + 1 == len(cols)
    return is_block and is_run and any(col not in cols for _row, col in starts)
