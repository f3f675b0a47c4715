"""Load a learner's `my_player`, one statement after another, as the tournament does.

The working folder must hold the learner's files, and be on `sys.path`.
"""

import pickle
import sys
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PLAYER
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.copies import pickled
from gomoku_lesson.running import Limits, call
from gomoku_lesson.source.notebooks import read_script
from gomoku_lesson.source.steps import Step, run_step, steps_for

MOVE_LIMIT = 1  # seconds of processor time in ordinary Python, unless a teacher says
_MODULE = "__entry__"


@dataclass(frozen=True)
class Script:
    """Unpickled, this is a fresh copy of the player.

    `snapshot` is the player after all the steps, if those are slow to repeat.
    """

    name: str
    sources: dict[int, str]  # by the cell's number
    steps: Sequence[Step]
    snapshot: str = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.name, self.sources, self.steps, self.snapshot)


def load_entry(path: Path) -> AnyPlayer:
    """The player in a .py file. This raises the first error in what it needs."""
    cells = read_script(path.read_bytes()).code
    sources = {cell.number: cell.source for cell in cells}
    begin(path.name)
    for step in steps_for([PLAYER], cells):
        run = _run if step.is_needed else try_step
        run(step, sources[step.cell])
    return _player()


def begin(name: str) -> None:
    sys.modules[_MODULE] = module = ModuleType(_MODULE)
    module.__file__ = str(Path.cwd() / name)


def try_step(step: Step, source: str) -> str:
    """What went wrong with it, if anything did."""
    problem = call(partial(_run, Step(*step), source), Limits(), True).problem
    if problem and problem.kind == "input":
        return _("It waits for someone to type.")
    return (problem.text or problem.describe()) if problem else ""


def has_player() -> bool:
    return callable(getattr(sys.modules[_MODULE], PLAYER, None))


def take_snapshot() -> str:
    """The player, pickled, as text. Only a worker ever unpickles it."""
    player = _player()
    del sys.modules[_MODULE]  # so that its functions are pickled whole, not by name
    return b64encode(pickled(player) or b"").decode()


def _load(
    name: str, sources: dict[int, str], steps: Sequence[Step], snapshot: str
) -> AnyPlayer:
    begin(name)
    if snapshot:
        player: AnyPlayer = pickle.loads(b64decode(snapshot))
        return player
    for step in steps:
        _run(step, sources[step.cell])
    return _player()


def _player() -> AnyPlayer:
    player: AnyPlayer = getattr(sys.modules[_MODULE], PLAYER)
    return player


def _run(step: Step, source: str) -> None:
    run_step(step, source, f"<entry {step.cell}>", vars(sys.modules[_MODULE]))
