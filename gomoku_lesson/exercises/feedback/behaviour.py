"""Name a mistake of the exercise from what the answer does, without reading it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from typing import Any

from gomoku_lesson.exercises import mistakes, readers
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Trial,
    size_of,
)
from gomoku_lesson.exercises.runner.trials import is_constant, try_once, try_trusted
from gomoku_lesson.exercises.worked_answer import EditError

_QUICK_SECONDS = 0.15  # an answer that takes more is too slow to try again


def interruption(trials: list[Trial]) -> tuple[Trial, Mistake] | None:
    """The first trial that had to be cut short, and why."""
    for trial in trials:
        if trial.got.problem and trial.got.problem.kind in mistakes.INTERRUPTIONS:
            return trial, mistakes.INTERRUPTIONS[trial.got.problem.kind]
    return None


def known_mistakes(
    exercise: Exercise, answer: Callable[..., Any], trials: list[Trial]
) -> list[Mistake]:
    """The mistakes that account for these trials. None, if nothing known does."""
    if all(trial.agrees for trial in trials):
        return []
    if exercise.read is not readers.anything:
        if _prints_instead(trials):
            return [mistakes.PRINTS_INSTEAD]
        if all(t.got.returned is None and not t.got.problem for t in trials):
            return [mistakes.NO_RETURN]
    matches = matching(exercise, trials) if _is_telling(trials) else []
    causes = common_to(matches)
    if matches and sum(trial.got.seconds for trial in trials) < _QUICK_SECONDS:
        # Further cases test the match, and may tell several matches apart.
        cases = exercise.smallest_first[len(trials) :]
        cases += [] if causes else map(exercise.named, exercise.clues())
        more = [try_once(exercise, answer, case, trials[0].arrays) for case in cases]
        causes = causes or common_to(matching(exercise, trials + more))
        causes = [each for each in causes if _accounts_for(exercise, each, more)]
    if not matches and _has_room_for_two(exercise, trials):
        causes = common_to(matching(exercise, trials, 2))
        # The first failure is the one that is shown, so its cause is said first.
        shown = [trial for trial in trials if not trial.agrees][:1]
        causes.sort(key=lambda each: not _accounts_for(exercise, each, shown))
    if not causes and exercise.detect:
        causes = exercise.detect(trials)
    return causes


def one_mistake(exercise: Exercise, trials: list[Trial]) -> list[Mistake]:
    """The mistake that accounts for these trials alone, if there is just one."""
    return common_to(matching(exercise, trials)) if _is_telling(trials) else []


def _is_telling(trials: list[Trial]) -> bool:
    """Many faults end in a constant answer, or in an error on every case."""
    is_wrong = not all(trial.agrees for trial in trials)
    return (
        is_wrong and not is_constant(trials) and not all(t.got.problem for t in trials)
    )


def _accounts_for(exercise: Exercise, mistake: Mistake, trials: list[Trial]) -> bool:
    """Does some version of the mistake go wrong on most cases that the answer fails?"""
    versions = [v for x in exercise.mistakes if x == mistake for v in x.versions]
    functions = [exercise.function_with(version) for version in versions]
    # Whether an index leaves the board depends on the order of the code's steps.
    wrong = [t for t in trials if not t.agrees and not t.got.problem]
    unexplained = sum(
        all(try_trusted(exercise, f, t.case).same_as(t.expected) for f in functions)
        for t in wrong
    )
    return 2 * unexplained <= len(wrong)


def behaves_like(
    exercise: Exercise, trials: list[Trial], function: Callable[..., Any]
) -> bool:
    """Does the answer do just what this function does, every time?"""
    likeliest_to_differ = sorted(trials, key=lambda t: (t.agrees, size_of(t.case)))
    return all(
        trial.got.same_as(try_trusted(exercise, function, trial.case))
        for trial in likeliest_to_differ
    )


def _has_room_for_two(exercise: Exercise, trials: list[Trial]) -> bool:
    """Do the answers vary enough to show two faults, and not just match by chance?"""
    crashes = sum(trial.got.problem is not None for trial in trials)
    varies = any(trial.got.value != trials[0].got.value for trial in trials)
    return 2 * crashes < len(trials) and (varies or exercise.read is readers.anything)


def _prints_instead(trials: list[Trial]) -> bool:
    ended = [trial for trial in trials if not trial.got.problem]
    failed = [trial for trial in ended if not trial.agrees]
    if not failed or not all(trial.got.printed for trial in failed):
        return False
    if all(trial.got.returned is None for trial in ended):
        return True
    # Or it announces each yes, and only those, yet always returns no.
    silent = not any(trial.got.printed for trial in ended if trial.agrees)
    never_yes = all(trial.got.value is False for trial in ended)
    return never_yes and (silent or all(t.got.returned is None for t in failed))


def matching(
    exercise: Exercise, trials: list[Trial], how_many: int = 1
) -> list[tuple[Mistake, ...]]:
    """The mistakes of each version, or pair of versions, that does what it does."""
    matches = []
    versions = [(each, how) for each in exercise.mistakes for how in each.versions]
    for group in combinations(versions, how_many):
        mistakes, hows = zip(*group, strict=True)
        if how_many > 1 and any(map(callable, hows)):
            continue
        with suppress(EditError):  # two edits of the same code
            version = hows[0] if how_many == 1 else hows[0] + hows[1]
            if behaves_like(exercise, trials, exercise.function_with(version)):
                matches.append(mistakes)
    return matches


def common_to(matches: list[tuple[Mistake, ...]]) -> list[Mistake]:
    first = dict.fromkeys(matches[0]) if matches else {}
    return [mistake for mistake in first if all(mistake in match for match in matches)]
