"""Marking a class in the sandbox, against executing its notebooks with nbclient.

python benchmarks/marking.py --lesson 2           # 30 learners: at most 1.3x
python benchmarks/marking.py --term --sample 26   # all lessons: at most 0.5x
python benchmarks/marking.py --lesson 1 --large   # 300 learners, in the same memory

Both use every core. With --sample, nbclient executes only that many of the notebooks,
the same number from each lesson, and its times are scaled up to the whole class.
"""

import argparse
import csv
import json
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

from gomoku_lesson.classroom.marking.notebook_run import PRELOAD
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import data_files, lesson_files
from gomoku_lesson.running.sandbox.workers import Sandbox


def write_class(folder: Path, lessons: list[Path], learners: int) -> int:
    """One exercise of each notebook is unfinished. Gives how many are right."""
    right_answers = 0
    for lesson in lessons:
        blank = json.loads(learner_edition(lesson))["cells"]
        starters = [c for c in blank if "exercise" in c["metadata"].get("tags", ())]
        for number in range(learners):
            notebook = json.loads(teacher_edition(lesson))
            skipped = starters[number % len(starters)]
            # Typed in, so it is checked.
            source = [*skipped["source"], f"\nlearner = {number}"]
            for cell in notebook["cells"]:
                if cell["id"] == skipped["id"]:
                    cell["source"] = source
            path = folder / f"learner{number}" / lesson.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
        right_answers += learners * (len(starters) - 1)
    return right_answers


def clocks() -> tuple[float, float]:
    """The time of day, and the processor time of the children that have ended."""
    used = psutil.Process().cpu_times()
    return time.perf_counter(), used.children_user + used.children_system


def since(start: tuple[float, float], scale: float = 1) -> list[float]:
    return [(now - then) * scale for now, then in zip(clocks(), start, strict=True)]


def execute(path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, source in data_files().items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(source.read_bytes())
        NotebookClient(
            nbformat.read(path, as_version=4),
            resources={"metadata": {"path": scratch}},
            allow_errors=True,
        ).execute()


def time_executing(paths: list[Path], out_of: int, jobs: int) -> list[float]:
    start = clocks()
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(execute, paths))
    wall, processor = times = since(start, out_of / len(paths))
    print(f"executing {out_of}, from {len(paths)} of them: ", end="")
    print(f"{wall:.0f} s, {processor:.0f} s of processor time")
    return times


def time_marking(folder: Path, right_answers: int) -> list[float]:
    table = folder.with_suffix(".csv")
    command = [sys.executable, "-m", "gomoku_lesson", "mark", folder, "--csv", table]
    command += ["--out", folder.with_suffix(".results")]
    start, peak = clocks(), 0
    marker = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while marker.poll() is None:
        with suppress(psutil.Error):
            family = [marker, *marker.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.2)
    wall, processor = times = since(start)
    with table.open(encoding="utf-8-sig", newline="") as file:
        scores = [int(row["passed"]) for row in csv.DictReader(file)]
    print(
        f"marking {len(scores)}: {wall:.0f} s, {processor:.0f} s of processor time, ",
        end="",
    )
    print(f"{peak / 2**20:.0f} MB at most", flush=True)
    assert sum(scores) == right_answers, (sum(scores), right_answers)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", type=int, default=1)
    parser.add_argument("--term", action="store_true", help="mark every lesson")
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--sample", type=int, help="how many notebooks to execute")
    parser.add_argument("--large", action="store_true", help="mark ten times as many")
    options = parser.parse_args()
    numbers = range(1, 100) if options.term else [options.lesson]
    lessons = [path for path in lesson_files() if int(path.name[:2]) in numbers]
    jobs = Sandbox(preload=PRELOAD).usual_jobs()  # Its first set-up is not timed.
    print(f"{len(lessons)} lessons, {options.learners} learners, {jobs} at a time")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        marking = time_marking(small, write_class(small, lessons, options.learners))
        if options.large:
            many = write_class(large, lessons, 10 * options.learners)
            ratio = time_marking(large, many)[0] / marking[0]
            print(f"ten times as many: {ratio:.1f}x (target: about 10x)")
            return
        every = [
            small / f"learner{number}" / lesson.name
            for number in range(options.learners)
            for lesson in lessons
        ]
        count = max(1, (options.sample or len(every)) // len(lessons)) * len(lessons)
        executing = time_executing(every[:count], len(every), jobs)
    target = 0.5 if options.term else 1.3
    print(f"marking / executing: {marking[0] / executing[0]:.2f}x (target: {target}x)")
    if executing[1]:  # Only Linux tells.
        print(f"the same in processor time: {marking[1] / executing[1]:.2f}x")


if __name__ == "__main__":
    main()
