"""Try repairs, the most telling kinds first, until one makes every case pass."""

from collections.abc import Callable, Iterator, Sequence
from time import process_time
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Observation, Trial, size_of
from gomoku_lesson.exercises.feedback.repairs import details, misreadings, placement
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Repair,
    Workshop,
    alone_then_together,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function
from gomoku_lesson.exercises.runner.trials import cases_with_answers, try_case
from gomoku_lesson.running import Limits

Kind = Callable[[Function], Iterator[Repair]]

MISREADINGS: list[Kind] = [
    misreadings.dropped_results,
    misreadings.brackets,
    misreadings.items_and_indices,
    misreadings.rows_and_points,
    misreadings.whole_lists,
    misreadings.half_comparisons,
    misreadings.look_alikes,
]
STRUCTURE: list[Kind] = [
    *MISREADINGS,
    placement.early_returns,
    placement.loop_exits,
    misreadings.overwritten_values,
    placement.stones_left,
    placement.starting_values,
    misreadings.lasting_changes,
    placement.missing_stones,
    # Moving or dropping a line can make up for one of these, which are likelier.
    details.boundaries,
    details.limits,
    details.opposites,
    placement.extra_steps,
    placement.indentation,
    placement.order,
    placement.branches,
]
DETAILS: list[Kind] = [
    details.lower_edges,
    details.colors,
    details.logic,
    details.missing_tests,
    details.signs,
    details.arithmetic,
    details.precedence,
    details.swaps,
    details.lookups,
    details.numbers,
    details.extras,
    details.names,
]
SECONDS = 0.6  # of the processor's time, for the whole search
# Many repairs make a loop endless, so the limits are tight: most of all on the first
# case, which is there to refute them.
_CALL_SECONDS, _CALL_SECONDS_PER_POINT = 0.04, 0.001
_MEGABYTES = 30
_TURNS, _TURNS_PER_POINT = 100, 4


class Search:
    """The search for a repair of one wrong answer."""

    def __init__(
        self, exercise: Exercise, functions: list[Function], trials: list[Trial]
    ) -> None:
        self._exercise, self._functions = exercise, functions
        self._trials = sorted(trials, key=lambda t: (t.passed, t.got.steps))
        self._trials += [
            Trial(case, expected, Observation(), trials[0].arrays)
            for case, expected in cases_with_answers(exercise)[len(trials) :]
        ]
        self._workshop = Workshop(functions) if functions else None
        self._deadline = process_time() + SECONDS

    def find(self, kinds: Sequence[Kind]) -> tuple[Function, Repair] | None:
        for kind in kinds:
            for function in self._functions:
                for repair in alone_then_together(kind(function)):
                    if not self._workshop or process_time() > self._deadline:
                        return None
                    answer = self._workshop.repaired(function, repair)
                    if answer and self._passes(answer):
                        return function, repair
        return None

    def _passes(self, answer: Callable[..., Any]) -> bool:
        for number, trial in enumerate(self._trials):
            points = size_of(trial.case)[0]
            seconds = _CALL_SECONDS + _CALL_SECONDS_PER_POINT * points
            limits = Limits(
                processor_seconds=seconds if number == 0 else 10 * seconds,
                seconds=100 * seconds,
                megabytes=_MEGABYTES,
                turns=_TURNS + _TURNS_PER_POINT * points,
            )
            got = try_case(self._exercise, answer, trial.case, trial.arrays, limits)
            if not Trial(trial.case, trial.expected, got).passed:
                # A case that refutes one repair is likely to refute the next.
                self._trials.insert(0, self._trials.pop(number))
                return False
        return True
