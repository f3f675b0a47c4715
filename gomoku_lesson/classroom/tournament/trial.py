"""Try an entry before the games: does it load, does it move, and how quick is it?"""

import pickle
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from statistics import median

from gomoku_lesson.classroom.tournament import calibration
from gomoku_lesson.classroom.tournament.entries import Entry, Program
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PLAYER
from gomoku_lesson.players import LEVELS, classic
from gomoku_lesson.players.matches import entry as loader
from gomoku_lesson.players.matches.copies import CannotLoad, Packed
from gomoku_lesson.players.matches.entry import Script
from gomoku_lesson.players.matches.one_game import Pairing
from gomoku_lesson.players.matches.pool import (
    Failed,
    WorkerPlayer,
    WorkerPool,
    as_reason,
    too_slow,
)
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.sandbox.workers import CallFailed, Sandbox, Worker
from gomoku_lesson.source.cells import defines
from gomoku_lesson.source.steps import Step, steps_for

LOADING_SECONDS = 240  # for all of an entry's statements
NEEDED_STEP_SECONDS = 200  # train() takes 60 unless it is told otherwise
OTHER_STEP_SECONDS = 20
SNAPSHOT_SECONDS = 1  # steps that take longer are not run again for each game
LEVELS_SECONDS = 30  # for a move: a yardstick must not depend on the limit
# An entry's clock, and a game's, run slower in the sandbox. Any slower than this, and a
# class that uses all its time would not fit in a period.
MOST_CLOCK_SCALE = 2
OPENINGS = ("h8 j10 g10 k7", "h8 j10 g10")  # one for each colour
MOVES = 3
PRELOAD_MY = "import gomoku_lesson.program.choosing as _my; _my.chooser().preload()"


@dataclass(eq=False)
class Entrant:
    """A learner or a level. It has a `player`, or else `trouble` says why not."""

    key: str  # what the store calls it
    name: str
    version: str = ""  # changes with its code
    player: WorkerPlayer | None = None
    is_level: bool = False
    file: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    trouble: str = ""
    notes: list[str] = field(default_factory=list)
    seconds_a_move: float = 0


class Trials:
    """Entries run in the `sandbox`. The levels are our code, and run in `plain`."""

    def __init__(
        self, pool: WorkerPool, sandbox: Sandbox, plain: Sandbox, move_limit: float
    ) -> None:
        self._pool, self._sandbox, self._plain = pool, sandbox, plain
        self._move_limit, self.slowdown = move_limit, 1.0
        if sandbox.isolated:
            label, look = _("Timing the sandbox"), "{desc} [{elapsed}]"
            with sandbox.start({}) as worker, ProgressBar(label, look):
                measure = partial(pool.call, worker, calibration.times, seconds=60)
                self.slowdown = calibration.slowdown(measure)
        self.clock_scale = min(self.slowdown, MOST_CLOCK_SCALE)

    def try_level(self, level: str, version: str, seed: int) -> Entrant:
        entrant = Entrant(f"level {level}", LEVELS[level].label, version, is_level=True)
        packed = Packed(pickle.dumps(LEVELS[level].make(seed)), False)
        start = partial(self._plain.start, {})
        scale = max(1, LEVELS_SECONDS / self._move_limit)
        self._try_moves(entrant, WorkerPlayer(start, packed, scale))
        return entrant

    def try_entry(self, entry: Entry) -> Entrant:
        """An entrant made from the first of the learner's programs that can play."""
        blank = Entrant(f"learner {entry.name}", entry.name, ids=entry.ids)
        failed: list[Entrant] = []
        for program in entry.programs:
            entrant = replace(blank, file=str(program.file.place), notes=[])
            self._try_program(entrant, program)
            if entrant.player:
                note = _("{file} could not play, so {other} did. {reason}")
                entrant.notes[:0] = [
                    note.format(file=each.file, other=entrant.file, reason=each.trouble)
                    for each in failed
                ] + _other_players(program, entry.programs[len(failed) + 1 :])
                break
            failed.append(entrant)
        else:
            entrant = failed[0] if failed else replace(blank, trouble=entry.trouble)
        if self._sandbox.isolated:
            entrant.notes[:0] = _missing_libraries([entrant.trouble, *entrant.notes])
        entrant.notes += entry.notes
        return entrant

    def _try_program(self, entrant: Entrant, program: Program) -> None:
        entrant.version = program.version()
        player = WorkerPlayer(
            lambda: self._sandbox.start(program.files(), self.clock_scale),
            Packed(b"", is_from_file=True),
            self.slowdown,
            LOADING_SECONDS,
        )
        run = _FirstRun(self._pool, program, entrant.notes)
        script = None
        while not (script or entrant.trouble):  # again, if a step costs the worker
            with self._pool.worker_for(player) as worker:
                try:
                    script = run.script(worker)
                except (Failed, CallFailed) as error:
                    entrant.trouble = str(CannotLoad.because(as_reason(error)))
        if script:
            player.packed = replace(player.packed, data=pickle.dumps(script))
            self._try_moves(entrant, player)

    def _try_moves(self, entrant: Entrant, player: WorkerPlayer) -> None:
        """Give the entrant this player, if it can make a move with either colour."""
        limit = self._move_limit * (player.time_scale or 1)
        for opening in OPENINGS:
            game = Game.from_moves(opening)
            times: list[float] = []
            pairing = Pairing("", "", 0, game.copy(), 0, self._move_limit)
            with self._pool.asker(player, pairing) as ask:
                while len(times) < MOVES and not game.is_over:
                    if (reply := ask(game)).point is None:
                        break
                    if reply.seconds <= limit:  # or it ate into its time to warm up
                        times.append(reply.seconds)
                        game.play(reply.point)
                        game.play(classic(game))
            if times:
                entrant.player, entrant.trouble = player, ""
                entrant.seconds_a_move = median(times)
                return
            entrant.trouble = entrant.trouble or reply.complaint


class _FirstRun:
    """Runs a program's steps. Each that fails is left out from then on, with a note."""

    def __init__(self, pool: WorkerPool, program: Program, notes: list[str]) -> None:
        self._pool, self._name, self._notes = pool, program.file.name, notes
        self._sources = {cell.number: cell.source for cell in program.cells}
        self._has_cells = program.file.kind == "notebook" or len(program.cells) > 1
        self._steps = steps_for([PLAYER], program.cells)
        if any(re.search(r"\bmy\.", step.text) for step in self._steps):
            self._steps.insert(0, Step(program.cells[0].number, 1, PRELOAD_MY, True))
        self._seconds_left: float = LOADING_SECONDS

    def script(self, worker: Worker) -> Script | None:
        """The steps that work, or None if one of them has killed the worker."""
        call = partial(self._pool.call, worker, seconds=OTHER_STEP_SECONDS)
        call(loader.begin, self._name)
        busy = 0.0
        for step in self._steps.copy():
            if self._seconds_left <= 0:
                raise Failed(too_slow(LOADING_SECONDS))
            usual = NEEDED_STEP_SECONDS if step.is_needed else OTHER_STEP_SECONDS
            most, before = min(usual, self._seconds_left), worker.processor_seconds()
            try:
                source, late = self._sources[step.cell], too_slow(most)
                problem = call(loader.try_step, step, source, seconds=most, late=late)
            except Failed as failed:
                self._seconds_left -= (
                    most if str(failed) == late else OTHER_STEP_SECONDS
                )
                self._leave_out(step, str(failed))
                return None
            used = worker.processor_seconds() - before
            self._seconds_left -= used
            if problem:
                self._leave_out(step, as_reason(problem))
            elif not re.match(r"(import|from) ", step.text):
                busy += used
        if not call(loader.has_player):
            raise Failed(_("It makes no function called {name}.").format(name=PLAYER))
        snapshot = ""
        if busy > SNAPSHOT_SECONDS:
            with suppress(Failed):  # too large, so each game will run the steps
                snapshot = str(call(loader.take_snapshot))
        return Script(self._name, self._sources, self._steps, snapshot)

    def _leave_out(self, step: Step, reason: str) -> None:
        place = _("Cell {cell}, line {line}") if self._has_cells else _("Line {line}")
        place = place.format(cell=step.cell, line=step.line)
        players = [each for each in self._steps if defines(each.text, PLAYER)]
        if players[-1:] == [step]:  # or else an older one would play in its place
            raise Failed(f"{place}: {reason}")
        self._steps.remove(step)
        note = _("{place} was left out. {reason}")
        self._notes.append(note.format(place=place, reason=reason))


def _missing_libraries(errors: list[str]) -> list[str]:
    """A note for each library that these errors lack, but this computer has."""
    names = set(re.findall(r"No module named '([a-zA-Z]\w*)", "\n".join(errors)))
    note = _("It uses {library}, which the sandbox lacks. --no-sandbox would allow it.")
    return [note.format(library=name) for name in sorted(names) if find_spec(name)]


def _other_players(played: Program, others: list[Program]) -> list[str]:
    """A note for each other program, such as a notebook, with a different player."""
    note = _("{file} played, but {other} has a different {name}.")
    return [
        note.format(file=played.file.place, other=each.file.place, name=PLAYER)
        for each in others
        if each.file.kind != played.file.kind
        and not each.file.is_backup
        and not each.definitions() <= played.definitions()
    ]
