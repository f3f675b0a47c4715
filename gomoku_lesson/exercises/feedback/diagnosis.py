"""Weigh what an answer does, the error that it meets, and what would repair it."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.feedback import behaviour, python_errors
from gomoku_lesson.exercises.feedback.differences import difference
from gomoku_lesson.exercises.feedback.evidence import Fact, brief
from gomoku_lesson.exercises.feedback.repairs import search
from gomoku_lesson.exercises.feedback.repairs.editing import Repair
from gomoku_lesson.exercises.runner.syntax_trees import Function, names_seen_by
from gomoku_lesson.exercises.runner.trials import try_once
from gomoku_lesson.language import _

_NEEDS_NO_QUOTES = re.compile(r"(?i)true|false|none|black|white|empty|-?\d+")


@dataclass
class Diagnosis:
    mistakes: list[Mistake]
    remarks: list[str] = field(default_factory=list)  # said after the mistakes
    facts: list[Fact] = field(default_factory=list)
    is_starter: bool = False  # it does just what the find-the-bug starter does


def diagnose(
    exercise: Exercise,
    answer: Callable[..., Any],
    functions: list[Function],
    trials: list[Trial],
    shown: Trial,
) -> Diagnosis:
    problem = shown.got.problem
    if problem and (name := python_errors.unknown_name(problem)):
        unknown, guess = python_errors.meant_by(name, problem, answer)
        return Diagnosis([unknown], facts=[(_("Did you mean"), guess)] if guess else [])

    known = behaviour.known_mistakes(exercise, answer, trials)
    known = [mistake for mistake in known if _could_make(mistake, functions)]
    repairs = search.Search(exercise, functions, trials)
    if exercise.starter and behaviour.behaves_like(exercise, trials, exercise.starter):
        # An edit may have had no effect. But the starter's own bug is theirs to find.
        found = repairs.find(search.MISREADINGS)
        return (
            _with_repair(known, *found) if found else Diagnosis(known, is_starter=True)
        )
    causes = [mistake for mistake in known if mistake.id != m.INPUT_ALTERED.id]
    if found := repairs.find(search.STRUCTURE):
        if causes and found[1].mistake in (s.BOUNDARY, s.LIMIT):
            return Diagnosis(known)  # moving a limit may only make up for the mistake
        # One slip that accounts for everything is likelier than two mistakes at once.
        return _with_repair(known if len(causes) < 2 else [], *found)
    if causes or all(trial.agrees for trial in trials):
        return Diagnosis(known)

    slip = _slip_shown_by(exercise, answer, shown)
    if slip == s.WRONG_KIND and len({brief(t.got.returned) for t in trials}) == 1:
        return Diagnosis(known, [_(s.WRONG_KIND.text)])  # a placeholder, and no slip
    is_cause = slip is not None and slip not in python_errors.SYMPTOMS
    if found := repairs.find(search.DETAILS):
        return _with_repair([*known, slip] if slip and is_cause else known, *found)
    if not is_cause and (unused := _unused_names(functions)):
        is_argument = unused[0] in [each.arg for each in functions[0].tree.args.args]
        mistake = s.UNUSED if is_argument else s.UNUSED_VARIABLE
        return Diagnosis([*known, mistake], facts=[(_("Never used"), unused[0])])
    if not is_cause and (pattern := behaviour.pattern_in(trials)):
        return Diagnosis([*known, pattern])
    if slip:
        return Diagnosis([*known, slip])
    return Diagnosis(known, [] if known else difference(exercise, trials, shown))


def _with_repair(known: list[Mistake], function: Function, repair: Repair) -> Diagnosis:
    where = function.place_of(repair.at)
    label = _("Look at line {number}, in {function}")
    label = label.format(number=where.line_number, function=where.function)
    facts = [(label, where.line)]
    if not known:
        return Diagnosis([repair.mistake], facts=facts)
    is_news = repair.mistake.id not in [mistake.id for mistake in known]
    return Diagnosis(known, [_(repair.mistake.text)] * is_news, facts)


def _slip_shown_by(
    exercise: Exercise, answer: Callable[..., Any], shown: Trial
) -> Mistake | None:
    got = shown.got
    if got.problem:
        return python_errors.slip_in(got.problem)
    if got.unreadable:
        if got.returned is None:
            return s.SOMETIMES_NONE
        if isinstance(got.returned, str) and _NEEDS_NO_QUOTES.fullmatch(got.returned):
            return s.QUOTED
        return s.NOT_CALLED if callable(got.returned) else s.WRONG_KIND
    if exercise.probe is None:  # with a choice of right answers, it may pick at random
        again = try_once(exercise, answer, shown.case, shown.arrays).got
        if not again.same_as(got):
            return s.REMEMBERS
    return None


def _could_make(mistake: Mistake, functions: list[Function]) -> bool:
    """Other faults can look like this mistake. Is what it speaks of in their code?"""
    if not functions:
        return True
    if mistake.id in (m.SIZE_15.id, m.FIXED_CONNECT.id):
        return any(map(_has_a_size_written_in, functions))
    if mistake == m.NO_RETURN:
        returns = functions[0].nodes(ast.Return)
        return all(ast.unparse(node) in ("return", "return None") for node in returns)
    if mistake == m.RETURNS_EARLY:
        return any(
            function.loops_around(node)
            for function in functions
            for node in function.nodes(ast.Return, ast.Break)
        )
    return True


def _has_a_size_written_in(function: Function) -> bool:
    outside = names_seen_by(function.original)
    values = [node.value for node in function.nodes(ast.Constant)] + [
        outside.get(node.id)
        for node in function.nodes(ast.Name)
        if node.id not in function.variables
    ]
    # These two are written for lines of five.
    calls = [ast.unparse(node.func) for node in function.nodes(ast.Call)]
    return any(call.endswith(("add_stone", "is_win")) for call in calls) or any(
        (type(value) is int and value > 2) or isinstance(value, list)
        for value in values
    )


def _unused_names(functions: list[Function]) -> list[str]:
    """The answer's arguments and plain assignments that it never reads."""
    if not functions:
        return []
    answer = functions[0]
    used = {n.id for n in answer.nodes(ast.Name) if isinstance(n.ctx, ast.Load)}
    names = [each.arg for each in answer.tree.args.args]
    names += [getattr(node.targets[0], "id", "_") for node in answer.nodes(ast.Assign)]
    # The moves alone can be enough to find a five, whatever the board's size.
    return [name for name in names if name not in {*used, "_", "size"}]
