"""An entry as its own process runs it: one top-level statement after another."""

import linecache
import os
import pickle
import re
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from gomoku_lesson.language import _
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.copies import pickled
from gomoku_lesson.running import Limits, call

FUNCTION = "my_player"
_MODULE = "__entry__"


@dataclass(frozen=True)
class Step:
    """One statement, which starts at `line` of a file or cell."""

    text: str
    source_name: str
    source: str
    line: int
    cell: int | None
    is_import: bool
    is_needed: bool  # by my_player, as far as the names in it show


@dataclass(frozen=True)
class Script:
    """`snapshot` is the player after all the steps, if those are slow to repeat."""

    path: Path
    steps: tuple[Step, ...]
    snapshot: bytes | None = None


@dataclass(frozen=True)
class PlayerOf:
    """Unpickled, this is a fresh copy of the script's player."""

    script: Script

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.script,)


def _load(script: Script) -> AnyPlayer:
    begin(script)
    if script.snapshot:
        player = pickle.loads(script.snapshot)
    else:
        for step in script.steps:
            _run(step)
        player = getattr(sys.modules[_MODULE], FUNCTION)
    return partial(player)  # with no `.seconds`, which would earn it more time


def begin(script: Script) -> None:
    """Move into the learner's folder, where `import` and `my` find their files."""
    os.chdir(script.path.parent)
    sys.path.insert(0, str(script.path.parent))
    sys.modules[_MODULE] = module = ModuleType(_MODULE)
    module.__file__ = str(script.path)
    code = "\n".join(step.text for step in script.steps)
    if re.search(r"\bmy\.\w", code):
        from gomoku_lesson.program.choosing import chooser  # slow to import

        chooser().preload()


def try_step(step: Step, seconds: float) -> str:
    """What went wrong with it, if anything did."""
    problem = call(partial(_run, step), Limits(seconds), keep_printed=True).problem
    if problem and problem.kind in ("endless", "slow", "stuck"):
        return too_slow(seconds)
    if problem and problem.kind == "input":
        return _("It waits for someone to type.")
    return (problem.text or problem.describe()) if problem else ""


def too_slow(seconds: float) -> str:
    return _("It took more than {seconds:g} seconds.").format(seconds=round(seconds))


def has_player() -> bool:
    return callable(getattr(sys.modules[_MODULE], FUNCTION, None))


def take_snapshot() -> bytes | None:
    # Once the module has gone, its functions are pickled whole and not by name.
    return pickled(getattr(sys.modules.pop(_MODULE), FUNCTION))


def _run(step: Step) -> None:
    name, values = step.source_name, vars(sys.modules[_MODULE])
    linecache.cache[name] = 0, None, step.source.splitlines(keepends=True), name
    future = getattr(values.get("annotations"), "compiler_flag", 0)
    exec(compile("\n" * (step.line - 1) + step.text, name, "exec", future), values)
