"""Try repairs, the most telling kinds first, until one makes every case pass."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import inf
from operator import ge
from time import process_time
from typing import Any

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Exercise, Observation, Trial, size_of
from gomoku_lesson.exercises.feedback.repairs import (
    calls,
    details,
    misreadings,
    placement,
)
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Editor,
    Located,
    Repair,
    alone_then_together,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function
from gomoku_lesson.exercises.runner.trials import cases_with_answers, try_case
from gomoku_lesson.running import Limits

Kind = Callable[[Function], Iterator[Repair]]

CALLS: list[Kind] = [calls.earlier_functions, calls.caches]
MISREADINGS: list[Kind] = [
    misreadings.index_order,
    misreadings.dropped_results,
    misreadings.brackets,
    misreadings.items_and_indices,
    misreadings.rows_and_points,
    misreadings.whole_lists,
    misreadings.containers,
    misreadings.half_comparisons,
    misreadings.look_alikes,
]
STRUCTURE: list[Kind] = [
    *MISREADINGS,
    placement.early_returns,
    placement.loop_exits,
    misreadings.overwritten_values,
    placement.stones_left,
    placement.running_bests,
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
    details.nones,
    details.logic,
    details.item_order,
    details.missing_tests,
    details.signs,
    details.arithmetic,
    details.precedence,
    details.swaps,
    details.lookups,
    details.numbers,
    details.steps,
    details.extras,
    details.names,
]
# These add a line to look at, where the mistake is already known.
OF_ONE_NUMBER: list[Kind] = [details.lower_edges, details.off_by_ones]
ENDLESS: list[Kind] = [
    misreadings.dropped_results,
    misreadings.overwritten_values,
    placement.indentation,
    placement.order,
]
SECONDS = 0.7  # of the processor's time since the check began, when the search ends
# Many repairs make a loop endless, so the limits are tight: most of all on the first
# case, which is there to refute them.
_CALL_SECONDS, _CALL_SECONDS_PER_POINT = 0.04, 0.001
_MEGABYTES = 30
_TURNS, _TURNS_PER_POINT = 100, 4
_MOST_PAIRS, _MOST_PARTIAL = 3_000, 4
# Together, two of these could make up for a mistake that neither of them describes.
_ONLY_ALONE = (s.EXTRA_STEP, s.EXTRA_TERM, s.EXTRA_TEST, s.NUMBER, s.SIGN, s.OPERATOR)


class Search:
    """The search for a repair of one wrong answer."""

    def __init__(
        self,
        exercise: Exercise,
        functions: list[Function],
        trials: list[Trial],
        began: float,
    ) -> None:
        self._exercise, self._functions = exercise, functions
        self._first_trials = trials
        self._trials = sorted(trials, key=lambda t: (t.passed, t.got.steps))
        self._trials += [
            Trial(case, expected, Observation(), trials[0].arrays)
            for case, expected in cases_with_answers(exercise)[len(trials) :]
        ]
        self._editor = Editor(functions, exercise.earlier) if functions else None
        self._deadline = max(began + SECONDS, process_time() + SECONDS / 4)
        self._tried: list[tuple[float, Located]] = []  # each with the progress it made

    def find(self, kinds: Sequence[Kind]) -> list[Located]:
        """The first repair of these kinds that makes every case pass, if any does."""
        for kind in kinds:
            for function in self._functions:
                for repair in alone_then_together(kind(function)):
                    if process_time() > self._deadline:
                        return []
                    progress = self._progress([(function, repair)])
                    if progress == inf:
                        return [(function, repair)]
                    if repair.mistake not in _ONLY_ALONE:
                        self._tried.append((progress, (function, repair)))
        return []

    def find_two(self) -> list[Located]:
        """Two of the repairs that have been tried, which together make all pass."""
        pairs = count()
        # A repair that helps by itself is likeliest to be one of the two.
        harmless = sorted((x for x in self._tried if x[0] >= 0), key=lambda x: -x[0])
        for _progress, first in harmless:
            for _progress, second in self._tried:
                if process_time() > self._deadline or next(pairs) > _MOST_PAIRS:
                    return []
                is_apart = first[1].edits.keys().isdisjoint(second[1].edits)
                if is_apart and self._progress([first, second]) == inf:
                    return sorted([first, second], key=lambda x: x[1].at.lineno)
        return []

    def find_most(self) -> list[Located]:
        """A repair that fixes most of the failing cases, and spoils no other."""
        before = [trial.passed for trial in self._first_trials]
        helpful = sorted((x for x in self._tried if x[0] > 0.5), key=lambda x: -x[0])
        for _progress, repair in helpful[:_MOST_PARTIAL]:
            answer = self._editor and self._editor.repaired([repair])
            if not answer or process_time() > self._deadline + SECONDS / 4:
                break
            after = [self._retry(answer, t, 10).passed for t in self._first_trials]
            is_harmless = all(map(ge, after, before))
            if is_harmless and sum(after) - sum(before) >= max(3, after.count(False)):
                return [repair]
        return []

    def _retry(self, answer: Callable[..., Any], trial: Trial, patience: int) -> Trial:
        points = size_of(trial.case)[0]
        seconds = _CALL_SECONDS + _CALL_SECONDS_PER_POINT * points
        limits = Limits(
            processor_seconds=patience * seconds,
            seconds=100 * seconds,
            megabytes=_MEGABYTES,
            turns=_TURNS + _TURNS_PER_POINT * points,
        )
        got = try_case(self._exercise, answer, trial.case, trial.arrays, limits)
        return replace(trial, got=got)

    def _progress(self, repairs: list[Located]) -> float:
        """How much nearer to right the answer gets, up to the first case that fails.

        It is infinite if no case fails.
        """
        answer = self._editor and self._editor.repaired(repairs)
        if not answer:
            return -1
        progress = 0.0
        for number, before in enumerate(self._trials):
            after = self._retry(answer, before, 10 if number else 1)
            progress += _nearness(after) - _nearness(before)
            if not after.passed:
                # A case that refutes one repair is likely to refute the next.
                self._trials.insert(0, self._trials.pop(number))
                # Of two that come no nearer, prefer one that has some effect.
                return progress + 0.001 * (not after.got.same_as(before.got))
        return inf


def _nearness(trial: Trial) -> float:
    """From 0 for an error to 1 for a pass, by the share of its parts that are right."""
    if trial.passed:
        return 1
    if trial.got.problem or trial.got.unreadable:
        return 0
    right, given = (
        Counter(
            re.findall(r"\([^()]*\)|[^ ,\[\]]+", repr([seen.value, seen.after])[:2000])
        )
        for seen in (trial.expected, trial.got)
    )
    return 0.1 + 0.8 * (right & given).total() / (right | given).total()
