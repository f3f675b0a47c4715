"""Time every feature as its user calls it, and list the ten longest waits.

python -m benchmarks.waits                  # everything, in about ten minutes
python -m benchmarks.waits figures mark     # some groups or commands
python -m benchmarks.waits --cpu-time       # on a busy Linux machine
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.waits import clock, commands, features, inputs, limits
from benchmarks.waits.clock import Wait, new_kernel, run_python
from gomoku_lesson.editions.files import cells_of

GROUPS = ["lessons", "checks", *features.FEATURES, "limits", *commands.COMMANDS]
STATES = ("cold", "warm", "large")
MOST_SILENCE = 2  # seconds
ANSWERS, ROUNDS = 100, 5


def print_row(name: str, waits: list[Wait], unit: float, remark: str = "") -> None:
    cells = (f"{wait.seconds:6.2f} s {wait.seconds / unit:5.1f}x" for wait in waits)
    print(f"{name:34}", *cells, remark, sep="  ", flush=True)


def time_feature(feature: features.Feature, folder: Path, prelude: str) -> list[Wait]:
    sizes = [feature.small, feature.small, *filter(None, [feature.large])]
    with new_kernel(folder) as kernel:
        kernel.run(prelude + feature.setup)
        return [
            kernel.run(feature.code.replace("{}", size), f"{feature.name}, {state}")
            for size, state in zip(sizes, STATES, strict=False)
        ]


def compare(comparison: features.Comparison, folder: Path, prelude: str) -> None:
    """The best times of each, taken in turns."""
    name, code, *sides, target, setup = comparison
    with new_kernel(folder) as kernel:
        kernel.run(prelude + setup)
        rounds = [
            [kernel.run(code.replace("{}", side)).seconds for side in sides]
            for _round in range(ROUNDS)
        ]
    ours, baseline = map(min, zip(*rounds, strict=True))
    goal = f" (target {target}x)" if target else ""
    print(f"{name}: {ours / baseline:.2f}x{goal}", flush=True)


def time_lessons(folder: Path, unit: float) -> Iterator[Wait]:
    """Each from top to bottom in a new kernel, and then again in the same one."""
    for path in [
        *sorted(folder.glob("[0-9]*.ipynb")),
        *folder.glob("projects/*.ipynb"),
    ]:
        cells = [
            cell["source"] for cell in cells_of(path) if cell["cell_type"] == "code"
        ]
        totals, most = [], 0.0
        with new_kernel(path.parent) as kernel:
            for state in STATES[:2]:
                waits = []
                for number, code in enumerate(cells, 1):
                    waits.append(
                        kernel.run(code, f"{path.stem} cell {number}, {state}")
                    )
                    most = max(most, kernel.megabytes())
                totals.append(Wait(state, sum(wait.seconds for wait in waits), 0))
                yield from waits
        print_row(path.stem, totals, unit, f"{most:.0f} MB")


def time_checks(folder: Path, prelude: str, seed: int, unit: float) -> list[Wait]:
    with new_kernel(folder) as kernel:
        kernel.run(prelude + "from gomoku_lesson import my")
        waits = [
            kernel.run(
                f"{code}\ngl.check({name!r}, {name})",
                f"check of {name} ({'right' if is_right else 'wrong'}), cell {number}",
            )
            for number, (name, is_right, code) in enumerate(
                inputs.answers(seed, ANSWERS)
            )
        ]
    middle = Wait("median", median(wait.seconds for wait in waits), 0)
    slowest = max(waits, key=lambda wait: wait.seconds)
    print_row("check: first, median, slowest", [waits[0], middle, slowest], unit)
    return waits


def time_cells(groups: list[str], scratch: Path, seed: int) -> Iterator[Wait]:
    folder = inputs.learners_folder(scratch / "features")
    prelude = features.PRELUDE + inputs.write_games(folder, seed)
    baseline = time_feature(features.BASELINE, folder, prelude)
    print_row(features.BASELINE.name, baseline, unit := baseline[0].seconds)
    for group in groups:
        if group == "lessons":
            yield from time_lessons(inputs.learners_folder(scratch / group), unit)
        if group == "checks":
            own_folder = inputs.learners_folder(scratch / group)
            yield from time_checks(own_folder, prelude, seed, unit)
        if group == "limits":
            limits.compare()
        for feature in features.FEATURES.get(group, []):
            print_row(
                feature.name, waits := time_feature(feature, folder, prelude), unit
            )
            yield from waits
        for comparison in features.COMPARISONS.get(group, []):
            compare(comparison, folder, prelude)


def time_commands(names: list[str], folder: Path) -> Iterator[Wait]:
    commands.prepare(folder)
    baseline = [run_python(commands.BASELINE, folder) for _state in STATES[:2]]
    print_row("baseline: Python with numpy", baseline, unit := baseline[1].seconds)
    for name in names:
        ready = commands.READY.get(name, "")
        waits = [
            run_python(arguments, folder, f"gomoku-lesson {name}, {state}", ready)
            for arguments, state in zip(commands.runs_of(name), STATES, strict=False)
        ]
        print_row(f"gomoku-lesson {name}", waits, unit)
        yield from waits


def print_waits(title: str, waits: list[Wait]) -> None:
    print(f"\n{title}")
    for wait in waits:
        print(f"{wait.seconds:6.1f} s, silent for {wait.silence:4.1f} s  {wait.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", help=", ".join(GROUPS))
    parser.add_argument("--seed", type=int, default=0, help="another gives new inputs")
    parser.add_argument("--cpu-time", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    if options.cpu_time:
        clock.now = clock.processor_time
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])  # for in_kernel.py
    groups, waits = options.groups or GROUPS, []
    print(f"{'':34}", *(f"{state:>15}" for state in STATES), sep="  ")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if cells := [name for name in groups if name not in commands.COMMANDS]:
            waits += time_cells(cells, Path(scratch), options.seed)
        if names := [name for name in groups if name in commands.COMMANDS]:
            waits += time_commands(names, Path(scratch))
    waits.sort(key=lambda wait: -wait.seconds)
    print_waits("The ten longest waits", waits[:10])
    silent = [wait for wait in waits if wait.silence > MOST_SILENCE]
    print_waits(
        f"Silent for over {MOST_SILENCE} s: {len(silent)} of {len(waits)}", silent
    )


if __name__ == "__main__":
    main()
