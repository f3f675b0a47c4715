"""The commands that are timed, and the classes that they are given."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.marking import write_class
from benchmarks.tournament import QUICK
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.running.sandbox import runtime

BASELINE = ["-c", "import numpy"]
# Each is a small command and perhaps a large one. OUT is a new folder every time.
COMMANDS = {
    "help": ["--help"],
    "start": ["--dir lessons --no-browser"],
    "handout": ["handout OUT"],
    "doctor": ["doctor"],
    "materials": ["materials OUT", "materials OUT --lang zh"],
    "match": [
        "match classic careful --openings 1",
        "match beginner classic careful --openings 30",
    ],
    "mark": ["mark two --out OUT", "mark term --out OUT"],
    "tournament": [
        "tournament two --out OUT --levels none --openings 1",
        "tournament term --out OUT --levels classic --openings 1",
    ],
    "site": ["site OUT"],
}
READY = {"start": "token="}  # what a command that does not end prints when it is ready


def prepare(folder: Path) -> None:
    """Write two classes, and empty the caches, as they are after installing."""
    write_class(folder / "two", lesson_files()[1:2], 2)
    write_class(folder / "term", lesson_files()[1:-1], 3)
    for number, learner in enumerate(sorted(folder.glob("t*/learner*"))):
        player = QUICK.format(noise=number / 10)
        (learner / "my_gomoku.py").write_text(player, encoding="utf-8")
    runtime.install()  # the download is not timed
    usual = runtime.runtime_folder()
    os.environ["GOMOKU_LESSON_CACHE"] = os.environ["MPLCONFIGDIR"] = str(folder)
    runtime.runtime_folder().mkdir()
    for name in runtime.CHECKSUMS:
        shutil.copy(usual / name, runtime.runtime_folder())


def runs_of(name: str) -> Iterator[list[str]]:
    """Python's arguments for the cold run, the warm one and any large one."""
    for number, line in enumerate([COMMANDS[name][0], *COMMANDS[name]]):
        yield ["-m", "gomoku_lesson", *line.replace("OUT", f"{name}{number}").split()]
