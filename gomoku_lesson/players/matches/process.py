"""A process that runs someone else's code, and is ended if that code misbehaves.

The libraries' pools cannot end one worker, and theirs die of the terminal's Ctrl+C,
which would look like a player's crash.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Event, Thread
from typing import Any, NoReturn, TypeVar

import cloudpickle
import psutil

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.running.background import explain
from gomoku_lesson.running.stopping import Stopped

Answer = TypeVar("Answer")
POLL_SECONDS = 0.05  # on Windows, a wait with no time-out does not hear Ctrl+C
GRACE_SECONDS = 3  # in which the process can stop the code itself, and quote its line
START_SECONDS = 120
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as p; p.serve()"
_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}


class Lost(Exception):
    """The process has been ended. The text says why."""


class Process:
    """Calls functions in a Python of its own. Once `stop` is set, raises `Stopped`.

    An error there is raised here if it `is_trusted`. If not, the code that it ran may
    have changed ours, and the process is `Lost`.
    """

    def __init__(self, megabytes: float, stop: Event, is_trusted: bool) -> None:
        self._most, self._stop, self._is_trusted = megabytes, stop, is_trusted
        self._child = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _SETTINGS,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.is_alive = True
        self._python = psutil.Process(self._child.pid)
        try:  # on Windows, the child may be only a launcher
            self._python = psutil.Process(
                self.do(_follow, os.getpid(), seconds=START_SECONDS)
            )
        except Lost:
            message = _("A worker could not start, so the match has stopped.")
            raise GomokuError(message) from None

    def do(
        self,
        function: Callable[..., Answer],
        *arguments: Any,
        seconds: float,
        late: str = "",
    ) -> Answer:
        """Call the function there. If it overstays, `late` is the reason for `Lost`."""
        seconds += GRACE_SECONDS
        request = cloudpickle.dumps((function, arguments, seconds))
        answers: list[tuple[Answer, Exception | None]] = []
        talk = Thread(target=self._exchange, args=(request, answers), daemon=True)
        talk.start()
        try:
            self._wait_for(talk, time.monotonic() + seconds, late)
            if not answers:
                raise Lost(_("It crashed Python, or ran out of memory."))
            [(answer, error)] = answers
            if error and not self._is_trusted:
                raise Lost(_("It raised {error}").format(error=explain(error)))
        except BaseException:
            self.close()
            raise
        if error:
            raise error
        return answer

    def megabytes(self) -> float:
        with suppress(psutil.Error):
            return self._python.memory_info().rss / 2**20
        return 0

    def close(self) -> None:
        """End it, and whatever it has started."""
        if not self.is_alive:
            return
        self.is_alive = False
        _kill_family(self._python)
        if sys.platform != "win32":
            with suppress(OSError):  # the group holds even those whose parent has died
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        Thread(target=self._close_pipes, daemon=True).start()  # a reader may hold one

    def _exchange(self, request: bytes, answers: list[Any]) -> None:
        """On a thread, as either half can block for ever on a process that is stuck."""
        assert self._child.stdin and self._child.stdout
        with suppress(Exception):
            self._child.stdin.write(request)
            self._child.stdin.flush()
            answers.append(pickle.load(self._child.stdout))

    def _wait_for(self, talk: Thread, deadline: float, late: str) -> None:
        while True:
            talk.join(POLL_SECONDS)
            if self._stop.is_set():
                raise Stopped
            if self.megabytes() > self._most:
                message = _("It took more than {megabytes:g} MB of memory.")
                raise Lost(message.format(megabytes=self._most))
            if not talk.is_alive() or self._child.poll() is not None:
                return
            if time.monotonic() > deadline:
                raise Lost(late)

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()


def serve() -> NoReturn:
    """The other end. Nothing that is printed, or read, here can touch the pipes."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        while True:
            function, arguments, seconds = pickle.load(requests)
            # If the parent has been killed, only this can end a hang in compiled code.
            if seconds < inf:
                last = min(seconds + GRACE_SECONDS, 1e6)
                faulthandler.dump_traceback_later(last, exit=True, file=nowhere)
            answer = _answer(function, arguments)
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()
    finally:
        _leave()


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        # The parent can read one of Python's own errors, whatever was imported here.
        is_plain = type(error).__module__ == "builtins"
        return pickle.dumps((None, error if is_plain else GomokuError(explain(error))))


def _follow(parent: int) -> int:
    Thread(target=_leave_after, args=(parent,), daemon=True).start()
    return os.getpid()


def _leave_after(parent: int) -> None:
    """A parent that is killed cannot end its workers, so they end themselves."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    _leave()


def _leave() -> NoReturn:
    try:
        _kill_family(psutil.Process())
    finally:
        os._exit(1)


def _kill_family(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                member.kill()
