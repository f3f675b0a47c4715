"""Start workers, call them, and hold them to limits of time, memory and output."""

import json
import os
import sys
from base64 import b64encode
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from itertools import count
from math import inf
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import IO, Any, Self, cast

from gomoku_lesson.language import N_, _, current_language, shortened
from gomoku_lesson.running.processes import ProcessTree, cores, room_for
from gomoku_lesson.running.sandbox import images, inside, runtime
from gomoku_lesson.running.sandbox.runtime import SandboxError
from gomoku_lesson.system_errors import reason_with_path

LONGEST_REPLY = 8 * 2**20  # bytes
OWN_MEGABYTES = 370  # what a worker takes before it runs anybody's code
_PIECE = 2**20  # bytes of a file in one call
_START_SECONDS = 120
_POLL_SECONDS = 0.05
_POLLS_A_SECOND = 20
_CAUSES = {
    "time": N_("Timed out after {seconds:g} s: perhaps an endless loop."),
    "memory": N_("It needed more than {megabytes} MB of memory."),
    "output": N_("It sent back too much, or something that cannot be read."),
    "died": N_("It ended Python itself."),
}


class WorkerLost(Exception):
    """The worker has been killed. `cause` is "time", "memory", "output" or "died"."""

    def __init__(self, cause: str, **limits: float) -> None:
        super().__init__(_(_CAUSES[cause]).format(**limits))
        self.cause = cause


class CallFailed(Exception):
    """The function that was called raised this error. The worker goes on."""


class Sandbox:
    """Starts workers, each of which may grow by `megabytes`. Closing it kills them.

    They start faster with the modules that they need in `preload`. Unless `isolated`,
    they are ordinary Python, and can do whatever the user can.
    """

    def __init__(
        self,
        isolated: bool = True,
        megabytes: int = 1024,
        preload: tuple[str, ...] = (),
    ) -> None:
        self.isolated, self.megabytes = isolated, megabytes
        self._workers: set[Worker] = set()
        self._lock, self._is_closed = Lock(), False
        try:
            self._image = images.image_with(preload) if isolated else None
        except OSError as error:
            raise SandboxError(reason_with_path(error)) from error

    def start(self, files: Mapping[str, bytes], slowdown: float = 1) -> "Worker":
        """A new worker, with these files in its working folder.

        In the sandbox every clock tells processor time, divided by `slowdown`. So
        code that times itself does as much as it would on a machine so much faster.
        """
        try:
            with self._lock:
                if self._is_closed:
                    raise SandboxError(_("It has been closed."))
                worker = Worker(self._image, self.megabytes, slowdown)
                self._workers = {w for w in self._workers if w.is_alive} | {worker}
        except OSError as error:
            raise SandboxError(reason_with_path(error)) from error
        worker.begin(files)
        return worker

    def usual_jobs(self) -> int:
        """One worker for each core, or fewer if they could use up the memory."""
        return max(1, min(cores(), room_for(OWN_MEGABYTES + self.megabytes)))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for worker in self._workers:
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Worker:
    """One process. Whatever it replies may have been made up by the code inside."""

    def __init__(self, image: Path | None, megabytes: int, slowdown: float) -> None:
        self.is_alive = True
        self._allowed, self._most_megabytes = megabytes, inf  # until it has begun
        self._lock, self._tidy_up = Lock(), ExitStack()
        if image:
            command = runtime.deno_command("serve", image.name, str(slowdown))
            folder, environment = str(image.parent), runtime.deno_environment()
        else:
            command = [sys.executable, "-P", "-m", inside.__name__]
            scratch = TemporaryDirectory(prefix="gomoku-", ignore_cleanup_errors=True)
            folder = self._tidy_up.enter_context(scratch)
            environment = _plain_environment()
        self._tree = ProcessTree(
            command, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        child = self._tree.child
        self._calls, self._replies, self._errors = (
            cast(IO[bytes], pipe) for pipe in (child.stdin, child.stdout, child.stderr)
        )

    def begin(self, files: Mapping[str, bytes]) -> None:
        """Wait until it has started, and give it its files."""
        begin = f"{inside.__name__}:{inside.begin.__name__}"
        try:
            self.call(begin, current_language(), seconds=_START_SECONDS)
        except (WorkerLost, CallFailed) as error:
            self.close()
            said = runtime.error_summary(self._errors.read())
            raise SandboxError(said or error) from error
        finally:
            self._errors.close()
        self._tree.find_descendants()
        write = f"{inside.__name__}:{inside.write_file.__name__}"
        for name, content in files.items():
            for at in range(0, len(content) or 1, _PIECE):
                piece = b64encode(content[at : at + _PIECE]).decode()
                with suppress(CallFailed):  # Code that wants the file will report it.
                    self.call(write, name, piece, "ab" if at else "wb")
        self._most_megabytes = self.megabytes() + self._allowed

    def call(self, function: str, *arguments: object, seconds: float = 30) -> Any:
        """Call "module:function", with JSON in and out, for so much processor time."""
        request = json.dumps([function, arguments]).encode() + b"\n"
        replies: list[bytes] = []
        began = self.processor_seconds()
        # On a thread, as a worker can block both the writing and the reading.
        exchange = Thread(target=self._exchange, args=(request, replies), daemon=True)
        exchange.start()
        cause = self._wait_for(exchange, began, seconds)
        if not cause:
            reply = b"".join(replies)
            with suppress(ValueError, RecursionError):
                match json.loads(reply.replace(inside.HEARTBEAT, b"")):
                    case {"result": result}:
                        return result
                    case {"error": str(text)}:
                        raise CallFailed(shortened(text, 300))
            cause = "output" if reply.strip(inside.HEARTBEAT) else "died"
        self.close()
        raise WorkerLost(cause, seconds=seconds, megabytes=self._allowed)

    def processor_seconds(self) -> float:
        return self._tree.processor_seconds()

    def megabytes(self) -> float:
        return self._tree.megabytes()

    def close(self) -> None:
        """Kill it. Any thread may do so."""
        with self._lock:
            self._tree.kill()
            with suppress(OSError):
                self._calls.close()
            self._tidy_up.close()
            self.is_alive = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __del__(self) -> None:
        with suppress(AttributeError):  # It may never have started.
            self._replies.close()

    def _exchange(self, request: bytes, replies: list[bytes]) -> None:
        with suppress(OSError, ValueError):  # It has ended, or has been closed.
            self._calls.write(request)
            self._calls.flush()
            replies.append(self._replies.readline(LONGEST_REPLY))

    def _wait_for(self, exchange: Thread, began: float, seconds: float) -> str | None:
        """Gives the limit that was broken, if any."""
        idle_seconds, before = 0, began
        # Polls are counted, as a clock would run on while the laptop sleeps.
        for poll in count(1):
            exchange.join(_POLL_SECONDS)
            if self.megabytes() > self._most_megabytes:
                return "memory"
            if not exchange.is_alive():
                break
            now = self.processor_seconds()
            if poll % _POLLS_A_SECOND == 0:
                idle_seconds, before = idle_seconds + (now - before < 0.02), now
            if now - began > seconds or idle_seconds > seconds + 1:
                return "time"
        return None


def _plain_environment() -> dict[str, str]:
    # A hub's variables hold the teacher's access token.
    hidden = ("JUPYTERHUB", "JPY")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
    return kept | {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"}
