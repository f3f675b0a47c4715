"""A learner's folder through seeded random passes, edits, undos, restarts and damage.

Each version of a function answers a secret question with its own number, so the test
knows which one runs without asking the code under test.
"""

import pickle
import random
import re
import shutil

import cloudpickle
import pytest

from gomoku_lesson import my
from gomoku_lesson.learner_folder import HIDDEN

BODIES = {
    "count_starts": "max(0, a - b + 1)",
    "button_to_point": "divmod(a, b)",
    "line_score": "0 if b else [0, 220, 420, 2100, 20000][a]",
    "is_convincing": "a - b > 2 * (a + b) ** 0.5",
}
DAMAGE = [
    b"",
    b"\xff\x00",
    b"[]",
    b'{"format": 1, "value": ["def ("]}',
    b'{"format": 1, "value": {"a": 1}}',
]


def version_run(function):
    """The number of the version that runs, or None for the course's."""
    try:
        function("which", "version")
    except LookupError as error:
        return error.args[0]
    except TypeError:
        return None


class Days:
    def __init__(self, learner, seed):
        self.learner, self.chance = learner, random.Random(seed)
        self.hidden = learner.file.parent / HIDDEN
        self.number = 1000
        self.runs = {}  # the version that each name should run
        self.typed = set()  # what they wrote in the file, which must stay in it
        self.saved = []  # the editor's undo history

    def fresh(self):
        self.number += 1
        return self.number

    def passes(self):
        name, number = self.chance.choice(list(BODIES)), self.fresh()
        code = (
            f"def tell():\n    raise LookupError({number})\n"
            f"def {name}(a, b):\n    if a == 'which':\n        tell()\n"
            f"    return {BODIES[name]}"
        )
        self.learner.answer(name, code)
        self.runs[name] = number

    def fails(self):
        name = self.chance.choice(list(BODIES))
        assert not self.learner.value(f"check({name!r}, lambda a, b: -1)")

    def edits(self):
        name, number = self.chance.choice(list(self.runs)), self.fresh()
        self.learner.edit(f"LookupError({self.runs[name]})", f"LookupError({number})")
        self.typed.discard(f"LookupError({self.runs[name]})")
        self.typed.add(f"LookupError({number})")
        self.runs[name] = number

    def adds(self):
        parts, number = self.learner.text.split("\n\n\n"), self.fresh()
        line = self.chance.choice([f"# note {number}", f"mine_{number} = {number}"])
        parts.insert(self.chance.randint(1, len(parts)), line)
        self.learner.file.write_text("\n\n\n".join(parts) + "\n", "utf-8")
        self.typed.add(line)

    def undoes(self):
        text, runs, self.typed = self.chance.choice(self.saved)
        self.typed = set(self.typed)
        self.learner.file.write_text(text, "utf-8")
        # A function that the old copy lacks comes back as it last passed, if it can.
        for name in self.runs.keys() - runs.keys():
            backup = self.hidden / "pieces" / f"{name}.json"
            data = backup.read_bytes() if backup.exists() else b""
            if found := re.search(rb"LookupError\((\d+)", data):
                runs = {**runs, name: int(found[1])}
        self.runs = dict(runs)

    def breaks_and_fixes(self):
        good = self.learner.file.read_bytes()
        self.learner.file.write_bytes(broken := good + b"def oops(:\n")
        self.learner.run("progress(); my.show(); my.count_starts(5, 5)")
        assert "cannot be used" in self.learner.shown[-1]
        assert self.learner.file.read_bytes() == broken
        self.learner.file.write_bytes(good)

    def damages(self):
        before, files = self.learner.text, sorted(self.hidden.rglob("*.json"))
        if self.chance.random() < 0.2:
            shutil.rmtree(self.hidden, ignore_errors=True)
        else:
            for path in self.chance.sample(files, len(files) // 2):
                path.write_bytes(self.chance.choice(DAMAGE))
        self.learner.restart()
        self.learner.run("progress()")
        assert self.learner.text == before

    def restarts(self):
        self.learner.restart()

    def shows(self):
        self.learner.run("my.show()")

    def verify(self):
        for name in BODIES:
            expected = self.runs.get(name)
            sent = pickle.loads(cloudpickle.dumps(getattr(my, name)))
            assert version_run(sent) == expected
            self.learner.run(f"_function = my.{name}")
            assert version_run(getattr(my, name)) == expected
            whose = "your" if expected else "the course's"
            assert self.learner.shown[0].startswith(f"Using {whose} {name}")
        text = self.learner.text
        assert [line for line in self.typed if line not in text] == []
        alone = {"__name__": "my_gomoku"}
        exec(text, alone)
        assert {name: version_run(alone[name]) for name in self.runs} == self.runs
        self.saved.append((text, dict(self.runs), set(self.typed)))


@pytest.mark.parametrize(
    "seed",
    [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 12))],
)
def test_nothing_they_made_is_gone_and_what_runs_is_what_is_named(learner, seed):
    days = Days(learner, seed)
    steps = [days.passes] * 3 + [days.edits, days.adds, days.damages] * 2
    steps += [days.undoes, days.restarts, days.fails, days.breaks_and_fixes]
    for step in [days.passes, *days.chance.choices([*steps, days.shows], k=30)]:
        step()
        days.verify()
