"""my_gomoku.py on disk: read it, run it, and save a new version of it."""

import codecs
from collections.abc import Iterable
from contextlib import chdir, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gomoku_lesson.language import _, shortened
from gomoku_lesson.learner_folder import PROGRAM, memory
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.program.draft import Draft
from gomoku_lesson.program.layout import FORMAT, FORMAT_LINE, read_heading
from gomoku_lesson.program.lifting.pieces import Piece
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.running import Limits, call
from gomoku_lesson.saving import write_over
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    cache_lines,
    compiled,
    read_in,
    split,
)
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.text import decode

_LIMITS = Limits(seconds=9, processor_seconds=3, megabytes=300, turns=300_000)


class Broken(Exception):
    """The text says what stops the file from running, and where."""


class NotSaved(Exception):
    """The text says why the file could not be replaced."""


@dataclass
class Program:
    """The learner's program, as it has just been run."""

    draft: Draft = field(default_factory=lambda: Draft([], []))
    values: dict[str, Any] = field(default_factory=dict)
    is_saved: bool = False
    trouble: str = ""  # why the file itself could not be used

    def has(self, name: str) -> bool:
        return callable(self.values.get(name))

    def has_passed(self, name: str) -> bool:
        """Does the file itself say so? Only a pass writes "your" in a heading."""
        return self.has(name) and (name, False) in map(
            read_heading, self.draft.statements
        )

    def is_edited(self, name: str) -> bool:
        return self.draft.is_edited(backup(name) or stand_in(name))

    def is_outdated(self, name: str) -> bool:
        """Is an earlier pass in the file, as after an editor has saved an old copy?"""
        codes = {each.code for each in self.draft.statements}
        last = backup(name)
        if not last or all(each.code in codes for each in last.statements):
            return False
        new = Draft(self.draft.statements, self.draft.written)
        new.put(last)
        is_different = any(
            each.code not in codes for each in new.statements if each.node
        )
        return is_different and not self.is_edited(name)

    def is_stand_in(self, name: str) -> bool:
        return self.draft.is_stand_in(name, bool(memory().get("passed", name)))

    def reads(self, name: str) -> set[str]:
        """The names that an exercise and its helpers use."""
        return read_in(self.draft.piece(name).statements)


def backup(name: str) -> Piece | None:
    """The exercise's piece as it last passed, unless there is none that can be read."""
    with suppress(TypeError, SyntaxError, ValueError, RecursionError):
        statements = tuple(map(Statement, memory().get("pieces", name)))
        if all(len(split(each.text)) == 1 for each in statements):
            return Piece(name, statements) if name in bound_in(statements) else None
    return None


def store_backup(piece: Piece) -> None:
    memory().set("pieces", piece.name, [each.text for each in piece.statements])


def read_program(folder: Path, wants_game: bool = False) -> Program:
    """Run the file, after putting back any function that has gone from it."""
    try:
        data, draft = open_draft(folder)
        program = _with_gaps_filled(draft, folder, wants_game)
    except Broken as error:
        trouble = _(
            "my_gomoku.py cannot be used as it is. {reason} The file is left alone, "
            "and the lessons use your functions as they passed. Fix it, or give it "
            "another name and a fresh one is written."
        ).format(reason=error)
        program = _with_gaps_filled(Draft([], []), folder, name=f"<{PROGRAM}>")
        return Program(program.draft, program.values, trouble=trouble)
    with suppress(NotSaved):  # the gaps are filled in memory, until the next reading
        if program.draft is not draft:
            save(folder, data, program.draft)
        program.is_saved = True
    return program


def open_draft(folder: Path) -> tuple[bytes, Draft]:
    """The file as it is on the disk, and as statements. Raises Broken."""
    data = _read(folder / PROGRAM)
    written = memory().get("program", "written")
    fingerprints = map(str, written) if isinstance(written, list | dict) else ()
    return data, Draft(_statements(_text(data)), fingerprints)


def save(folder: Path, old: bytes, draft: Draft) -> None:
    """Replace the file, provided that it still holds `old`."""
    try:
        if _read(folder / PROGRAM) != old:
            raise NotSaved(_("Another program has just changed my_gomoku.py."))
        if (new := _saved_like(old, draft.text)) != old:
            write_over(folder / PROGRAM, new)
    except (OSError, Broken) as error:
        reason = system_reason(error) if isinstance(error, OSError) else str(error)
        message = _("my_gomoku.py cannot be written just now: {reason}.")
        raise NotSaved(message.format(reason=reason.rstrip("."))) from None
    memory().set("program", "written", sorted(draft.written))


def run(source: str, folder: Path, name: str = "") -> dict[str, Any]:
    """The names that the source makes, when it is run beside the learner's files."""
    name = name or str(folder / PROGRAM)
    cache_lines(source, name)
    values = {"__name__": Path(PROGRAM).stem, "__file__": str(folder / PROGRAM)}
    code = compiled(source, name)
    with nullcontext() if folder == Path.cwd() else chdir(folder):
        problem = call(lambda: exec(code, values), _LIMITS, keep_printed=True).problem
    if problem:
        what = problem.text or _("it does not get past this line")
        if problem.kind == "input":
            what = _('put input() in a function, or under if __name__ == "__main__"')
        raise Broken(_at_line(problem.line_number, problem.line, what))
    return values


def _with_gaps_filled(
    draft: Draft, folder: Path, wants_game: bool = False, name: str = ""
) -> Program:
    """The draft itself if it lacks nothing. A backup that does not run is left out."""

    def filled(start: Draft, pieces: Iterable[Piece]) -> Program:
        new = Draft(start.statements, start.written)
        for piece in pieces:
            new.put(piece)
        new.complete(wants_game)
        return Program(new, run(new.text, folder, name))

    there = draft.exercises
    gaps = (n for n in exercise_cells() if n not in there or draft.is_stand_in(n, True))
    pieces = list(filter(None, map(backup, gaps)))
    if pieces or wants_game or draft.missing():
        with suppress(Broken):
            return filled(draft, pieces)
    program = Program(draft, run(draft.text, folder, name))
    for piece in pieces:
        with suppress(Broken):
            program = filled(program.draft, [piece])
    return program


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise Broken(f"{system_reason(error)}.") from None


def _text(data: bytes) -> str:
    text = decode(data) or ""
    if text.encode() != data.removeprefix(codecs.BOM_UTF8) or "\0" in text:
        lines = data.split(b"\n")
        bad = (
            n
            for n, line in enumerate(lines, 1)
            if (decode(line) or "").encode() != line
        )
        reason = _("Python cannot read its line {number}: save the file as UTF-8.")
        raise Broken(reason.format(number=next(bad, 1)))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (found := FORMAT_LINE.search(text)) and int(found[1]) > FORMAT:
        raise Broken(_("A newer version of the course wrote it."))
    return text


def _statements(source: str) -> list[Statement]:
    try:
        return list(split(source))
    except SyntaxError as error:
        line = source.split("\n")[(error.lineno or 1) - 1 :][:1]
        what = f"{type(error).__name__}: {error.msg}"
        raise Broken(_at_line(error.lineno, "".join(line), what)) from None


def _saved_like(old: bytes, text: str) -> bytes:
    """With the line ends and the byte order mark that their editor chose."""
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    return mark + text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode()


def _at_line(number: int | None, line: str, what: str) -> str:
    return _("At line {number}, `{line}`: {what}.").format(
        number=number, line=shortened(line.strip(), 80), what=what.rstrip(".。")
    )
