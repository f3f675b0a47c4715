"""Name a mistake of the exercise from what the answer does, without reading it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from typing import Any

from gomoku_lesson.exercises import mistakes, readers, slips
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Trial,
    board_of,
    size_of,
)
from gomoku_lesson.exercises.runner.trials import is_constant, try_once, try_trusted
from gomoku_lesson.exercises.worked_answer import EditError

_FEW_STEPS = 20_000  # an answer that takes more is too slow to try again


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
    # Many faults end in a constant answer, or in an error on every case.
    is_telling = not is_constant(trials) and not all(t.got.problem for t in trials)
    matches = _matching(exercise, trials, 1) if is_telling else []
    causes = common_to(matches)
    if matches and sum(trial.got.steps for trial in trials) < _FEW_STEPS:
        # Further cases test the match, and may tell several matches apart.
        cases = exercise.smallest_first[len(trials) :]
        cases += [] if causes else map(exercise.named, exercise.clues())
        more = [try_once(exercise, answer, case, trials[0].arrays) for case in cases]
        causes = causes or common_to(_matching(exercise, trials + more, 1))
        causes = [each for each in causes if _accounts_for(exercise, each, more)]
    if not matches and _has_room_for_two(exercise, trials):
        causes = common_to(_matching(exercise, trials, 2))
    if not causes and exercise.detect:
        causes = exercise.detect(trials)
    return causes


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


def by_index_errors(trials: list[Trial]) -> list[Mistake]:
    """Go by the boards on which it runs off the edge, if it is right on all others."""
    crashed = [trial for trial in trials if not trial.agrees]
    kinds = {trial.got.problem and trial.got.problem.kind for trial in crashed}
    if kinds != {"IndexError"} or not any(t.agrees and t.got.value for t in trials):
        return []
    shapes = {
        (len(board), len(board[0])) for board in (board_of(t.case) for t in crashed)
    }
    if (15, 15) in shapes:
        return [mistakes.RUNS_OFF]
    if all(rows != cols for rows, cols in shapes):
        return [mistakes.SWAPPED]
    return [mistakes.SIZE_15] if max(map(min, shapes)) < 15 else []


def pattern_in(trials: list[Trial]) -> Mistake | None:
    """What the failures have in common, if that points to a cause."""
    failed = [trial for trial in trials if not trial.agrees]
    if failed and all(map(_is_below_zero, failed)):
        return slips.BELOW_ZERO
    if not failed or not all(board_of(trial.case) for trial in trials):
        return None
    if all(
        _is_off(t.got.value, t) and not _is_off(t.expected.value, t) for t in failed
    ):
        return slips.OFF_THE_BOARD
    if all(map(_lists_a_stone, failed)):
        return slips.ON_A_STONE
    if all(len(board_of(trial.case)) > 15 for trial in failed):
        return slips.ONLY_SMALL
    square = [t for t in trials if len(board := board_of(t.case)) == len(board[0])]
    is_tested = len({repr(trial.expected.value) for trial in square}) > 2
    return slips.ONLY_SQUARE if is_tested and all(t.agrees for t in square) else None


def _is_below_zero(trial: Trial) -> bool:
    is_a_count = "connect" in trial.case and isinstance(trial.got.value, int)
    return is_a_count and trial.expected.value == 0 and trial.got.value < 0


def _is_off(value: Any, trial: Trial) -> bool:
    """Is it a point that is off the board, or a list with such a point in it?"""
    board = board_of(trial.case)
    match value:
        case tuple((int(row), int(col))):
            return not (0 <= row < len(board) and 0 <= col < len(board[0]))
    return isinstance(value, list) and any(_is_off(item, trial) for item in value)


def _lists_a_stone(trial: Trial) -> bool:
    """Has it points with stones on them, where only empty points were expected?"""
    board = board_of(trial.case)
    stones = [(r, c) for r, row in enumerate(board) for c, at in enumerate(row) if at]
    expected, got = trial.expected.value, trial.got.value
    if not isinstance(expected, list) or not isinstance(got, list):
        return False
    return any(p in stones for p in got) and not any(p in stones for p in expected)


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


def _matching(
    exercise: Exercise, trials: list[Trial], how_many: int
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
