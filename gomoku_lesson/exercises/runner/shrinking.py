"""Make a failing random case as simple as it can be while it still fails."""

from collections.abc import Callable
from time import process_time
from typing import Any

from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, RandomCase, Trial
from gomoku_lesson.exercises.runner.trials import try_once

SECONDS = 0.15  # of the processor's time


def simplest_failure(
    exercise: Exercise, answer: Callable[..., Any], failed: list[Trial]
) -> Trial:
    """The smallest case that was chosen by hand, or else a random one, shrunk."""
    best = failed[0]
    if not isinstance(best.case, RandomCase):
        return best
    rolls, at, deadline = best.case.rolls, 0, process_time() + SECONDS
    while at < len(rolls) and process_time() < deadline:
        for lower in sorted({0, rolls[at] // 2, rolls[at] - 1} - {-1, rolls[at]}):
            case = exercise.rolled(Dice(rolls=[*rolls[:at], lower, *rolls[at + 1 :]]))
            trial = try_once(exercise, answer, case, best.arrays)
            if not trial.passed and _kind_of(trial) == _kind_of(best):
                best, rolls = trial, case.rolls
                break
        else:
            at += 1
    return best


def _kind_of(trial: Trial) -> tuple[str, bool]:
    """A simpler case must fail in the same way, or the advice would not fit it."""
    return trial.got.problem.kind if trial.got.problem else "", trial.agrees
