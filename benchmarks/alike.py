"""How often independent hand-ins are called alike, and how many copies are caught.

python -m benchmarks.alike            # the even lessons, which no limit was tuned on
python -m benchmarks.alike --tuning   # the odd lessons

Classes are dealt from model-written answers: the tests' own, and those in
independent_answers.jsonl (exercise, is it right, code), which were written in four
sets without sight of the checks. Many wrong answers are a right one with one slip, and
so are more alike than two people's would be.
"""

import argparse
import ast
import json
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from gomoku_lesson.classroom.results.alike import alike_pairs
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.lessons.built import exercise_cells, read_lesson
from tests.exercises.answer_bank import ANSWERS

CLASS_SIZE, CLASSES, SHARE_RIGHT = 30, 10, 0.75
BANK = defaultdict(list)


def read_bank():
    lines = Path(__file__).with_name("independent_answers.jsonl").read_bytes()
    found = [json.loads(line) for line in lines.splitlines()]
    tried = [each for each in ANSWERS if each.kind != "starter"]
    found += [(each.exercise, each.kind == "right", each.source) for each in tried]
    for exercise, is_right, code in found:
        with suppress(SyntaxError):
            BANK[exercise].append((is_right, ast.unparse(ast.parse(code))))


def dealt(exercises, size, chance):
    """No answer is dealt twice. When they run out, the rest have not tried it."""
    answers = {f"learner {number}": {} for number in range(size)}
    for name in exercises:
        learners = chance.sample(list(answers), size)
        for learner, (_right, code) in zip(
            learners, chance.sample(BANK[name], len(BANK[name])), strict=False
        ):
            answers[learner][name] = code
    return answers


def drawn(exercises, size, chance):
    """Answers are put back, and most are right: many are the same by chance."""

    def one(name):
        wanted = chance.random() < SHARE_RIGHT
        return chance.choice([code for right, code in BANK[name] if right == wanted])

    return {f"learner {n}": {x: one(x) for x in exercises} for n in range(size)}


def disguised(code):
    """With new names for its variables, and new comments and blank lines."""
    tree = ast.parse(code)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    for node in names:
        node.id = f"my_{node.id[::-1]}" if node.id in own else node.id
    return ast.unparse(tree).replace(":\n", ":  # my own idea\n\n")


def with_one_rewritten(answers, chance):
    return answers | drawn([chance.choice(list(answers))], 1, chance)["learner 0"]


def with_lines_added(answers, _chance):
    """A line that does nothing, in the middle of every answer."""
    trees = {name: ast.parse(code) for name, code in answers.items()}
    for tree in trees.values():
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                node.body.insert(len(node.body) // 2, ast.parse("spare = 0").body[0])
    return {name: ast.unparse(tree) for name, tree in trees.items()}


COPIES = {
    "renamed and recommented": lambda answers, _chance: answers,
    "also with one answer rewritten": with_one_rewritten,
    "also with a line added to each answer": with_lines_added,
}


def trial(make_class, exercises, chance):
    """Count a class's false alarms. Then add one copy of each kind, and look again."""
    answers = make_class(exercises, CLASS_SIZE, chance)
    counts = Counter(
        classes=1, false_alarms=len(alike_pairs(answers, exercise_cells()))
    )
    fullest = sorted(answers, key=lambda learner: -len(answers[learner]))
    sources = dict(zip(COPIES, fullest, strict=False))
    for kind, source in sources.items():
        copy = {name: disguised(code) for name, code in answers[source].items()}
        answers[kind] = COPIES[kind](copy, chance)
    found = {pair.learners for pair in alike_pairs(answers, exercise_cells())}
    counts.update(kind for kind, source in sources.items() if (source, kind) in found)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    tuning = parser.parse_args().tuning
    read_bank()
    numbered = map(read_lesson, lesson_files()[1:])
    chosen = [list(x.exercises) for x in numbered if x.number % 2 == tuning]
    chance = random.Random(1)
    for make_class in (dealt, drawn):
        counts = Counter()
        for exercises in chosen * CLASSES:
            counts += trial(make_class, exercises, chance)
        classes = counts["classes"]
        pairs = classes * CLASS_SIZE * (CLASS_SIZE - 1) // 2
        print(f"{make_class.__name__}: {classes} classes of {CLASS_SIZE}")
        print(f"  false alarms: {counts['false_alarms']} in {pairs} pairs")
        for kind in COPIES:
            print(f"  copies caught, {kind}: {counts[kind]}")
    for size in (CLASS_SIZE, 10 * CLASS_SIZE):
        answers, start = drawn(chosen[1], size, chance), time.process_time()
        alarms = len(alike_pairs(answers, exercise_cells()))
        print(f"{size} learners: {time.process_time() - start:.2f} s, {alarms} alarms")


if __name__ == "__main__":
    main()
