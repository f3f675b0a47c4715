"""Share the games out among the cores.

Each game gets fresh copies of its two players, with their modules, and its own seed. No
game can then affect another, so the results do not depend on the number of workers.
"""

import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from threading import Lock

from gomoku_lesson.language import _
from gomoku_lesson.players.asking import MEGABYTES, AnyPlayer, Reply
from gomoku_lesson.players.gomocup import Engine
from gomoku_lesson.players.matches.copies import CannotLoad, Packed, pack, unpack
from gomoku_lesson.players.matches.one_game import (
    Asker,
    LoadedPlayer,
    MatchGame,
    Pairing,
    play_game,
)
from gomoku_lesson.running.background import has_threads

MOST_PRINTED = 20_000  # characters, by all the players that are in workers
START_SECONDS = 120


def play_all(
    pairings: Sequence[Pairing], players: Mapping[str, AnyPlayer], workers: int | None
) -> Generator[tuple[int, MatchGame], None, None]:
    """Yield each pairing's index with its game, as the games finish."""
    packed = {name: data for name, player in players.items() if (data := pack(player))}
    left = dict(enumerate(pairings))
    # One worker means this very process, but a file is never trusted with that.
    is_apart = workers != 1 or any(each.is_from_file for each in packed.values())
    sendable = {
        index: pairing
        for index, pairing in left.items()
        if pairing.black in packed and pairing.white in packed
    }
    if sendable and is_apart and has_threads():  # the pool needs them
        with suppress(ImportError, OSError, NotImplementedError):  # and processes
            for index, played in _play_in_workers(sendable, packed, workers):
                del left[index]
                yield index, played
    for index, pairing in left.items():  # what was not sent is played here
        with ExitStack() as stack:
            black, white = (
                _asker_here(players[name], packed.get(name), pairing, stack)
                for name in (pairing.black, pairing.white)
            )
            played = play_game(pairing, black, white)
        yield index, played


def _play_in_workers(
    pairings: Mapping[int, Pairing], packed: Mapping[str, Packed], workers: int | None
) -> Iterator[tuple[int, MatchGame]]:
    # Imported here, as a browser has no psutil.
    from gomoku_lesson.players.matches.in_worker import move_to
    from gomoku_lesson.players.matches.pool import WorkerPlayer, WorkerPool
    from gomoku_lesson.running.processes import cores
    from gomoku_lesson.running.sandbox.runtime import SandboxError
    from gomoku_lesson.running.sandbox.workers import Sandbox, Worker

    def start_worker() -> Worker:
        try:
            worker = plain.start({})
        except SandboxError as error:
            if isinstance(error.__cause__, OSError):  # so the games are played here
                raise error.__cause__ from None
            raise
        place = str(Path.cwd()), list(map(str, sys.path))
        pool.call(worker, move_to, *place, seconds=START_SECONDS)
        return worker

    def play(index: int) -> MatchGame | None:
        pairing = pairings[index]
        with suppress(CannotLoad):
            return pool.play(pairing, players[pairing.black], players[pairing.white])
        return None

    players = {name: WorkerPlayer(start_worker, each) for name, each in packed.items()}
    plain = Sandbox(isolated=False, megabytes=MEGABYTES)
    with closing(WorkerPool(workers or cores(), [plain])) as pool:
        pool.on_printed = _Printer().print
        for index, played in pool.map_unordered(play, pairings):
            if played:
                yield index, played


class _Printer:
    """Passes on what players print in workers, up to a limit."""

    def __init__(self) -> None:
        self._room, self._lock = MOST_PRINTED, Lock()

    def print(self, text: str) -> None:
        with self._lock:
            if text and self._room > 0:
                print(text[: self._room], end="")
                self._room -= len(text)
                if self._room <= 0:
                    print("\n" + _("The players print too much to show the rest."))


def _asker_here(
    player: AnyPlayer, packed: Packed | None, pairing: Pairing, engines: ExitStack
) -> Asker:
    loaded = LoadedPlayer(player)
    if packed:
        try:
            loaded = unpack(packed, pairing)
        except CannotLoad as error:
            if packed.is_from_file:
                refusal = Reply(None, str(error))
                return lambda game: refusal
    if isinstance(loaded.player, Engine):
        engines.enter_context(loaded.player)
    return partial(loaded.ask, pairing)
