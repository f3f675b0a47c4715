"""Share the games out among the cores.

Each game gets fresh copies of its two players and its own seed. No game can then affect
another, so the results do not depend on how many workers there are.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack

import cloudpickle  # unlike pickle, it can send a notebook's functions

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _, current_language, set_language
from gomoku_lesson.players.gomocup.engine import Engine
from gomoku_lesson.players.matches.referee import (
    AnyPlayer,
    MatchGame,
    Pairing,
    play_game,
)

Packed = Mapping[str, bytes]


def play_all(
    pairings: Sequence[Pairing], players: Mapping[str, AnyPlayer], workers: int | None
) -> Generator[tuple[int, MatchGame], None, None]:
    """Yield each pairing's index with its game, as the games finish."""
    packed = {name: data for name, player in players.items() if (data := _pack(player))}
    left = dict(enumerate(pairings))
    sendable = {
        index: pairing
        for index, pairing in left.items()
        if pairing.black in packed and pairing.white in packed
    }
    if workers != 1:
        for index, played in _play_in_workers(sendable, packed, workers):
            del left[index]
            yield index, played
    for index, pairing in left.items():  # what was not sent is played here
        black, white = (
            cloudpickle.loads(packed[name]) if name in packed else players[name]
            for name in (pairing.black, pairing.white)
        )
        yield index, _play_and_close(pairing, black, white)


def _pack(player: AnyPlayer) -> bytes | None:
    try:
        data: bytes = cloudpickle.dumps(player)
        cloudpickle.loads(data)
    except Exception:  # it holds something that cannot be copied, such as a lock
        return None
    return data


def _play_in_workers(
    pairings: Mapping[int, Pairing], packed: Packed, workers: int | None
) -> Iterator[tuple[int, MatchGame]]:
    import loky  # here, so that other commands start sooner

    workers = min(workers or loky.cpu_count(), len(pairings))
    if workers < 2:
        return
    try:
        pool = loky.ProcessPoolExecutor(workers)
    except (OSError, NotImplementedError):  # this system cannot start processes
        return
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
    try:
        players = cloudpickle.loads(black), cloudpickle.loads(white)
    except Exception:  # it comes from a module that only the main process can import
        return None
    return _play_and_close(pairing, *players)


def _play_and_close(pairing: Pairing, black: AnyPlayer, white: AnyPlayer) -> MatchGame:
    with ExitStack() as engines:
        for player in (black, white):
            if isinstance(player, Engine):
                engines.enter_context(player)
        return play_game(pairing, black, white)
