"""The command that starts an engine."""

import os
import shlex
import shutil
import sys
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
        if isinstance(command, str) and not _is_file(typed_path(command)):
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
    if _is_file(file := typed_path(program)):
        python = [sys.executable] if program.lower().endswith(".py") else []
        return [*python, str(file.absolute()), *arguments]
    # A notebook's PATH may lack the folder in which pip put pbrain-gomoku-lesson.
    found = shutil.which(program) or shutil.which(
        program, path=Path(sys.executable).parent
    )
    if found is None:
        raise EngineError(
            _("There is no engine program called {name}.").format(name=program)
        )
    return [found, *arguments]


def _is_file(path: Path) -> bool:
    with suppress(OSError):  # a long command is no file name
        return path.is_file()
    return False
