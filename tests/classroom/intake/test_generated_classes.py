"""Whole terms, made up with known owners, in each system's layout."""

import itertools
import random
from collections import defaultdict

import pytest

from tests.classroom.intake.downloads import BOARD, WINS, opened, save, zipped

FIRST = ["Ann", "Bo", "José", "Mary-Jo", "Li", "Omar", "Zoë", "Max"]
LAST = ["Lee", "O'Neil", "van der Berg", "Ng", "Smith-Jones", "New"]
PEOPLE = [*itertools.product(FIRST, LAST), *itertools.product(["伟", "小明"], "张王李")]


def full(first, last):
    return last + first if first in ("伟", "小明") else f"{first} {last}"


def canvas(first, last, id, number, own):
    name = "".join(filter(str.isalpha, last + first)).lower()
    return f"{name}{'_LATE' * (number % 3 == 0)}_{id}_{number}_{own}"


LAYOUTS = {
    "folders": lambda first, last, id, number, own: f"{full(first, last)}/{own}",
    "classroom": lambda first, last, id, number, own: f"{full(first, last)} - {own}",
    "moodle": lambda first, last, id, number, own: (
        f"{first} {last}_{number}_assignsubmission_file/{own}"
    ),
    "moodle flat": lambda first, last, id, number, own: (
        f"{first} {last}_{number}_assignsubmission_file_{own}"
    ),
    "canvas": canvas,
    "blackboard": lambda first, last, id, number, own: (
        f"Part_A_s{id}_attempt_2026-03-02-10-11-{number % 60:02}_{own}"
    ),
}


def hand_in(dice, notebook):
    """What one learner uploads, and how many files that is when unpacked."""
    name = dice.choice(["01_board", "Untitled", "my work (1)", "作业", "stuff"])
    course = {"x.ipynb": notebook, "my_gomoku.py": b"", "recent-games/1.sgf": b""}
    return dice.choice(
        [
            ({f"{name}.ipynb": notebook}, 1),
            ({f"{name}.ipynb": notebook, "shapes.py": b"", "IMG_1.png": b""}, 3),
            ({f"{name}-checkpoint.ipynb": notebook}, 1),
            ({f"{name}.zip": zipped(course)}, 3),
            ({f"{name}.zip": zipped({"inner.zip": zipped(course)})}, 3),
            ({f"{name}.zip": b"PK"}, 1),
            ({f"{name}.{dice.choice(['pdf', 'png', 'rar', '7z'])}": b""}, 1),
        ]
    )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(3))
def test_every_learner_and_file_is_accounted_for_once(tmp_path, layout, seed):
    dice = random.Random(f"{layout} {seed}")
    people = dict(enumerate(dice.sample(PEOPLE, dice.randint(4, 12)), start=1001))
    titles = dice.choice([("Lesson 1", "Lesson 2"), ("CS-Grids-41", "CS-Streaks-42")])
    numbers, term, truth, total = itertools.count(500), {}, {}, 0
    for title, notebook in zip(titles, [BOARD, WINS], strict=True):
        files, title = {}, title + dice.choice(["", ".zip"])
        for id in dice.sample(list(people), len(people) - 1):
            uploads, count = hand_in(dice, notebook)
            if not files:  # Somebody does as they were asked.
                uploads, count = {"a.ipynb": notebook}, 1
            number, total = next(numbers), total + count
            for own, data in uploads.items():
                name = LAYOUTS[layout](*people[id], id, number, own)
                files[name], truth[f"{title}/{name}"] = data, id
                if (
                    layout == "blackboard"
                ):  # Its receipt says where the username starts.
                    receipt = name.removesuffix(f"_{own}") + ".txt"
                    total += receipt not in files
                    files[receipt] = f"Name: {full(*people[id])} (s{id})".encode()
        if title.endswith(".zip"):
            term[title] = zipped(files)
        else:
            term |= {f"{title}/{name}": data for name, data in files.items()}
    lines = [f"{last},{first},{id},s{id}" for id, (first, last) in people.items()]
    roster = "\n".join(["Surname,First name,ID,Username", *lines]).encode()
    save(tmp_path, {"term.zip": zipped(term), "list": roster})

    for roster in (None, tmp_path / "list"):
        with opened(tmp_path / "term.zip", roster) as (download, rows):
            pass
        ids = defaultdict(set)
        for learner in download.learners:
            for file in learner.files:
                places = map(str, [file.place, *file.place.parents])
                ids[learner] |= {truth[place] for place in places if place in truth}
        assert sorted(map(list, ids.values())) == [
            [i] for i in sorted({*truth.values()})
        ]
        owned = [file for learner in download.learners for file in learner.files]
        marked = [row.file for row in rows if not row.problem]
        assert len(owned) == len(set(owned)) == total
        assert len(marked + download.left_out) == len({*marked, *download.left_out})
        assert {*marked, *download.left_out} == set(owned)
        assert {row.learner for row in rows} == {e.name for e in download.learners}
        if roster:
            assert len(download.learners) == len(people)
            assert all({int(each.ids["ID"])} == ids[each] for each in ids)
