"""Try repairs, the most telling kinds first, until every case passes."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from time import process_time
from typing import Any

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Observation,
    Trial,
    size_of,
)
from gomoku_lesson.exercises.feedback import behaviour
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.feedback.repairs import details, misreadings, placement
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Editor,
    Kind,
    Located,
    Repair,
    alone_then_together,
    drops_a_variable,
)
from gomoku_lesson.exercises.feedback.repairs.transplants import MISTAKES, transplants
from gomoku_lesson.exercises.runner.syntax_trees import Function, function_in
from gomoku_lesson.exercises.runner.trials import (
    cases_with_answers,
    try_case,
)
from gomoku_lesson.running import Limits

STRUCTURE = [*misreadings.ALL, *placement.LIKELY, *details.LIKELY, *placement.MOVES]
ENDLESS = [misreadings.dropped_results, placement.overwritten_values, *placement.MOVES]
SECONDS = 0.75  # of the processor's time since the check began, when the search ends
# Many repairs make a loop endless, so the limits are tight: most of all on the first
# case, which is there to refute them.
_CALL_SECONDS, _SECONDS_PER_POINT = 0.03, 0.0003
_MEGABYTES = 30
_TURNS, _TURNS_PER_POINT = 100, 4
_STEPS, _STEPS_PER_POINT = 150, 100
_SAMPLE, _MANY_POINTS = 6, 100  # repairs are compared on so many small cases
_MOST_PAIRS, _MOST_PARTIAL = 2_000, 4
# Together, two of these could make up for a mistake that neither of them describes.
_ONLY_ALONE = (s.EXTRA_STEP, s.EXTRA_TERM, s.EXTRA_TEST, s.SIGN)
Answer = Callable[..., Any]


@dataclass
class _Tried:
    """A repair that is not enough alone."""

    repair: Located
    answer: Answer
    gain: float  # how much nearer to right it brings the cases that it has run on
    trials: list[Trial]  # those cases


@dataclass
class Part:
    """What is sure about an answer that one repair does not put right."""

    known: list[Mistake] = field(default_factory=list)  # the mistake that it leaves
    repairs: list[Located] = field(default_factory=list)
    fixed: Trial | None = None  # a case that passes with it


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
        self._before = sorted(trials, key=lambda t: (t.passed, t.got.steps))
        self._trials = self._before + [
            Trial(case, expected, Observation(), trials[0].arrays)
            for case, expected in cases_with_answers(exercise)[len(trials) :]
        ]
        self.editor = Editor(functions, exercise.earlier)
        self._worked_text = exercise.worked_text
        self._deadline = began + SECONDS
        self._tried: list[_Tried] = []

    @cached_property
    def transplants(self) -> list[Kind]:
        text = self._worked_text
        return [partial(transplants, function_in(text))] if text else []

    def find(self, kinds: Sequence[Kind], line: int = 0) -> list[Located]:
        """The first repair of these kinds that makes every case pass, if any does."""
        later = []
        for kind in kinds:
            for function in self._functions:
                for repair in alone_then_together(kind(function)):
                    if self._is_late(grace=-SECONDS / 5):  # leave some time for pairs
                        break
                    if line and repair.at.lineno != line:
                        continue
                    if self._is_doubtful(function, repair):
                        later.append((function, repair))
                    elif self._is_enough((function, repair), keep=True):
                        return [(function, repair)]
        return next(([each] for each in later if self._is_enough(each, keep=False)), [])

    def find_detail(self, is_known: bool) -> list[Located]:
        """A transplant finds the line sooner, but a rule says more about it."""
        if found := self.find(self.transplants):
            return self.find(details.ALL, found[0][1].at.lineno) or found
        return self.find(
            [*details.EDGES, *details.ONE_OUT] if is_known else details.ALL
        )

    def find_two(self) -> list[Located]:
        """Two of the repairs that have been tried, which together make all pass."""
        ranked = self._ranked
        # The nearer both are to the top of the ranking, the sooner a pair is tried.
        pairs = [
            ((i + 1) * (j + 1), ranked[i].repair, ranked[j].repair)
            for i in range(len(ranked))
            for j in range(i + 1, min(len(ranked), _MOST_PAIRS // (i + 1)))
        ]
        for _rank, *pair in sorted(pairs, key=lambda x: x[0])[:_MOST_PAIRS]:
            if self._is_late():
                break
            if self._work_together(*pair):
                pair[0] = self._plainest(*pair)
                pair[1] = self._plainest(*pair[::-1])
                return sorted(pair, key=lambda each: each[1].at.lineno)
        return []

    def find_part(self) -> Part:
        """The repair that shows the most, of those that spoil no case."""
        best = Part()
        for place, tried in enumerate(self._ranked):
            if tried.gain < 0 or self._is_late() or (best.known and best.repairs):
                break
            is_best = place < _MOST_PARTIAL and tried.gain > 0.5
            is_match = tried.gain and behaviour.matching(self._exercise, tried.trials)
            if (is_best or is_match) and (after := self._harmless(tried.answer)):
                part = self._shown_by(tried.repair, after)
                best = max(best, part, key=lambda x: len(x.known) + len(x.repairs))
        return best

    def _shown_by(self, repair: Located, after: list[Trial]) -> Part:
        known = behaviour.one_mistake(self._exercise, after)
        pairs = [x for x in zip(self._before, after, strict=True) if not x[0].passed]
        fixed = [old for old, new in pairs if new.passed]
        # Almost any change would seem to help an error, or a constant answer.
        is_lost = any(old.got.problem for old, _new in pairs)
        is_lost |= (
            len({brief([x.got.returned, x.got.after]) for x in self._before}) == 1
        )
        fixes_most = len(fixed) >= max(3, len(pairs) / 2) and not is_lost
        # The repair may have brought the mistake in, unless a case showed it before.
        was_there = any(
            old.got.same_as(new.got) and not new.agrees for old, new in pairs
        )
        is_a_rule = repair[1].mistake not in MISTAKES
        if fixes_most or (known and fixed and (was_there or is_a_rule)):
            return Part(known * was_there, [repair], fixed[0])
        return Part(known * was_there)

    @cached_property
    def _ranked(self) -> list[_Tried]:
        """What has been tried, by how much it helps on a sample of the small cases."""
        small = sorted(self._before[1:], key=lambda t: size_of(t.case))
        small = [t for t in small if size_of(t.case)[0] < _MANY_POINTS]
        failed = [trial for trial in small if not trial.passed]
        sample = failed[:: len(failed) // _SAMPLE + 1]
        # These come last, as two mistakes can cancel out on a case.
        sample += [trial for trial in small if trial.passed][-2:]
        half_time = (process_time() + self._deadline) / 2
        for tried in sorted(self._tried, key=lambda x: -x.gain):
            for before in sample:
                if tried.gain < 0 or process_time() > half_time:
                    break
                tried.trials.append(self._retry(tried.answer, before, patience=2))
                tried.gain += _gain(before, tried.trials[-1])
        return sorted(
            self._tried, key=lambda x: (-x.gain, x.repair[1].mistake in MISTAKES)
        )

    def _is_doubtful(self, function: Function, repair: Repair) -> bool:
        """Is it likely just to make up for a mistake on another line?"""
        if not isinstance(repair.at, ast.expr):
            return False
        line = function.place_of(repair.at).line
        if line.count(" ") > 2 and f" {line}\n" in self._worked_text:
            return True
        new = " ".join(map(str, repair.edits.values()))
        return any(drops_a_variable(function, old, new) for old in repair.edits)

    def _is_enough(self, repair: Located, keep: bool) -> bool:
        if self._is_late() or not (answer := self.editor.repaired([repair])):
            return False
        first = self._retry(answer, self._before[0], patience=1)
        if keep and repair[1].mistake not in _ONLY_ALONE:
            gain = _gain(self._before[0], first)
            self._tried.append(_Tried(repair, answer, gain, [first]))
        return first.passed and self._passes(answer)

    def _work_together(self, *pair: Located) -> bool:
        is_apart = pair[0][1].edits.keys().isdisjoint(pair[1][1].edits)
        # Two transplants in one line would rewrite it, and show nothing.
        lines = [x.at.lineno for _function, x in pair if x.mistake in MISTAKES]
        is_apart &= len(set(lines)) == len(lines)
        answer = self.editor.repaired(list(pair)) if is_apart else None
        return answer is not None and self._passes(answer)

    def _plainest(self, repair: Located, other: Located) -> Located:
        """The first rule for that line which works as well, with the other repair."""
        for rival in (tried.repair for tried in self._tried):
            is_near = rival[1].at.lineno == repair[1].at.lineno
            is_a_rule = is_near and rival[1].mistake not in MISTAKES
            if is_a_rule and self._work_together(rival, other):
                return rival
        return repair

    def _passes(self, answer: Answer) -> bool:
        for number, trial in enumerate(self._trials):
            if self._is_late(grace=SECONDS / 8):
                return False
            if not self._retry(answer, trial, 10 if number else 2).passed:
                # A case that refutes one repair is likely to refute the next.
                self._trials.insert(0, self._trials.pop(number))
                return False
        return True

    def _harmless(self, answer: Answer) -> list[Trial]:
        """Its trials. None, if it fails a case that passed before the repair."""
        after = []
        for before in self._before[::-1]:
            after.append(self._retry(answer, before, patience=10))
            if before.passed > after[-1].passed or self._is_late(grace=SECONDS / 8):
                return []
        return after[::-1]

    def _is_late(self, grace: float = 0) -> bool:
        return process_time() > self._deadline + grace

    def _retry(self, answer: Answer, trial: Trial, patience: int) -> Trial:
        points = size_of(trial.case)[0]
        usual = max(trial.got.seconds, trial.expected.seconds)
        seconds = _CALL_SECONDS + patience * (2 * usual + _SECONDS_PER_POINT * points)
        steps = _STEPS + _STEPS_PER_POINT * points
        steps += 0 if trial.got.problem else 10 * trial.got.steps
        limits = Limits(
            processor_seconds=min(
                seconds, self._deadline + SECONDS / 8 - process_time()
            ),
            seconds=100 * seconds,
            megabytes=_MEGABYTES,
            turns=_TURNS + _TURNS_PER_POINT * points,
            steps=patience**2 * steps,
        )
        got = try_case(self._exercise, answer, trial.case, trial.arrays, limits)
        return replace(trial, got=got)


def _gain(before: Trial, after: Trial) -> float:
    """Of two repairs that come no nearer, one that has some effect gains a little."""
    if after.got.same_as(before.got) and after.passed == before.passed:
        return 0
    return _nearness(after) - _nearness(before) + 0.001


def _nearness(trial: Trial) -> float:
    """From 0 for an error to 1 for a pass, by the share of its parts that are right."""
    if trial.passed:
        return 1
    if trial.got.problem or trial.got.unreadable:
        return 0
    if type(trial.got.value) is type(trial.expected.value) is int:
        return 0.1 + 1 / (2 + abs(trial.got.value - trial.expected.value))
    right, given = map(_parts, (trial.expected, trial.got))
    return 0.1 + 0.6 * (right & given).total() / (right | given).total()


def _parts(seen: Observation) -> Counter[str]:
    text = repr([seen.value, seen.after])[:2000]
    return Counter(re.findall(r"\([^()]*\)|[^ ,\[\]]+", text))
