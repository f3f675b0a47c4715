"""Load the player afresh from a hand-in, as the tournament will, and time its moves."""

import ast
import io
import sys
import time
import zipfile
from contextlib import chdir, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PLAYER, PROGRAM
from gomoku_lesson.players.asking import AnyPlayer, ask
from gomoku_lesson.players.matches.copies import loading_seconds
from gomoku_lesson.players.matches.entry import MOVE_LIMIT, load_entry
from gomoku_lesson.running import Limits, call
from gomoku_lesson.running.modules import OwnModules
from gomoku_lesson.saving import typed_path
from gomoku_lesson.source.cells import defines, statements_in
from gomoku_lesson.source.notebooks import read_script
from gomoku_lesson.source.statements import needed_for

# Each colour, early and later on, with no four that a player could answer at once.
_POSITIONS = (
    "h8 j10 g10 k7",
    "h8 j10 g10",
    "h8 i9 g9 i7 i8 g8 f10 e11 j8 k8 h10 f8 g10 i10 i11 j12 d10 e10",
    "h8 i9 g9 i7 i8 g8 f10 e11 j8 k8 h10 f8 g10 i10 i11 j12 d10 e10 l6",
)
_TIME_ALLOWED = 5 * MOVE_LIMIT  # long enough to say by how much a move is too slow


@dataclass(frozen=True)
class PlayerTrial:
    text: str
    is_warning: bool = False


def try_player(hand_in: bytes) -> PlayerTrial:
    """What a tournament would make of the player in this zip."""
    with (
        zipfile.ZipFile(io.BytesIO(hand_in)) as archive,
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        data = archive.read(PROGRAM) if PROGRAM in archive.namelist() else b""
        source = "\n".join(cell.source for cell in read_script(data).code)
        if not defines(source, PLAYER):
            return PlayerTrial(
                _("It has no player for a tournament: my_player is in lesson 13.")
            )
        if outside := _outside_file(source):
            text = _(
                "Your player reads {path}, which your teacher's computer does not "
                "have. Put that file in your folder, and use its name alone."
            )
            return PlayerTrial(text.format(path=outside), is_warning=True)
        archive.extractall(scratch)
        with OwnModules().in_use(), chdir(scratch):
            sys.path.insert(0, scratch)
            load = partial(load_entry, Path(scratch, PROGRAM))
            loaded = call(load, Limits(loading_seconds(MOVE_LIMIT)), keep_printed=True)
            if loaded.problem:
                return _cannot_play(loaded.problem.describe())
            return _timed(partial(loaded.value))  # with no `.seconds` to earn it time


def _timed(player: AnyPlayer) -> PlayerTrial:
    slowest = 0.0
    for moves in _POSITIONS:
        game, began = Game.from_moves(moves), time.perf_counter()
        reply = ask(player, game, _TIME_ALLOWED, keep_printed=True)
        slowest = max(slowest, time.perf_counter() - began)
        if slowest > MOVE_LIMIT:
            text = _(
                "Your player is too slow: a move took {seconds:.2f} s, and the "
                "tournament's limit is {limit} s. It would lose those games. Make it "
                "quicker, pass its check, and hand in again."
            )
            return PlayerTrial(text.format(seconds=slowest, limit=MOVE_LIMIT), True)
        if reply.point is None:
            return _cannot_play(reply.complaint)
        if moves == _POSITIONS[0] and slowest > MOVE_LIMIT / 3:
            print(_("Timing your player..."))
    text = _(
        "Your player was loaded from the zip, and it moves. Its slowest move took "
        "{seconds:.2f} s, and the tournament's limit is {limit} s."
    )
    return PlayerTrial(text.format(seconds=max(slowest, 0.01), limit=MOVE_LIMIT))


def _cannot_play(reason: str) -> PlayerTrial:
    text = _(
        "Your player cannot play when it is loaded from the zip. Fix it, and hand in "
        "again."
    )
    return PlayerTrial(f"{text}\n{reason}", is_warning=True)


def _outside_file(source: str) -> str:
    """A file that the player names by its whole path, which works only here."""
    for statement in needed_for([PLAYER], statements_in(source)):
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                with suppress(OSError, ValueError):
                    if (
                        path := typed_path(node.value)
                    ).is_absolute() and path.is_file():
                        return node.value
    return ""
