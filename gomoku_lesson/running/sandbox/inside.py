"""A worker's own side: read a call from each line, and write its reply on one."""

import io
import json
import os
import random
import sys
import time
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread

from gomoku_lesson.language import set_language
from gomoku_lesson.running import polling
from gomoku_lesson.running.problems import problem_from

# Sent among the replies. If that fails, the parent has been killed.
HEARTBEAT = b"\0"


def serve() -> None:
    """Answer calls until the input ends."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the learner's code prints goes nowhere, and it finds nothing to read.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(
        nowhere, "w", encoding="utf-8", errors="replace"
    )
    dumps, loads = json.dumps, json.loads
    for line in requests:
        function, arguments = loads(line)
        sys.stdin = io.StringIO()  # A new one, since exit() closes it.
        try:
            reply = dumps({"result": resolve_name(function)(*arguments)})
        except BaseException as error:
            reply = dumps({"error": problem_from(error).text})
        replies.write(reply.encode() + b"\n")
        replies.flush()


def begin(language: str) -> None:
    """The first call. From now on, code can be imported from the working folder."""
    set_language(language)
    sys.path.insert(0, str(Path.cwd()))
    sys.dont_write_bytecode = True
    polling.has_alarms = sys.platform == "emscripten"  # from worker.js
    # Or every worker from one image would draw the same numbers.
    random.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()


def write_file(name: str, content: str, mode: str) -> None:
    Path(name).resolve().relative_to(Path.cwd().resolve())  # or else a ValueError
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open(mode) as file:
        file.write(b64decode(content))


def missing_library(error: BaseException) -> str | None:
    """The library that is not here, if that is what this error says."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        library = error.name.partition(".")[0]
        return None if sys.modules.get(library) else library
    return None


def _end_with_parent(replies: int) -> None:
    """worker.js does the same, as Pyodide has no threads."""
    with suppress(OSError):
        while os.write(replies, HEARTBEAT):
            time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, args=[os.dup(1)], daemon=True).start()
    serve()
