"""Share the games out among the cores.

Each game gets fresh copies of its two players, with their modules, and its own seed. No
game can then affect another, so the results do not depend on the number of workers.
"""

import json
import os
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _, current_language, set_language
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.copies import pack, unpack
from gomoku_lesson.players.matches.one_game import (
    MatchGame,
    Pairing,
    Seat,
    ended,
    play_game,
)
from gomoku_lesson.running.background import has_threads

Packed = Mapping[str, bytes]


def play_all(
    pairings: Sequence[Pairing], players: Mapping[str, AnyPlayer], workers: int | None
) -> Generator[tuple[int, MatchGame], None, None]:
    """Yield each pairing's index with its game, as the games finish."""
    packed = {name: data for name, player in players.items() if (data := pack(player))}
    left = dict(enumerate(pairings))
    sendable = {
        index: pairing
        for index, pairing in left.items()
        if pairing.black in packed and pairing.white in packed
    }
    if workers != 1 and has_threads():  # a pool needs one
        with suppress(ImportError, OSError, NotImplementedError):  # and processes
            for index, played in _play_in_workers(sendable, packed, workers):
                del left[index]
                yield index, played
    for index, pairing in left.items():  # what was not sent is played here
        black, white = (
            (name in packed and unpack(packed[name], pairing.seed))
            or Seat(players[name])
            for name in (pairing.black, pairing.white)
        )
        yield index, play_game(pairing, black, white)


def _play_in_workers(
    pairings: Mapping[int, Pairing], packed: Packed, workers: int | None
) -> Iterator[tuple[int, MatchGame]]:
    import loky  # here, so that other commands start sooner

    workers = min(workers or loky.cpu_count(), len(pairings))
    left = dict(pairings) if workers > 1 else {}
    while left:
        with suppress(loky.BrokenProcessPool), _pool(workers) as pool:
            jobs = {_submit(pool, game, packed): index for index, game in left.items()}
            for job in as_completed(jobs):
                played = job.result()
                del left[jobs[job]]
                if played:
                    yield jobs[job], played
        # If any are left, a worker died. It had one of the earliest of them.
        for index in list(left)[:workers]:
            if played := _play_alone(left.pop(index), packed):
                yield index, played


def _play_alone(pairing: Pairing, packed: Packed) -> MatchGame | None:
    """In a worker of its own, so that a crash can be laid at one player's door."""
    import loky

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        notes = Path(scratch, "moves.json")
        with suppress(loky.BrokenProcessPool), _pool(1) as pool:
            played: MatchGame | None = _submit(pool, pairing, packed, notes).result()
            return played
        if not notes.exists():  # it died before either player was asked
            raise GomokuError(_("A worker could not start, so the match has stopped."))
        game = pairing.start.copy()
        for row, col in json.loads(notes.read_bytes()):
            game.play((row, col))
    return ended(pairing, game, _("It crashed Python, or ran out of memory."))


@contextmanager
def _pool(workers: int) -> Iterator[Any]:
    import loky

    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start_following, initargs=(os.getpid(),)
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _submit(pool: Any, game: Pairing, packed: Packed, notes: Path | None = None) -> Any:
    black, white = packed[game.black], packed[game.white]
    return pool.submit(_play_packed, game, black, white, current_language(), notes)


def _play_packed(
    pairing: Pairing, black: bytes, white: bytes, language: str, notes: Path | None
) -> MatchGame | None:
    def note(game: Game) -> None:
        if notes:
            notes.write_text(json.dumps(game.moves[len(pairing.start.moves) :]))

    set_language(language)
    first, second = unpack(black, pairing.seed), unpack(white, pairing.seed)
    return play_game(pairing, first, second, note) if first and second else None


def _start_following(parent: int) -> None:
    Thread(target=_end_after, args=(parent,), daemon=True).start()


def _end_after(parent: int) -> None:
    """A parent that is killed cannot end its workers, so they end themselves."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    for engine in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            engine.kill()
    os._exit(1)
