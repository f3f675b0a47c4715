"""All that can be found out about one answer. ranking.py decides what to say."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.feedback import (
    behaviour,
    blanks,
    differences,
    lint,
    python_errors,
)
from gomoku_lesson.exercises.feedback.evidence import Fact
from gomoku_lesson.exercises.feedback.repairs.editing import Located, Repair
from gomoku_lesson.exercises.feedback.repairs.search import Search
from gomoku_lesson.exercises.feedback.repairs.witness import first_wrong_value
from gomoku_lesson.exercises.runner import borrowing
from gomoku_lesson.exercises.runner.shrinking import simplest_failure
from gomoku_lesson.exercises.runner.syntax_trees import Function, functions_of
from gomoku_lesson.exercises.runner.trials import try_once
from gomoku_lesson.language import _
from gomoku_lesson.running import Problem

_NEEDS_NO_QUOTES = re.compile(r"(?i)true|false|none|black|white|empty|-?\d+")


@dataclass
class Findings:
    """Each finding is worked out when it is first asked for, as some take a while."""

    exercise: Exercise
    answer: Any
    trials: list[Trial]  # none, if it cannot be called
    must_be_own_work: bool
    began: float  # the processor's time when the check began

    # What it does

    @cached_property
    def failed(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.passed]

    @cached_property
    def problems(self) -> list[Problem]:
        return [trial.got.problem for trial in self.failed if trial.got.problem]

    @cached_property
    def shown(self) -> Trial:
        """The simplest case that fails."""
        return simplest_failure(self.exercise, self.answer, self.failed)

    @cached_property
    def is_borrowed(self) -> bool:
        # While an exercise is being checked, `my` refuses to do its job.
        refusals = [each for each in self.problems if each.kind == "GomokuError"]
        could_pass = self.must_be_own_work and len(refusals) == len(self.failed)
        return could_pass and borrowing.borrows(self.exercise, self.answer, self.trials)

    @cached_property
    def is_starter(self) -> bool:
        """Does it do just what the code of a bug hunt does?"""
        starter = self.exercise.starter
        return bool(
            starter and behaviour.behaves_like(self.exercise, self.trials, starter)
        )

    @cached_property
    def altered(self) -> list[Mistake]:
        """That it changes an argument, in the exercise's own words if it has any."""
        own = [each for each in self.exercise.mistakes if each.id == m.INPUT_ALTERED.id]
        return (own or [m.INPUT_ALTERED]) * any(t.got.altered for t in self.trials)

    @cached_property
    def known(self) -> list[Mistake]:
        """The exercise's mistakes that account for its results, and fit its code."""
        found = behaviour.known_mistakes(self.exercise, self.answer, self.trials)
        return [each for each in dict.fromkeys(found) if self._could_make(each)]

    @cached_property
    def slip(self) -> Mistake | None:
        """What the error, or the kind of value, in the case that is shown points to."""
        got = self.shown.got
        if got.problem:
            slip = python_errors.slip_in(got.problem)
            # Most errors inside another function say nothing about the call's line.
            is_lost = self.misused and slip not in (
                s.LIST_FOR_NUMBER,
                s.NUMBER_FOR_LIST,
            )
            return s.ARGUMENTS if is_lost else slip
        if got.unreadable:
            if got.returned is None:
                return s.SOMETIMES_NONE
            if isinstance(got.returned, str) and _NEEDS_NO_QUOTES.fullmatch(
                got.returned
            ):
                return s.QUOTED
            if callable(got.returned):
                return s.NOT_CALLED
            return differences.wrong_nesting(self.shown) or s.WRONG_KIND
        if nesting := differences.wrong_nesting(self.shown):
            return nesting
        if self.exercise.probe is None:  # with several right answers, it may pick any
            again = try_once(
                self.exercise, self.answer, self.shown.case, self.shown.arrays
            )
            if not again.got.same_as(got):
                return s.REMEMBERS
        return None

    # How it is written

    @cached_property
    def functions(self) -> list[Function]:
        return functions_of(self.answer)

    @cached_property
    def blank(self) -> Problem | None:
        """Where a `...` is still to be filled in. An empty function is one blank."""
        if place := blanks.blank_in(self.functions):
            return place
        if tripped := next(filter(blanks.trips_on_a_blank, self.failed), None):
            return tripped.got.problem or Problem("")
        return Problem("") if blanks.does_nothing(self.answer, self.trials) else None

    @cached_property
    def missing_import(self) -> str | None:
        """A name that the answer lacks, and that one line would import."""
        names = map(python_errors.unknown_name, self.problems)
        return next((name for name in names if name in python_errors.IMPORTS), None)

    @cached_property
    def repairs(self) -> Search:
        return Search(self.exercise, self.functions, self.trials, self.began)

    @cached_property
    def certain(self) -> list[Located]:
        """The slips that show in the code, without a repair to prove them."""
        return [
            (function, Repair(mistake, node, {}))
            for function in self.functions
            for mistake, node in lint.slips_in(function, self.exercise)
        ]

    @cached_property
    def unused(self) -> list[str]:
        """The answer's arguments and plain assignments that it never reads."""
        if not self.functions:
            return []
        answer = self.functions[0]
        used = {n.id for n in answer.nodes(ast.Name) if isinstance(n.ctx, ast.Load)}
        names = answer.arguments
        names += [getattr(n.targets[0], "id", "_") for n in answer.nodes(ast.Assign)]
        # The moves alone can be enough to find a five, whatever the board's size.
        return [name for name in names if name not in {*used, "_", "size"}]

    @cached_property
    def misused(self) -> Function | None:
        """The earlier exercise's function that could not work with its arguments."""
        got = self.shown.got
        if problem := got.problem:
            for name in re.findall(r"\bmy\.(\w+)\(", (problem.caller or problem).line):
                if name == got.failed_in or f" {name}() " in problem.text:
                    return lint.earlier_function(self.exercise, name)
        return None

    def pointers(self, repairs: list[Located], shown: Trial) -> list[Fact]:
        """The line of each repair, and the first wrong value that it works out."""
        facts = []
        for function, repair in repairs:
            label = _("Look at line {number}, in {function}")
            for at in map(function.place_of, [repair.at, *repair.twins]):
                place = label.format(number=at.line_number, function=at.function)
                facts.append((place, at.line))
            others = [each for each in repairs if each[1] is not repair]
            editor = self.repairs.editor
            if repair.name:
                facts.append((_("Wrong function"), repair.name))
            elif repair.edits and (
                wrong := first_wrong_value(
                    self.exercise, editor, (function, repair), others, shown
                )
            ):
                facts.append((_("In this case"), wrong))
            if repair.needs:
                facts.append((_("The missing code uses"), repair.needs))
            needed = re.findall(r"\w+", " ".join(map(str, repair.edits.values())))
            if repair.mistake in (s.NAME, s.CONDITION, s.CALCULATION):
                facts += [(_("Never used"), x) for x in self.unused if x in needed]
        return list(dict.fromkeys(facts))

    def _could_make(self, mistake: Mistake) -> bool:
        """Other faults can look like this one. Is what it speaks of in their code?"""
        functions = self.functions
        if not functions:
            return True
        if mistake.id in (m.SIZE_15.id, m.FIXED_CONNECT.id):
            return any(map(_has_a_size_written_in, functions))
        if mistake == m.TOO_MANY:  # any index that is too large can look like this
            return not all(trial.got.problem for trial in self.trials)
        if mistake == m.NO_RETURN:
            returns = functions[0].nodes(ast.Return)
            return all(
                ast.unparse(node) in ("return", "return None") for node in returns
            )
        if mistake == m.RETURNS_EARLY:
            return any(
                function.loops_around(node)
                for function in functions
                for node in function.nodes(ast.Return, ast.Break)
            )
        return True


def _has_a_size_written_in(function: Function) -> bool:
    values = [node.value for node in function.nodes(ast.Constant)] + [
        function.outside.get(node.id)
        for node in function.nodes(ast.Name)
        if node.id not in function.variables
    ]
    # These two are written for lines of five.
    calls = [ast.unparse(node.func) for node in function.nodes(ast.Call)]
    return any(call.endswith(("add_stone", "is_win")) for call in calls) or any(
        (type(value) is int and value > 2) or isinstance(value, list)
        for value in values
    )
