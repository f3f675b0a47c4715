"""How long a check takes, against the target of one second and against bare calls.

Run from the repository's root: python -m benchmarks.checks [N], for every Nth answer.
As a module, because it imports the tests' bank of right and wrong answers.
"""

import sys
from contextlib import suppress
from dataclasses import replace
from statistics import median

from benchmarks.timing import seconds
from gomoku_lesson import check
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.exercises.answer_bank import ANSWERS, answers

TARGET_SECONDS = 1.0


def check_and_draw(name, function):
    check(name, function)._repr_html_()


def only_call(name, function):
    for case in EXERCISES[name].smallest_first:
        with suppress(Exception):
            function(*case.values())


def report(label, times):
    if not times:
        return
    print(
        f"{label:28}{len(times):4} answers   median {median(times) * 1000:4.0f} ms   "
        f"slowest {max(times) * 1000:4.0f} ms = {max(times) / TARGET_SECONDS:.2f} "
        "of the target"
    )


def main(every=1):
    first = seconds(check_and_draw, "make_board", lambda rows, cols: [[0]])
    print(f"first picture, loading matplotlib: {first * 1000:.0f} ms")
    as_in_a_notebook = [replace(answer, has_source=True) for answer in ANSWERS[::every]]
    timed = [
        (answer, seconds(check_and_draw, answer.exercise, answer.function()))
        for answer in as_in_a_notebook
    ]
    report("every exercise", [taken for _, taken in timed])
    for name in ("make_board", "wins_array", "is_win"):
        report(name, [taken for answer, taken in timed if answer.exercise == name])
    report("endless loops", [t for a, t in timed if "endless_loop" in a.mistakes])

    right = [a.function() for a in answers("right") if a.exercise == "is_win"][:4]
    checked = sum(seconds(check, "is_win", function) for function in right)
    bare = sum(seconds(only_call, "is_win", function) for function in right)
    print(f"is_win: a check costs {checked / bare:.1f}x only calling the answer")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
