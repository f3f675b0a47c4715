"""Marking a class, against merely executing its notebooks on the same cores.

python benchmarks/marking.py --lesson 2            # target: at most 1.3x
python benchmarks/marking.py --lesson 1 --large    # 300: about 10x, in the same memory
"""

import argparse
import copy
import csv
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from gomoku_lesson.classroom.marking.kernel import KernelLimits
from gomoku_lesson.classroom.marking.marks import default_jobs
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import data_files, lesson_files

JOBS = default_jobs(KernelLimits())


def write_class(folder: Path, lesson: Path, learners: int) -> int:
    """Each learner has one exercise unfinished. Gives the number of right answers."""
    blank = nbformat.reads(learner_edition(lesson), as_version=4).cells
    starters = [cell for cell in blank if cell.id.startswith("answer-")]
    for number in range(learners):
        notebook = nbformat.reads(teacher_edition(lesson), as_version=4)
        skipped = copy.copy(starters[number % len(starters)])
        skipped.source += f"\nlearner = {number}"  # Typed in, so it is checked.
        notebook.cells = [
            skipped if cell.id == skipped.id else cell for cell in notebook.cells
        ]
        (folder / f"learner{number}").mkdir(parents=True)
        nbformat.write(notebook, folder / f"learner{number}" / lesson.name)
    return learners * (len(starters) - 1)


def execute(path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, source in data_files().items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(source.read_bytes())
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, resources={"metadata": {"path": scratch}}).execute()


def time_executing(folder: Path) -> float:
    start = time.perf_counter()
    with ProcessPoolExecutor(JOBS) as pool:
        list(pool.map(execute, folder.glob("*/*.ipynb")))
    return time.perf_counter() - start


def time_marking(folder: Path, right_answers: int) -> float:
    table = folder.with_suffix(".csv")
    command = [sys.executable, "-m", "gomoku_lesson", "mark", folder, "--csv", table]
    command += ["--out", folder.with_suffix(".results")]
    start = time.perf_counter()
    marker = psutil.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while marker.poll() is None:
        with suppress(psutil.Error):
            family = [marker, *marker.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.2)
    seconds = time.perf_counter() - start
    with table.open(encoding="utf-8-sig", newline="") as file:
        scores = [int(row["passed"]) for row in csv.DictReader(file)]
    assert sum(scores) == right_answers, (sum(scores), right_answers)
    print(
        f"marking {len(scores)}: {seconds:.1f} s, {peak / 2**20:.0f} MB at most",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", type=int, default=1)
    parser.add_argument(
        "--large", action="store_true", help="also mark ten times as many"
    )
    parser.add_argument("--learners", type=int, default=30)
    options = parser.parse_args()
    lesson = next(
        path for path in lesson_files() if int(path.name[:2]) == options.lesson
    )
    print(f"{lesson.stem}, {JOBS} at a time")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        marking = time_marking(small, write_class(small, lesson, options.learners))
        executing = time_executing(small)
        print(f"executing {options.learners}: {executing:.1f} s")
        print(f"marking / executing: {marking / executing:.2f}x (target: 1.3x at most)")
        if options.large:
            right_answers = write_class(large, lesson, 10 * options.learners)
            ratio = time_marking(large, right_answers) / marking
            print(f"ten times as many: {ratio:.1f}x (target: about 10x)")


if __name__ == "__main__":
    main()
