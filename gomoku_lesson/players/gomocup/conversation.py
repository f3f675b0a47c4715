"""Questions to a running engine, kept in step with its answers."""

import time
from collections.abc import Sequence
from contextlib import suppress

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import Shape
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.command import EngineError
from gomoku_lesson.running.background import has_threads

REPEAT_SECONDS = 0.05


class Conversation:
    def __init__(self, command: Sequence[str], name: str) -> None:
        if not has_threads():  # not an EngineError: the engine is not to blame
            raise GomokuError(_("This Python cannot start an outside engine."))
        # Imported late, as it needs psutil, and other players do not.
        from gomoku_lesson.players.gomocup.process import EngineProcess

        self.process = EngineProcess(command, name)
        self._name = name
        self._about: str | None = None  # how it describes itself, if it does

    def start(self, size: Shape, seconds: float) -> None:
        rows, cols = size
        start = f"START {rows}" if rows == cols else f"RECTSTART {cols},{rows}"
        self.process.send("ABOUT", start)
        deadline = time.monotonic() + seconds
        heard = ""  # a greeting perhaps, then the answer to ABOUT if it gives one
        try:
            while (line := self.process.read_line(deadline)).upper() != "OK":
                if _is_refusal(line) and (heard or not _is_unknown(line)):
                    raise self._refusal(line)
                heard = line
                if "name=" in line:
                    self._about = line
        except TimeoutError:
            message = _("The engine {name} did not start within {seconds:g} seconds.")
            text = message.format(name=self._name, seconds=seconds)
            if heard:
                text += " " + _("It said {line!r}.").format(line=heard[:80])
            raise EngineError(text) from None
        self.process.find_descendants()

    def ask(self, lines: Sequence[str], seconds: float, optional: bool = False) -> str:
        """The engine's answer. Only an optional command may be refused."""
        self.process.send(*lines)
        deadline = time.monotonic() + seconds
        try:
            while (line := self.process.read_line(deadline)) == self._about:
                continue  # a spare answer from check_no_stray_line
        except TimeoutError:
            raise self._timeout(seconds) from None
        if _is_refusal(line) and not optional:
            raise self._refusal(line)
        return line

    def check_no_stray_line(self, seconds: float) -> None:
        """Make sure that no line is left over from an earlier question.

        An engine answers in order, so such a line comes ahead of its answer to ABOUT.
        """
        if self._about is None and not self.process.has_output():
            return
        deadline = time.monotonic() + seconds
        line = None
        while line is None:
            if time.monotonic() > deadline:
                raise self._timeout(seconds)
            self.process.send("ABOUT")  # repeated, as Rapfi ignores input as it moves
            with suppress(TimeoutError):
                line = self.process.read_line(time.monotonic() + REPEAT_SECONDS)
        if line != self._about:
            message = _("The engine {name} said {line!r} when it had not been asked.")
            raise EngineError(message.format(name=self._name, line=line[:80]))

    def _timeout(self, seconds: float) -> EngineError:
        message = _("The engine {name} did not answer within {seconds:g} seconds.")
        return EngineError(message.format(name=self._name, seconds=seconds))

    def _refusal(self, line: str) -> EngineError:
        message = _("The engine {name} refused to play: {line}")
        return EngineError(message.format(name=self._name, line=line[:200]))


def _is_unknown(line: str) -> bool:
    return line.upper().startswith("UNKNOWN")


def _is_refusal(line: str) -> bool:
    return _is_unknown(line) or line.upper().startswith("ERROR")
