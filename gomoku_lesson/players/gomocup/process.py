"""An engine's process: lines in, lines out, and a clean end however badly it behaves.

Threads do the reading and writing, because either can block for ever on a stuck engine.
"""

import queue
import re
import subprocess
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.command import EngineError
from gomoku_lesson.running.processes import ProcessTree
from gomoku_lesson.running.stopping import Stopped, stop_requested
from gomoku_lesson.system_errors import explained

# For one question. A talkative engine writes a few thousand.
MOST_BYTES = 1_000_000
MOST_LINES = 100  # of unread answers
POLL_SECONDS = 0.02
EXIT_SECONDS = 1.0
ERROR_BYTES = 200  # of error output to quote

_LOG_LINE = re.compile(rb"(MESSAGE|DEBUG)\b", re.IGNORECASE)


class EngineProcess:
    def __init__(self, words: Sequence[str], name: str) -> None:
        self._name = name
        pipe = subprocess.PIPE
        refusal = _("The engine {name} could not be started: {reason}.")
        with explained(refusal, name, EngineError):
            self._tree = ProcessTree(
                words, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
            )
        self._process = self._tree.child
        self._pipes = _Pipes(self._process)
        self.find_descendants = self._tree.find_descendants
        # This also runs if the engine is forgotten, or when Python exits.
        self.kill = weakref.finalize(self, _kill, self._tree, self._pipes)

    def send(self, *lines: str) -> None:
        self._pipes.bytes_read = 0
        self._pipes.outgoing.put("".join(line + "\r\n" for line in lines).encode())

    def has_output(self) -> bool:
        return not self._pipes.answers.empty()

    def read_line(self, deadline: float) -> str:
        """The next line but for log messages. Raises TimeoutError at the deadline."""
        while True:
            if stop_requested():
                raise Stopped
            if self._pipes.flooded:
                raise EngineError(
                    _("The engine {name} printed too much.").format(name=self._name)
                )
            has_died = self._process.poll() is not None
            with suppress(queue.Empty):
                # A dead engine's last output may still be on its way through the pipe.
                return self._pipes.answers.get(
                    timeout=POLL_SECONDS * (5 if has_died else 1)
                )
            if has_died:
                message = _(
                    "The engine {name} stopped with exit code {code}. {last_words}"
                )
                words = _printable(self._pipes.error_output)
                details = {"name": self._name, "code": self._process.returncode}
                raise EngineError(message.format(**details, last_words=words).strip())
            if time.monotonic() > deadline:
                raise TimeoutError

    def end(self) -> None:
        """Ask the engine to exit, then make sure that it and its children have."""
        try:
            self.find_descendants()
            self.send("END")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(EXIT_SECONDS)
        finally:
            self.kill()


class _Pipes:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.answers: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.bytes_read = 0
        self.flooded = False
        self.error_output = b""
        self._closed = threading.Event()
        for job, pipe in (
            (self._write, process.stdin),
            (self._read_answers, process.stdout),
            (self._read_errors, process.stderr),
        ):
            threading.Thread(target=job, args=(pipe,), daemon=True).start()

    def close(self) -> None:
        self.outgoing.put(None)
        self._closed.set()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # read_line reports a dead engine
            while data := self.outgoing.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read_answers(self, pipe: IO[bytes]) -> None:
        unfinished = b""
        with pipe:
            while chunk := self._read(pipe):
                *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
                for line in map(bytes.strip, lines):
                    if line and not _LOG_LINE.match(line):
                        self.answers.put(_printable(line[:1000]))
                if self.answers.qsize() > MOST_LINES or len(unfinished) > MOST_BYTES:
                    self.flooded = True

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := self._read(pipe):
                self.error_output = (self.error_output + chunk)[-ERROR_BYTES:]

    def _read(self, pipe: IO[bytes]) -> bytes:
        chunk = b"" if self.flooded else pipe.read(65536)
        self.bytes_read += len(chunk)
        if self.bytes_read > MOST_BYTES:
            self.flooded = True
        if self.flooded:
            self._closed.wait()  # a full pipe holds the engine still until it is killed
            return b""
        return chunk


def _printable(data: bytes) -> str:
    text = data.decode("utf-8", errors="replace")
    return "".join(char if char.isprintable() else " " for char in text).strip()


def _kill(tree: ProcessTree, pipes: _Pipes) -> None:
    tree.kill()
    pipes.close()
