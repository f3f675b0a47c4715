"""Try an entry before the games: does it load, does it move, and how quick is it?"""

from contextlib import closing
from dataclasses import dataclass, field, replace
from time import monotonic

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.tournament import script
from gomoku_lesson.classroom.tournament.entries import Entry, Program
from gomoku_lesson.classroom.tournament.script import FUNCTION, PlayerOf, Script
from gomoku_lesson.classroom.tournament.steps import place_in, steps_of
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _
from gomoku_lesson.players import LEVELS, classic
from gomoku_lesson.players.matches.copies import Packed, pickled
from gomoku_lesson.players.matches.one_game import Pairing
from gomoku_lesson.players.matches.process import Lost, Process
from gomoku_lesson.players.matches.tables import Tables

LOADING_SECONDS = 120  # for all of an entry's statements
NEEDED_STEP_SECONDS = 100  # train() takes 60 unless it is told otherwise
OTHER_STEP_SECONDS = 10
SNAPSHOT_SECONDS = 1  # steps that take longer are not run again for each game
LEVELS_SPARE_SECONDS = 30  # a yardstick must not depend on the limit, or the computer
OPENINGS = ("h8 j10 g10 k7", "h8 j10 g10")  # one for each colour
MOVES = 3


@dataclass(eq=False)
class Entrant:
    """A learner or a level. It has a `player`, or else `trouble` says why not."""

    key: str  # what the store calls it
    name: str
    version: str = ""  # changes with its code
    player: Packed | None = None
    is_level: bool = False
    file: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    trouble: str = ""
    notes: list[str] = field(default_factory=list)
    seconds_a_move: float = 0


def try_level(tables: Tables, level: str, version: str, seed: int) -> Entrant:
    data = pickled(LEVELS[level].make(seed)) or b""
    entrant = Entrant(f"level {level}", LEVELS[level].label, version, is_level=True)
    _try_moves(tables, entrant, Packed(data, False, LEVELS_SPARE_SECONDS), 1)
    return entrant


def try_entry(tables: Tables, entry: Entry, move_limit: float) -> Entrant:
    """With the first of the learner's programs that can play."""
    blank = Entrant(f"learner {entry.name}", entry.name, ids=entry.ids)
    failed: list[Entrant] = []
    for program in entry.programs:
        entrant = replace(blank, version=program.version, file=program.place, notes=[])
        try:
            loaded = _rehearsed(tables, program, entrant.notes)
            player = Packed(pickled(PlayerOf(loaded)) or b"", is_from_file=True)
            _try_moves(tables, entrant, player, move_limit)
        except ClassroomError as error:
            entrant.trouble = _("It did not load. {reason}").format(reason=error)
        if entrant.player:
            note = _("{file} could not play, so {other} did. {reason}")
            entrant.notes += [
                note.format(file=each.file, other=entrant.file, reason=each.trouble)
                for each in failed
            ]
            break
        failed.append(entrant)
    else:
        entrant = failed[0] if failed else replace(blank, trouble=entry.trouble)
    entrant.notes = entry.notes + entrant.notes
    return entrant


def _rehearsed(tables: Tables, program: Program, notes: list[str]) -> Script:
    """The program without the statements that fail, each of which gets a note."""
    steps, unread = steps_of(program.path.name, program.sources)
    notes += unread
    end = monotonic() + LOADING_SECONDS
    while True:  # a statement that costs the process is left out of the next one
        with closing(tables.new_process()) as process:
            try:
                if loaded := _run_steps(process, program, steps, notes, end):
                    return loaded
            except Lost as lost:
                raise ClassroomError(str(lost)) from None


def _run_steps(
    process: Process,
    program: Program,
    steps: list[script.Step],
    notes: list[str],
    end: float,
) -> Script | None:
    """Takes each step that fails out of `steps`. None if that lost the process."""
    late, busy = script.too_slow(LOADING_SECONDS), 0.0
    whole = Script(program.path, tuple(steps))
    process.do(script.begin, whole, seconds=end - monotonic(), late=late)
    for step in whole.steps:
        began = monotonic()
        if began > end:
            raise Lost(late)
        is_patient = step.is_needed or step.is_import
        most = NEEDED_STEP_SECONDS if is_patient else OTHER_STEP_SECONDS
        most = min(most, round(end - began) + 1)
        try:
            problem = process.do(
                script.try_step, step, most, seconds=most, late=script.too_slow(most)
            )
        except Lost as lost:
            problem = str(lost)
        if problem:
            steps.remove(step)
            note = _("{place} was left out. {reason}")
            place = place_in(step.cell, step.line)
            notes.append(note.format(place=place, reason=problem))
            if not process.is_alive:
                return None
        elif not step.is_import:
            busy += monotonic() - began
    if not process.do(script.has_player, seconds=OTHER_STEP_SECONDS, late=late):
        raise Lost(_("It makes no function called {name}.").format(name=FUNCTION))
    snapshot = None
    if busy > SNAPSHOT_SECONDS:
        snapshot = process.do(
            script.take_snapshot, seconds=OTHER_STEP_SECONDS, late=late
        )
    return Script(program.path, tuple(steps), snapshot)


def _try_moves(
    tables: Tables, entrant: Entrant, player: Packed, move_limit: float
) -> None:
    """It takes part if it can make one move, with either colour."""
    for opening in OPENINGS:
        game, times = Game.from_moves(opening), []
        with tables.seated(player, Pairing("", "", 0, game, 0, move_limit)) as ask:
            for _move in range(MOVES):
                began = monotonic()
                reply = ask(game, move_limit)
                if reply.point is None:
                    entrant.trouble = entrant.trouble or reply.complaint
                    break
                times.append(monotonic() - began)
                game.play(reply.point)
                game.play(classic(game))
        if times:
            entrant.player, entrant.trouble = player, ""
            entrant.seconds_a_move = sorted(times)[len(times) // 2]
            return
