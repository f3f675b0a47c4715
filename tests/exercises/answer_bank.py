"""Read answers/*.txt: answers as learners might write them, all model-written.

    @ exercise_id
    --- starter      the code that the learner is given
    --- right        a right answer. Each line below it that starts with ! spoils it:
    ! id+id: `old` => `new` && `old` => `new`
    --- wrong id+id  a wrong answer, written out

The ids are the mistakes that the check must name, or ? if it must name none. They are
model-labelled. Those in blind.txt were written from the lessons' text, without sight of
the checks.
"""

import functools
import itertools
import linecache
import random
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import gomoku_lesson

# The check can read these answers, as it can a notebook's. The rest are only run, as
# code from exec is: that tests the other way, and spares the suite many searches.
LESSONS = Path(gomoku_lesson.__file__).with_name("lessons")
READ = {"slips", "blind"}


@dataclass
class Answer:
    exercise: str
    kind: str  # "starter", "right" or "wrong"
    source: str
    label: str = ""
    mistakes: frozenset = frozenset()
    has_source: bool = False

    def function(self):
        file = f"<cell {hash(self.source)}>" if self.has_source else "<cell>"
        if self.has_source:
            linecache.cache[file] = (0, None, self.source.splitlines(True), file)
        names = {"np": np, "gomoku_lesson": gomoku_lesson, "gl": gomoku_lesson}
        names |= {each.__name__: each for each in (functools, itertools, random, sys)}
        for name in ("EMPTY", "BLACK", "WHITE", "Game", "my", "win_lines"):
            names[name] = getattr(gomoku_lesson, name)
        exec(compile(self.source, file, "exec"), names)
        return names[self.exercise]


def named(ids):
    return frozenset(ids.split("+")) - {"?", ""}


def spoil(answer, line):
    ids, edits = line[2:].split(": ", 1)
    source = answer.source
    for old, new in re.findall("`(.*?)` => `(.*?)`", edits):
        old, new = old.replace("\\n", "\n"), new.replace("\\n", "\n")
        assert old in source, line
        source = source.replace(old, new)
    return replace(answer, kind="wrong", source=source, label=line, mistakes=named(ids))


def read_answers():
    shared = Path(__file__).with_name("answers").glob("*.txt")
    for path in [*sorted(shared), *sorted(LESSONS.glob("*/answers.txt"))]:
        for section in re.split("^@ ", path.read_text("utf-8"), flags=re.M)[1:]:
            exercise, *blocks = re.split("^--- ", section, flags=re.M)
            for block in blocks:
                label, *lines = block.splitlines()
                kind, _, ids = label.partition(" ")
                code = "".join(f"{line}\n" for line in lines if line[:1] != "!")
                answer = Answer(exercise.strip(), kind, code, label, named(ids))
                answer.has_source = path.stem in READ
                yield answer
                yield from (spoil(answer, line) for line in lines if line[:1] == "!")


ANSWERS = list(read_answers())


def answers(kind):
    return [answer for answer in ANSWERS if answer.kind == kind]
