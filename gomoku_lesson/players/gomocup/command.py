"""The command that starts an engine."""

import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.saving import typed_path

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class EngineError(GomokuError):
    """An outside engine could not be started, or did not keep to the protocol."""


def command_words(command: Command) -> list[str]:
    """The program's full path and its arguments. No shell is involved."""
    try:
        if isinstance(command, str) and not _program_at(command):
            words = [
                word.strip('"') for word in shlex.split(command, posix=os.name != "nt")
            ]
        elif isinstance(command, str | os.PathLike):
            words = [os.fspath(command)]
        else:
            words = [os.fspath(word) for word in command]
        program, *arguments = words
    except (ValueError, TypeError):
        message = _("{command!r} is not a command that starts an engine.")
        raise EngineError(message.format(command=command)) from None
    if file := _program_at(program):
        python = [sys.executable] if file.suffix.lower() == ".py" else []
        return [*python, str(file.absolute()), *arguments]
    # A notebook's PATH may lack the folder in which pip put pbrain-gomoku-lesson.
    folders = [
        *os.get_exec_path(),
        str(Path(sys.executable).parent),
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")),
    ]
    found = shutil.which(program, path=os.pathsep.join(folders))
    if found is None:
        raise EngineError(
            _("There is no engine program called {name}.").format(name=program)
        )
    return [found, *arguments]


def _program_at(path: str) -> Path | None:
    """The file at this path. On Windows, people leave off an ending such as .exe."""
    # shutil.which adds those endings to a path only from Python 3.12.
    for ending in ("", *os.environ.get("PATHEXT", "").lower().split(";")):
        with suppress(OSError):  # a long command is no file name
            if (file := typed_path(path + ending)).is_file():
                return file
    return None
