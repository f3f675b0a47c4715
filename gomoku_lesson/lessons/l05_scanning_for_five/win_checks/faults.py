"""Diagnose a win check, however it scans.

One misunderstanding gives different wrong answers in a window scan, an outward count
and a whole-board search, so no single model would match them all. Instead a mistake is
*suspected* when its own experiment fails, and it is *named* only if the suspects
between them account for every case that went wrong.
"""

from itertools import combinations

from gomoku_lesson.core.points import BLACK, DIRECTIONS, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises.exercise import Mistake, Trial
from gomoku_lesson.exercises.feedback.behaviour import common_to
from gomoku_lesson.exercises.runner.trials import is_constant
from gomoku_lesson.lessons.l05_scanning_for_five.win_checks.cases import experiments
from gomoku_lesson.lessons.l05_scanning_for_five.win_checks.sight import View

ELSEWHERE = Mistake(
    "five_elsewhere",
    "You find a five that does not pass through the point you were asked about.",
)
CARRIED_OVER = Mistake(
    "directions_added_up",
    "Stones in different directions are added into one count.",
)
COLOR_IGNORED = Mistake(
    "color_ignored",
    "You go by what is on the point, and not by the colour you were asked about.",
)
SHORT_SIGHT = Mistake(
    "looks_too_near",
    "You do not look far enough. The point can be at the very end of a five.",
)
MISTAKES = [
    *(m.SIZE_15, m.SWAPPED, m.WRAPS, m.RUNS_OFF, m.ONE_COLOR, m.NO_DIRECTION),
    *(m.ONE_WAY, SHORT_SIGHT, m.EXACTLY_FIVE, m.NEEDS_SIX, m.FOUR_WINS, m.NOT_RESET),
    *(m.ANY_COLOR, ELSEWHERE, m.POINT_UNSEEN, COLOR_IGNORED, CARRIED_OVER),
    *(m.TOO_FEW, m.FIRST_SKIPPED, m.DOWN_LEFT_RANGE),
]
_MOST_AT_ONCE = 3
_FIVES = ("first", "middle", "last")
_STRAIGHT = ("across", "down")
_MIDDLES = ("middle", "top", "left", "near_start", "large", "wide", "tall")
Story = tuple[Mistake, ...]


def detect(trials: list[Trial]) -> list[Mistake]:
    if is_constant(trials) or any(trial.got.unreadable for trial in trials):
        return []
    if all(t.agrees == (View(**t.case).shape == (15, 15)) for t in trials):
        return [m.SIZE_15]  # even if it refuses the other sizes on purpose
    findings = _Findings(trials)
    suspects = findings.suspects()
    failures = [(trial, View(**trial.case)) for trial in trials if not trial.agrees]
    for how_many in range(1, _MOST_AT_ONCE + 1):
        stories = [
            story
            for story in combinations(suspects, how_many)
            if all(findings.explains(story, *failure) for failure in failures)
        ]
        if stories:
            # The first failure is the one that is shown, so its cause is said first.
            return sorted(
                common_to(stories),
                key=lambda each: not findings.explains((each,), *failures[0]),
            )
    return []


class _Findings:
    """How an answer did in the experiments."""

    def __init__(self, trials: list[Trial]) -> None:
        by_question = {_key(*trial.case.values()): trial for trial in trials}
        self._trials = {label: by_question[_key(*q)] for label, q in experiments()}
        self._blind_ways = {
            way
            for way in DIRECTIONS
            if all(self._wrong(n, way) for n in (*_FIVES, "six"))
        }

    def suspects(self) -> list[Mistake]:
        wrong, right, crashes = self._wrong, self._right, self._crashes
        if any(map(wrong, ("three", "three_ahead", "lone"))):
            return []  # no slip at the margins makes a five out of so little
        seeing = [way for way in DIRECTIONS if way not in self._blind_ways]
        sees_fives = any(right(name) for name in _FIVES)
        crashes_on_15 = any(
            trial.got.problem and len(trial.case["board"]) == 15
            for trial in self._trials.values()
        )
        oblong_fails = any(
            not right(name, way) for name in ("wide", "tall") for way in seeing[:2]
        )
        shown = {
            m.SIZE_15: (sees_fives and not (right("large") and right("long")))
            or (crashes("small_square") and not crashes_on_15),
            m.SWAPPED: oblong_fails or self._reads_col_first(),
            m.WRAPS: any(map(wrong, ("wrap", "wrap_far"))) or self._loses_slices(),
            m.RUNS_OFF: crashes_on_15,
            m.ONE_COLOR: bool(right("white")) != bool(right("middle") or sees_fives),
            m.NO_DIRECTION: 0 < len(seeing) < len(DIRECTIONS),
            m.ONE_WAY: any(map(self._counts_one_way, DIRECTIONS)),
            SHORT_SIGHT: any(
                right("middle", way) and (wrong("first", way) or wrong("last", way))
                for way in DIRECTIONS
            ),
            m.EXACTLY_FIVE: any(
                wrong("six", way) and (right("middle", way) or wrong("four", way))
                for way in DIRECTIONS
            )
            or (wrong("seven") and right("six", "across")),
            m.NEEDS_SIX: not sees_fives and right("six"),
            m.FOUR_WINS: wrong("four"),
            m.NOT_RESET: any(map(wrong, ("gap", "gap_ahead", "gap_behind", "blocked"))),
            m.ANY_COLOR: wrong("mixed"),
            ELSEWHERE: wrong("elsewhere") or wrong("further_on"),
            m.POINT_UNSEEN: wrong("hole") or wrong("on_white") or wrong("beside"),
            COLOR_IGNORED: wrong("theirs"),
            CARRIED_OVER: wrong("bent"),
            m.TOO_FEW: self._loses("bottom") or self._loses("right"),
            m.FIRST_SKIPPED: self._loses("top") or self._loses("left"),
            m.DOWN_LEFT_RANGE: right("middle", "down_left")
            and not (right("corner") and right("low_corner")),
        }
        return [mistake for mistake in MISTAKES if shown[mistake]]

    def explains(self, story: Story, trial: Trial, view: View) -> bool:
        """Could the mistakes of this story, together, have caused this failure?"""
        if m.SWAPPED in story and self._swap_explains(view):
            return not trial.got.problem or trial.got.problem.kind == "IndexError"
        if trial.got.problem:
            is_small = m.SIZE_15 in story and min(view.shape) < 15
            is_index = trial.got.problem.kind == "IndexError"
            goes_round = m.WRAPS in story and view.has_endless_run
            return is_index and (is_small or goes_round or m.RUNS_OFF in story)
        if m.ONE_COLOR in story and view.color == self._neglected_color():
            return True
        if trial.got.value:
            return _could_see_five(story, view)
        return all(self._could_miss(story, view, way) for way in view.winning_ways)

    def _could_miss(self, story: Story, view: View, way: str) -> bool:
        back, ahead = view.run(way)
        length = back + 1 + ahead
        seen_whole = (ahead >= 4 and self._right("first", way)) or (
            back >= 4 and self._right("last", way)
        )
        edges = view.edges_touched(way)
        could_miss = {
            m.SIZE_15: max(view.shape) > 15 or (min(view.shape) < 15 and bool(edges)),
            m.WRAPS: self._loses_slices() and view.room_behind(way) < 5,
            m.NO_DIRECTION: way in self._blind_ways,
            m.ONE_WAY: not seen_whole and self._counts_one_way(way),
            SHORT_SIGHT: min(back, ahead) < 2,
            m.EXACTLY_FIVE: length > (4 if m.FOUR_WINS in story else 5)
            or (m.NOT_RESET in story and view.stones_along(way) > 5),
            m.NEEDS_SIX: length == 5,
            m.TOO_FEW: view.reaches_far_edge,
            m.FIRST_SKIPPED: bool(edges & {"top", "left"}),
            m.DOWN_LEFT_RANGE: way == "down_left",
        }
        return any(could_miss.get(mistake) for mistake in story)

    def _counts_one_way(self, way: str) -> bool:
        """Is a five seen from an end, but never from its middle?"""
        from_an_end = self._right("first", way) or self._right("last", way)
        return from_an_end and not any(self._right(name, way) for name in _MIDDLES)

    def _swap_explains(self, view: View) -> bool:
        rows, cols = view.shape
        return rows != cols or (self._reads_col_first() and view.row != view.col)

    def _reads_col_first(self) -> bool:
        """board[col][row] goes unnoticed only where row and col are equal."""
        return self._right("on_diagonal") and not any(
            self._right(name, way) for name in _FIVES for way in _STRAIGHT
        )

    def _loses_slices(self) -> bool:
        """A slice that starts below 0 comes out empty, even away from the edge."""
        return self._loses("near_start") and self._loses("left")

    def _neglected_color(self) -> int:
        return BLACK if self._right("white") else WHITE

    def _loses(self, name: str) -> bool:
        """Is a five missed here, in a direction where it is seen in mid-board?"""
        return any(self._wrong(name, w) and self._right("middle", w) for w in _STRAIGHT)

    def _of(self, name: str, way: str | None) -> list[Trial]:
        ways = [way] if way else DIRECTIONS
        return [self._trials[name, w] for w in ways if (name, w) in self._trials]

    def _right(self, name: str, way: str | None = None) -> bool:
        """Did the experiment pass in this direction, or with none given, in any?"""
        return any(trial.agrees for trial in self._of(name, way))

    def _wrong(self, name: str, way: str | None = None) -> bool:
        return any(not (t.agrees or t.got.problem) for t in self._of(name, way))

    def _crashes(self, name: str) -> bool:
        return any(trial.got.problem for trial in self._of(name, None))


def _could_see_five(story: Story, view: View) -> bool:
    """Is there a five in the eyes of a check that makes all of these mistakes?"""
    goal = 4 if m.FOUR_WINS in story else 5
    colors = {view.color}
    if m.ANY_COLOR in story:
        colors = {BLACK, WHITE}
    elif COLOR_IGNORED in story:
        colors = {view.board[view.row][view.col]}
    views = [view]
    if ELSEWHERE in story:
        views = view.from_every_stone()
    for each in views:
        itself = each.holds(colors) or m.POINT_UNSEEN in story
        # These two can find enough stones in a window of nine, without its middle.
        if not (itself or m.NOT_RESET in story or m.FOUR_WINS in story):
            continue
        neighbours = [
            each.neighbours(way, colors, m.WRAPS in story, m.NOT_RESET in story)
            for way in DIRECTIONS
        ]
        total = sum(neighbours) if CARRIED_OVER in story else max(neighbours)
        if total + itself >= goal:
            return True
    return False


def _key(board: list[list[int]], *rest: int) -> tuple[object, ...]:
    return tuple(map(tuple, board)), *rest
