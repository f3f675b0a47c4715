"""Games in which each player runs in a worker of its own, and so can harm only itself.

The referee stays in this process, on a thread for each game, and checks every reply.
"""

import threading
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import inf
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import cloudpickle

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _, shortened
from gomoku_lesson.players.asking import Reply, too_late
from gomoku_lesson.players.matches import in_worker
from gomoku_lesson.players.matches.copies import CannotLoad, Packed, loading_seconds
from gomoku_lesson.players.matches.one_game import Asker, MatchGame, Pairing, play_game
from gomoku_lesson.running.sandbox.workers import (
    CallFailed,
    Sandbox,
    Worker,
    WorkerLost,
)
from gomoku_lesson.running.stopping import Stopped

Job = TypeVar("Job")
Result = TypeVar("Result")
POLL_SECONDS = 0.05  # on Windows, a wait with no time-out does not hear Ctrl+C
GRACE_SECONDS = 3  # in which a worker can stop a player itself, and quote its line
# In all, on top of the limits: a new worker fills caches, and the sandbox compiles.
WARM_UP_SECONDS = 3
MOST_IDLE_MEGABYTES = 700  # a worker that holds more after a game is not kept
LONGEST_REASON = 1000


class Failed(Exception):
    """A player's worker had to be killed. The text says why."""


@dataclass(eq=False)
class WorkerPlayer:
    """A player, and how to start a worker for it.

    With a `time_scale`, a move may take that many times the limit, in processor time.
    Without one, the worker times it by the clock.
    """

    start_worker: Callable[[], Worker]
    packed: Packed
    time_scale: float | None = None
    loading_seconds: float = 0
    load_error: str | None = None  # of its first load, so as to wait for no other


class WorkerPool:
    """Plays `jobs` games at a time, and keeps up to `size` workers for the next."""

    def __init__(self, jobs: int, sandboxes: Iterable[Sandbox], size: int = 0) -> None:
        self.jobs, self.size = jobs, max(size, 2 * jobs)
        self.on_printed: Callable[[str], None] = lambda text: None
        self._sandboxes = list(sandboxes)
        self._threads = ThreadPoolExecutor(jobs)
        self._lock = threading.Lock()
        self._is_closed = False
        self._busy = 0
        self._idle: list[tuple[WorkerPlayer, Worker]] = []  # the longest idle first
        self._spare_seconds: WeakKeyDictionary[Worker, float] = WeakKeyDictionary()

    def close(self) -> None:
        """Give up the games in hand, and end every worker."""
        self._is_closed = True
        for sandbox in self._sandboxes:
            sandbox.close()
        self._threads.shutdown(cancel_futures=True)

    def map_unordered(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Result]]:
        """Yield each job as it is done. One is taken only when a thread is free."""
        waiting = iter(jobs)
        running: dict[Future[Result], Job] = {}
        while True:
            for job in islice(waiting, self.jobs - len(running)):
                running[self._threads.submit(work, job)] = job
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def play(
        self, pairing: Pairing, black: WorkerPlayer, white: WorkerPlayer
    ) -> MatchGame:
        """Raises `CannotLoad` for a player that is not from a file."""
        with self.asker(black, pairing) as first, self.asker(white, pairing) as second:
            return play_game(pairing, first, second)

    def has_idle_worker(self, player: WorkerPlayer | None) -> bool:
        return any(owner is player for owner, _worker in self._idle.copy())

    @contextmanager
    def worker_for(self, player: WorkerPlayer) -> Iterator[Worker]:
        with self._lock:
            self._busy += 1
            own = [each for each in self._idle if each[0] is player][-1:]
            if own:
                self._idle.remove(own[0])
            elif self._busy + len(self._idle) > self.size:
                self._idle.pop(0)[1].close()
        worker = own[0][1] if own else player.start_worker()
        is_kept = False
        try:
            yield worker
            with suppress(Failed, CallFailed):
                is_kept = self.call(worker, in_worker.end_game, seconds=GRACE_SECONDS)
        finally:
            with self._lock:
                self._busy -= 1
                if is_kept and worker.megabytes() < MOST_IDLE_MEGABYTES:
                    self._idle.append((player, worker))
                else:
                    worker.close()

    def call(
        self,
        worker: Worker,
        function: Callable[..., Any],
        *arguments: Any,
        seconds: float,
        late: str = "",
    ) -> Any:
        """What the worker answers, which may be forged. `late` is for `Failed`."""
        name = f"{function.__module__}:{function.__name__}"
        try:
            return worker.call(name, *arguments, seconds=seconds)
        except WorkerLost as lost:
            if self._is_closed:  # which is no fault of the player's
                raise Stopped from None
            died = _("It crashed Python, or ran out of memory.")
            reason = {"time": late, "died": died}.get(lost.cause)
            raise Failed(reason or str(lost)) from None

    @contextmanager
    def asker(self, player: WorkerPlayer, pairing: Pairing) -> Iterator[Asker]:
        """A fresh copy of the player. If a file does not load, each reply says why."""
        if not (error := player.load_error):
            with self.worker_for(player) as worker:
                error, own_time = self._load(worker, player, pairing)
                if player.load_error is None:
                    player.load_error = error
                if not error:
                    yield partial(self._ask, worker, player, pairing, own_time)
                    return
        if not player.packed.is_from_file:
            raise CannotLoad(error)
        yield lambda game: Reply(None, error)

    def _load(
        self, worker: Worker, player: WorkerPlayer, pairing: Pairing
    ) -> tuple[str, float]:
        """Why it did not load, if it did not, and its own time on top of the limit."""
        seconds = player.loading_seconds or loading_seconds(pairing.move_limit)
        if player.time_scale:
            pairing = replace(pairing, move_limit=inf)  # no clock runs in the worker
        data = b64encode(cloudpickle.dumps((player.packed, pairing))).decode()
        try:
            most, late = seconds + GRACE_SECONDS, too_slow(seconds)
            match self.call(
                worker, in_worker.begin_game, data, seconds=most, late=late
            ):
                case [str(error), int(own_time) | float(own_time)]:
                    return as_reason(error), own_time
                case other:
                    raise Failed(as_reason(other))
        except (Failed, CallFailed) as failed:
            return str(CannotLoad.because(as_reason(failed))), 0

    def _ask(
        self,
        worker: Worker,
        player: WorkerPlayer,
        pairing: Pairing,
        own_time: float,
        game: Game,
    ) -> Reply:
        spare = self._spare_seconds.get(worker, WARM_UP_SECONDS)
        if player.time_scale:
            limit = pairing.move_limit
            most = limit * player.time_scale + spare
        else:
            limit = pairing.move_limit + own_time
            most = limit + GRACE_SECONDS
        before, late = worker.processor_seconds(), too_late(limit)
        try:
            said = self.call(
                worker, in_worker.move, game.moves, seconds=most, late=late
            )
        except Failed as failed:
            return Reply(None, str(failed))
        except CallFailed as error:
            if not player.packed.is_from_file:
                raise  # the fault is ours
            return Reply(None, _("It raised {error}").format(error=as_reason(error)))
        used = max(0, worker.processor_seconds() - before)
        self._spare_seconds[worker] = max(0, min(spare, most - used))
        if used > most:
            return Reply(None, late)
        return replace(self._checked(said, game), seconds=used)

    def _checked(self, said: Any, game: Game) -> Reply:
        match said:
            case [None, str(complaint), str(printed)] if complaint:
                self.on_printed(printed)
                return Reply(None, as_reason(complaint))
            case [[int(row), int(col)], "", str(printed)]:
                self.on_printed(printed)
                said = row, col
        try:  # it may have changed the rules in its worker
            return Reply(game.free_point(said))
        except GomokuError as error:
            reason = as_reason(error)
            return Reply(
                None, _("Its move was illegal: {reason}").format(reason=reason)
            )


def too_slow(seconds: float) -> str:
    return _("It took more than {seconds:g} seconds.").format(seconds=round(seconds, 1))


def as_reason(said: object) -> str:
    """What a worker said, short and fit to be saved."""
    return shortened(str(said), LONGEST_REASON)
