"""Say how a wrong answer differs from the right one, without guessing at a cause."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.runner.trials import is_constant
from gomoku_lesson.language import _

_DEEPEST = 5


def difference(exercise: Exercise, trials: list[Trial], shown: Trial) -> list[str]:
    if shown.got.problem:
        return [_("Your function stopped with an error on this case.")]
    score = _(
        "It is right in {right} of the {count} cases. Watch this one, to see where it "
        "goes wrong."
    ).format(right=sum(trial.passed for trial in trials), count=len(trials))
    if shown.got.unreadable:
        kinds = _("Here it returns {yours}. It should return {right}.")
        yours, right = _kind(shown.got.returned), _kind(shown.expected.returned)
        return [kinds.format(yours=yours, right=right)] * (yours != right) + [score]
    if is_constant(trials) and len(trials) > 1:
        return [_("Your function gives the same answer, whatever it is asked.")]
    if changed := [
        n for n, x in shown.expected.after.items() if shown.got.after[n] != x
    ]:
        left = _("After your function has run, {name} is not as it should be.")
        return [left.format(name=changed[0]), score]
    returned = shown.expected.returned, shown.got.returned
    if shown.got.returned is None and shown.expected.returned is not None:
        return [_("On this case your function returns None."), score]
    if {*map(type, returned)} in ({dict}, {str}):
        return [*_between(*map(readers.plain, returned)), score]
    if exercise.probe:  # its values are the check's own, and not what was returned
        return [score]
    return [*_between(shown.expected.value, shown.got.value), score]


def wrong_nesting(shown: Trial) -> Mistake | None:
    """Are both results lists, of which the learner's is one level off?"""
    yours, right = _depth(shown.got.returned), _depth(shown.expected.returned)
    if not yours or not right or shown.got.problem:
        return None
    return {-1: s.TOO_FLAT, 1: s.TOO_NESTED}.get(yours - right)


def _depth(value: Any) -> int | None:
    """How many lists deep its first item is. None if an empty list hides that."""
    for depth in range(_DEEPEST):
        if not readers.is_sequence(value):
            return depth
        if not hasattr(value, "__getitem__") or not len(value):
            return None
        value = value[0]
    return None


def _kind(value: Any) -> str:
    value = readers.plain(value) if hasattr(value, "dtype") else value
    match value:
        case None | bool():
            return str(value)
        case int() | float():
            return _("a number")
        case str():
            return _("text")
        case tuple() | list() if any(item is None for item in value):
            return _("a value with None inside it")
        case tuple():
            return _("a tuple of length {count}").format(count=len(value))
        case list([]):
            return _("an empty list")
        case list():
            return _("a list whose first item is {item}").format(item=brief(value[0]))
    return _("a value of the type {name}").format(name=type(value).__name__)


def _between(expected: Any, got: Any) -> list[str]:
    if expected == got:
        return []
    match expected, got:
        case dict(), dict():
            key = next(
                x for x in [*expected, *got] if expected.get(x, ...) != got.get(x, ...)
            )
            if (key in expected) == (key in got):
                text = _("Your value for the key {key} is wrong.")
            elif key in got:
                text = _("Your dictionary should not have the key {key}.")
            else:
                text = _("Your dictionary lacks the key {key}.")
            return [text.format(key=brief(key))]
        case str(), str():
            pairs = enumerate(zip_longest(expected, got))
            same = next(at for at, (right, yours) in pairs if right != yours)
            text = _("Your text has {yours} where it should have {right}.")
            return [text.format(yours=brief(got[same:]), right=brief(expected[same:]))]
        case list(), list():
            return _between_lists(expected, got)
    return []


def _between_lists(expected: list[Any], got: list[Any]) -> list[str]:
    is_counters = all(type(x) is int for x in expected) and expected != sorted(expected)
    if is_counters and len(expected) == len(got):
        at = next(n for n in range(len(got)) if got[n] != expected[n])
        return [_("The first difference is at index {index}.").format(index=at)]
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
