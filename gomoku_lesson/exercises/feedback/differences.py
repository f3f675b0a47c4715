"""Say how a wrong answer differs from the right one, without guessing at a cause."""

from collections import Counter
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.runner.trials import is_constant
from gomoku_lesson.language import _


def difference(exercise: Exercise, trials: list[Trial], shown: Trial) -> list[str]:
    if shown.got.problem:
        return [_("Your function stopped with an error on this case.")]
    if is_constant(trials):
        return [_("Your function gives the same answer, whatever it is asked.")]
    score = _(
        "It is right in {right} of the {count} cases. Follow your code by hand on "
        "this one, and see where it goes astray."
    ).format(right=sum(trial.passed for trial in trials), count=len(trials))
    if shown.got.after != shown.expected.after:
        return [_("What your function leaves behind is not as it should be."), score]
    if exercise.probe:  # its values are the check's own, and not what was returned
        return [score]
    return [*_between(shown.expected.value, shown.got.value), score]


def _between(expected: Any, got: Any) -> list[str]:
    match expected, got:
        case True, False if isinstance(got, bool):
            return [_("Here the answer is yes, and your function says no.")]
        case False, True if isinstance(got, bool):
            return [_("Here the answer is no, and your function says yes.")]
        case int() | float(), int() | float():
            too_high = _("Your answer is {amount} too high here.")
            too_low = _("Your answer is {amount} too low here.")
            text = too_high if got > expected else too_low
            return [text.format(amount=brief(round(abs(got - expected), 6)))]
        case tuple((first, second)), tuple((yours, other)):
            if first == yours:
                return [
                    _("The first of your two numbers is right, but not the second.")
                ]
            if second == other:
                return [
                    _("The second of your two numbers is right, but not the first.")
                ]
        case list(), list():
            return _between_lists(expected, got)
    return []


def _between_lists(expected: list[Any], got: list[Any]) -> list[str]:
    wanted, given = Counter(map(brief, expected)), Counter(map(brief, got))
    if wanted == given:
        return [_("You have the right items, in the wrong order.")]
    found = []
    for text, items in (
        (_("Your list leaves out {item}."), wanted - given),
        (_("Your list has {item} once too often."), (given - wanted) & wanted),
        (_("Your list should not hold {item}."), given.keys() - wanted.keys()),
    ):
        found += [text.format(item=item) for item in sorted(items)[:1]]
    return found
