"""Games in which each player has a process of its own, and so can harm only itself.

The referee stays here, on a thread for each table.
"""

import random
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game, make_move
from gomoku_lesson.core.points import Point
from gomoku_lesson.language import _
from gomoku_lesson.players.asking import MEGABYTES, Reply, own_time, too_late
from gomoku_lesson.players.gomocup import Engine
from gomoku_lesson.players.matches.copies import (
    CannotLoad,
    Packed,
    loading_seconds,
    unpack,
)
from gomoku_lesson.players.matches.one_game import (
    Asker,
    MatchGame,
    Pairing,
    Seat,
    play_game,
)
from gomoku_lesson.players.matches.process import POLL_SECONDS, Lost, Process

Job = TypeVar("Job")
Result = TypeVar("Result")
MEGABYTES_AT_REST = 300  # a process that holds more after a game is not used again


class Tables:
    """`count` games at a time. A process serves one player, for game after game.

    Up to `processes` are kept. The first `printing` characters that players print are
    passed on.
    """

    def __init__(
        self,
        count: int,
        megabytes: float = MEGABYTES,
        processes: int = 0,
        printing: int = 0,
    ) -> None:
        self.count, self._megabytes, self._printing = count, megabytes, printing
        self._most_processes = max(processes, 2 * count)
        self._threads = ThreadPoolExecutor(count)
        self._stop, self._lock = threading.Event(), threading.Lock()
        self._busy = 0
        self._resting: list[tuple[Packed, Process]] = []
        self._first_loads: dict[Packed, str] = {}  # why it failed, or ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Give up the games in hand, and end every process."""
        self._stop.set()
        self._threads.shutdown(cancel_futures=True)
        for _player, process in self._resting:
            process.close()

    def share_out(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Result]]:
        """Yield each job as it is done. One is taken only when a table is free."""
        waiting = iter(jobs)
        running: dict[Future[Result], Job] = {}
        while True:
            for job in islice(waiting, self.count - len(running)):
                running[self._threads.submit(work, job)] = job
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def play(self, pairing: Pairing, black: Packed, white: Packed) -> MatchGame:
        """Raises `CannotLoad` for a player that is not from a file."""
        dice = _Dice.of(pairing.seed)
        with (
            self.seated(black, pairing, dice) as ask_black,
            self.seated(white, pairing, dice) as ask_white,
        ):
            return play_game(pairing, ask_black, ask_white)

    def new_process(self, is_trusted: bool = False) -> Process:
        return Process(self._megabytes, self._stop, is_trusted)

    @contextmanager
    def seated(
        self, player: Packed, pairing: Pairing, dice: "_Dice | None" = None
    ) -> Iterator[Asker]:
        """A fresh copy of the player. If a file does not load, each reply says why."""
        if not (trouble := self._first_loads.get(player, "")):
            with self._process_for(player) as process:
                trouble, extra = self._load(process, player, pairing)
                self._first_loads.setdefault(player, trouble)
                if not trouble:
                    dice = dice or _Dice.of(pairing.seed)
                    yield partial(self._ask, process, player, extra, dice)
                    return
        if not player.is_from_file:
            raise CannotLoad(trouble)
        yield lambda game, seconds: Reply(None, trouble)

    def _load(
        self, process: Process, player: Packed, pairing: Pairing
    ) -> tuple[str, float]:
        seconds = loading_seconds(pairing.move_limit)
        late = _("It took more than {seconds:g} seconds.").format(seconds=seconds)
        try:
            return process.do(_sit, player, pairing, seconds=seconds, late=late)
        except Lost as lost:
            return str(CannotLoad.because(str(lost))), 0

    def _ask(
        self,
        process: Process,
        player: Packed,
        extra: float,
        dice: "_Dice",
        game: Game,
        seconds: float,
    ) -> Reply:
        seconds += player.spare_seconds
        most = seconds + extra
        try:
            reply, dice.states = process.do(
                _move, game.moves, seconds, dice, seconds=most, late=too_late(most)
            )
        except Lost as lost:
            return Reply(None, str(lost))
        try:  # it may have changed the rules there
            if reply.point is not None:
                game.free_point(reply.point)
        except GomokuError as error:
            return Reply(None, _("Its move was illegal: {reason}").format(reason=error))
        self._pass_on(reply.printed)
        return reply

    def _pass_on(self, printed: str) -> None:
        with self._lock:
            if printed and self._printing > 0:
                print(printed[: self._printing], end="")
                self._printing -= len(printed)
                if self._printing <= 0:
                    print("\n" + _("The players print too much to show the rest."))

    @contextmanager
    def _process_for(self, player: Packed) -> Iterator[Process]:
        with self._lock:
            self._busy += 1
            own = [each for each in self._resting if each[0] is player][-1:]
            if own:
                self._resting.remove(own[0])
            elif self._busy + len(self._resting) > self._most_processes:
                self._resting.pop(0)[1].close()
        process = own[0][1] if own else self.new_process(not player.is_from_file)
        is_fit = False
        try:
            yield process
            with suppress(Exception):
                is_fit = process.is_alive and process.do(_stand_up, seconds=2)
        finally:
            with self._lock:
                self._busy -= 1
                if is_fit and process.megabytes() < MEGABYTES_AT_REST:
                    self._resting.append((player, process))
                else:
                    process.close()


@dataclass
class _Dice:
    """The states of `random` and `np.random`, which go from one player to the other."""

    states: tuple[Any, Any]

    @classmethod
    def of(cls, seed: int) -> Self:
        numpys = np.random.RandomState(seed)
        return cls((random.Random(seed).getstate(), numpys.get_state()))


# The rest runs in a player's process, where this holds its one seat and its game.
_seats: list[tuple[Seat, Game]] = []


def _sit(player: Packed, pairing: Pairing) -> tuple[str, float]:
    """Why it did not load, if it did not, and the time that it has on top."""
    try:
        seat = unpack(player, pairing)
    except CannotLoad as error:
        return str(error), 0
    _seats.append((seat, pairing.start))
    return "", own_time(seat.player)


def _move(
    moves: list[Point | None], seconds: float, dice: _Dice
) -> tuple[Reply, tuple[Any, Any]]:
    [(seat, game)] = _seats
    for move in moves[len(game.moves) :]:
        make_move(game, move)
    random.setstate(dice.states[0])
    np.random.set_state(dice.states[1])
    reply = seat.ask(game, seconds, keep_printed=True)
    return reply, (random.getstate(), np.random.get_state())


def _stand_up() -> bool:
    """False if the player has left a thread running, beside the process's own two."""
    while _seats:
        if isinstance(player := _seats.pop()[0].player, Engine):
            player.close()
            return True
    return threading.active_count() <= 2
