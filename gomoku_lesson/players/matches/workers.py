"""Share the games out among the cores.

Each game gets fresh copies of its two players, with their modules, and its own seed. No
game can then affect another, so the results do not depend on the number of workers.
"""

import os
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import suppress
from threading import Thread

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _, current_language, set_language
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.copies import pack, unpack
from gomoku_lesson.players.matches.one_game import (
    MatchGame,
    Pairing,
    Seat,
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
    if workers < 2:
        return
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start_following, initargs=(os.getpid(),)
    )
    try:
        jobs = {
            pool.submit(
                _play_packed,
                game,
                packed[game.black],
                packed[game.white],
                current_language(),
            ): index
            for index, game in pairings.items()
        }
        for job in as_completed(jobs):
            if played := job.result():
                yield jobs[job], played
    except loky.BrokenProcessPool as error:
        message = _(
            "A player crashed Python or ran out of memory, so the match has stopped."
        )
        raise GomokuError(message) from error
    finally:
        pool.shutdown(kill_workers=True)


def _play_packed(
    pairing: Pairing, black: bytes, white: bytes, language: str
) -> MatchGame | None:
    set_language(language)
    first, second = unpack(black, pairing.seed), unpack(white, pairing.seed)
    return play_game(pairing, first, second) if first and second else None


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
