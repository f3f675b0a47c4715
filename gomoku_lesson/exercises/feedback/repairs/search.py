"""Try repairs, the most telling kinds first, until every case passes."""

import ast
import linecache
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
from gomoku_lesson.exercises.feedback.repairs import details, misreadings, placement
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Editor,
    Kind,
    Located,
    Repair,
    alone_then_together,
    drops_a_variable,
)
from gomoku_lesson.exercises.feedback.repairs.omissions import (
    missing_steps,
    missing_tests,
)
from gomoku_lesson.exercises.feedback.repairs.transplants import (
    MISTAKES,
    transplants,
    unused_words,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function, function_in
from gomoku_lesson.exercises.runner.trials import (
    cases_with_answers,
    try_case,
)
from gomoku_lesson.running import Limits

STRUCTURE = [*misreadings.ALL, *placement.LIKELY, *details.LIKELY, *placement.MOVES]
SECONDS = 0.75  # of the processor's time since the check began, when the search ends
# Many repairs make a loop endless, so the limits are tight: most of all on the first
# case, which is there to refute them.
_CALL_SECONDS = 0.02
_MEGABYTES = 30
_TURNS, _TURNS_PER_POINT = 100, 4
_STEPS, _STEPS_PER_POINT = 150, 100
_SAMPLE, _MANY_POINTS = 6, 100  # repairs are compared on so many small cases
_MOST_PAIRS, _MOST_CLOSER = 2_000, 20
# Together, two of these could make up for a mistake that neither of them describes.
_ONLY_ALONE = (s.EXTRA_STEP, s.EXTRA_TERM, s.EXTRA_TEST, s.SIGN, s.BARE_ELSE)
Answer = Callable[..., Any]


@dataclass
class _Tried:
    """A repair that is not enough alone."""

    repair: Located
    answer: Answer
    gain: float  # how much nearer to right it brings the cases that it has run on
    trials: list[Trial]  # those cases
    is_closer: bool  # it makes a line of code into one that the worked answer has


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
        # An answer that builds a large board takes too long to try again and again.
        self._before[1:] = [
            trial
            for trial in self._before[1:]
            if "rows" not in trial.case or size_of(trial.case)[0] < _MANY_POINTS
        ]
        self._trials = self._before + [
            Trial(case, expected, Observation(), trials[0].arrays)
            for case, expected in cases_with_answers(exercise)[len(trials) :]
        ]
        self.editor = Editor(functions, exercise.earlier)
        self._texts = exercise.worked_texts
        lines = "".join(self._texts[:1]).splitlines()
        self._worked_lines = {form for line in lines for form in _forms(line)}
        self._deadline = began + SECONDS
        self._only_alters = all(trial.agrees for trial in trials)
        self._tried: list[_Tried] = []

    def find(self, kinds: Sequence[Kind], line: int = 0) -> list[Located]:
        """The first repair of these kinds that makes every case pass, if any does."""
        for kind in kinds:
            for function in self._functions:
                for repair in alone_then_together(kind(function)):
                    if self._is_late(grace=-SECONDS / 5):  # leave some time for pairs
                        return []
                    is_wanted = line in (0, repair.at.lineno)
                    if is_wanted and self._is_enough(function, repair):
                        return [(function, repair)]
        return []

    def find_one(self) -> list[Located]:
        """The worked answer finds the line sooner, but a rule says more about it."""
        if (found := self.find(STRUCTURE)) or not self._texts or self._only_alters:
            return found
        worked, *helpers = map(function_in, self._texts)
        words = partial(unused_words, worked)
        if found := self.find([partial(transplants, worked)]):
            return self.find([words, *details.ALL], found[0][1].at.lineno) or found
        additions = [partial(kind, worked) for kind in (missing_steps, missing_tests)]
        additions += [partial(missing_tests, helper) for helper in helpers[:1]]
        added = self.find([words, *additions])
        # An added step can make up for a wrong one, so a rule is better.
        return added and (self.find(details.ALL) or added)

    def find_detail(self, is_known: bool = False) -> list[Located]:
        kinds = details.ONE_OUT if is_known else details.ALL
        return [] if self._only_alters else self.find(kinds)

    def find_two(self, only_closer: bool = False) -> list[Located]:
        """Two of the repairs that have been tried, which together make all pass."""
        closer = [tried for tried in self._tried if tried.is_closer]
        ranked = closer[:_MOST_CLOSER] if only_closer else self._ranked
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
                for _function, repair in pair if only_closer else []:
                    self.find(details.ALL, repair.at.lineno)
                pair[0] = self._plainest(*pair)
                pair[1] = self._plainest(*pair[::-1])
                return sorted(pair, key=lambda each: each[1].at.lineno)
        return []

    def find_part(self) -> Part:
        """The repair that shows the most, of those that spoil no case."""
        best = Part()
        for tried in self._ranked:
            if self._is_late() or (best.known and best.repairs):
                break
            if tried.gain <= 0 or not behaviour.matching(self._exercise, tried.trials):
                continue
            if after := self._harmless(tried.answer):
                part = self._shown_by(tried.repair, after)
                best = max(best, part, key=lambda x: len(x.known) + len(x.repairs))
        return best

    def _shown_by(self, repair: Located, after: list[Trial]) -> Part:
        known = behaviour.one_mistake(self._exercise, after)
        pairs = [x for x in zip(self._before, after, strict=True) if not x[0].passed]
        fixed = [old for old, new in pairs if new.passed]
        # The repair may have brought the mistake in, unless a case showed it before.
        was_there = any(
            old.got.same_as(new.got) and not new.agrees for old, new in pairs
        )
        is_a_rule = repair[1].mistake not in MISTAKES
        if known and fixed and (was_there or is_a_rule):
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
            self._tried,
            key=lambda x: (-x.gain - x.is_closer / 2, x.repair[1].mistake in MISTAKES),
        )

    def _is_doubtful(self, function: Function, repair: Repair) -> bool:
        """Is it likely just to make up for a mistake on another line?"""
        if repair.name or any(isinstance(node, ast.stmt) for node in repair.edits):
            return False
        line = function.place_of(repair.at).line
        call = ast.unparse(repair.at) if isinstance(repair.at, ast.Call) else ""
        worked = "".join(self._texts[:1])
        if any(x.count(" ") > 2 and f" {x}\n" in worked for x in (line, call)):
            return True
        new = " ".join(map(str, repair.edits.values()))
        return drops_a_variable(function, [*repair.edits], new)

    def _is_closer(self, function: Function, repair: Repair) -> bool:
        line = new = linecache.getline(function.file, repair.at.lineno)
        nodes = [x for x in function.nodes(ast.expr) if x in repair.edits]
        for node in (x for x in nodes[::-1] if x.lineno == repair.at.lineno):
            start, end = node.col_offset, node.end_col_offset
            new = new[:start] + repair.edits[node] + new[end:]
        before, after = (len(_forms(x) & self._worked_lines) for x in (line, new))
        return after > before

    def _is_enough(self, function: Function, repair: Repair) -> bool:
        located = function, repair
        answer = not self._is_doubtful(*located) and self.editor.repaired([located])
        if not answer:
            return False
        first = self._retry(answer, self._before[0], patience=1)
        if repair.mistake not in _ONLY_ALONE:
            gain, is_closer = _gain(self._before[0], first), self._is_closer(*located)
            self._tried.append(_Tried(located, answer, gain, [first], is_closer))
        return first.passed and self._passes(answer)

    def _work_together(self, *pair: Located) -> bool:
        is_apart = pair[0][1].edits.keys().isdisjoint(pair[1][1].edits)
        # Two transplants in one line would rewrite it, and show nothing.
        lines = [x.at.lineno for _function, x in pair if x.mistake in MISTAKES]
        is_apart &= len(set(lines)) == len(lines)
        if not (is_apart and self._passes(self.editor.repaired(list(pair)))):
            return False
        # A line that could just as well be deleted has only been put out of the way.
        for (function, repair), other in (pair, pair[::-1]):
            around = (repair.at, *function.around(repair.at))
            line = next(x for x in around if isinstance(x, ast.stmt))
            without = [(function, replace(repair, edits={line: []})), other]
            is_a_step = not isinstance(line, ast.Return | ast.Break | ast.Continue)
            if is_a_step and self._passes(self.editor.repaired(without)):
                return False
        return True

    def _plainest(self, repair: Located, other: Located) -> Located:
        """The first rule for that line which works as well, with the other repair."""
        for rival in (tried.repair for tried in self._tried):
            is_near = rival[1].at.lineno == repair[1].at.lineno
            is_a_rule = is_near and rival[1].mistake not in MISTAKES
            if is_a_rule and self._work_together(rival, other):
                return rival
        return repair

    def _passes(self, answer: Answer | None) -> bool:
        for number, trial in enumerate(self._trials):
            if not answer or self._is_late(grace=SECONDS / 8):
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
        seconds = _CALL_SECONDS + 5 * patience * usual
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


def _forms(line: str) -> set[str]:
    """The line without its layout, and the same without its variables' names."""
    words = " ".join(re.findall(r"\w+|[^\s()'\"]", line.partition("#")[0]))
    return {words, re.sub(r"\b(?!range|len|m[ai][xn]|and|or|not)[a-z]\w*", "_", words)}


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
