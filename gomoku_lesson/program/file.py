"""my_gomoku.py on disk: read it, bring it up to date, and run it."""

import codecs
import linecache
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from gomoku_lesson.language import _, shortened
from gomoku_lesson.learner_folder import PROGRAM, memory
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program import merging
from gomoku_lesson.program.layout import (
    FORMAT,
    FORMAT_LINE,
    GAME_LESSON,
    lay_out,
)
from gomoku_lesson.program.lifting.pieces import Piece
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.running import Limits, Problem, call
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    compiled,
    joined,
    needed_for,
    split,
)
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.text import decode

_LIMITS = Limits(seconds=9, processor_seconds=3, megabytes=300, turns=300_000)
_TRIES = 3  # an editor or another kernel may save the file while it is being merged


class Broken(Exception):
    """The text says what stops the file from running, and where."""


@dataclass
class Program:
    """The learner's program, as it has just been run."""

    statements: list[Statement] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    plan: list[Statement] = field(default_factory=list)  # the same without their edits
    passed: Collection[str] = ()
    set_aside: list[str] = field(default_factory=list)
    is_saved: bool = False
    trouble: str = ""  # why the file itself could not be used

    def has(self, name: str) -> bool:
        return callable(self.values.get(name))

    def is_edited(self, name: str) -> bool:
        return bool(_code_of(name, self.statements) - {s.code for s in self.plan})

    def is_stand_in(self, name: str) -> bool:
        if name in self.passed:
            return False
        # The plan's stand-in may have had a helper renamed.
        courses = {each.code for each in (*self.plan, *stand_in(name).statements)}
        return _code_of(name, self.statements) <= courses

    def calls(self, name: str) -> set[str]:
        """The exercises that run when this one does."""
        return bound_in(needed_for([name], self.statements)) & set(EXERCISES)

    def prints(self, name: str) -> bool:
        """Is there a print in this function, or in a helper that is no exercise?"""
        others = set(EXERCISES) - {name}
        own = [each for each in self.statements if not each.binds & others]
        return any("print" in each.reads for each in needed_for([name], own))


def kept_pieces() -> dict[str, Piece]:
    """Each function as it last passed. The file is made from these."""
    pieces = {}
    for name in EXERCISES:
        with suppress(TypeError, SyntaxError, ValueError):  # none yet, or damaged
            statements = tuple(map(Statement, memory().get("pieces", name)))
            if name in bound_in(statements):
                pieces[name] = Piece(name, statements)
    return pieces


def store_piece(piece: Piece) -> None:
    memory().set("pieces", piece.name, [each.text for each in piece.statements])


def ask_for_game() -> None:
    memory().set("program", "has_game", True)


def refresh(folder: Path) -> Program:
    """Add to the file whatever has passed. A broken file is left as it is."""
    kept = kept_pieces()
    try:
        for _try in range(_TRIES):
            if program := _refreshed(folder / PROGRAM, kept):
                return program
        raise Broken(_("Another program keeps changing it."))
    except Broken as error:
        trouble = _(
            "my_gomoku.py cannot be used as it is. {reason} The file is left alone, "
            "and the lessons use your functions as they passed. Mend it, or give it "
            "another name and a fresh one is written."
        ).format(reason=error)
    plan = lay_out(kept.values(), has_game=False)
    with suppress(Broken):  # such as by a helper file of theirs that has gone
        return Program(plan, run(joined(plan)), plan, kept, trouble=trouble)
    return Program(trouble=trouble)


def run(source: str, path: Path | None = None) -> dict[str, Any]:
    """The names that the source makes. With no path, it is not what is on the disk."""
    name = str(path or f"<{PROGRAM}>")
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    values, problem = _run_once(source, name)
    if problem:
        what = problem.text or _("it does not get past this line")
        if problem.kind == "input":
            what = _('put input() in a function, or under if __name__ == "__main__"')
        raise Broken(_at_line(problem.line_number, problem.line, what))
    return values


@lru_cache(maxsize=4)  # so an endless loop is waited for once, not in every cell
def _run_once(source: str, name: str) -> tuple[dict[str, Any], Problem | None]:
    values: dict[str, Any] = {"__name__": Path(PROGRAM).stem, "__file__": name}
    code = compiled(source, name)
    return values, call(lambda: exec(code, values), _LIMITS, keep_printed=True).problem


def _refreshed(path: Path, pieces: dict[str, Piece]) -> Program | None:
    kept = pieces.values()
    data = _read(path)
    source = _text(data)
    current = _statements(source)
    has_game = (
        bool(memory().get("program", "has_game"))
        or any(EXERCISES[piece.name].lesson >= GAME_LESSON for piece in kept)
        or {"play_game", "best_point"} <= bound_in(current)
    )
    if not kept and not has_game:  # nothing to add, though they may have written one
        return Program(current, run(source, path), is_saved=True)

    written = _written()
    plan = lay_out(kept, has_game)
    if theirs := merging.added_names(current, plan, written) - set(EXERCISES):
        plan = lay_out(kept, has_game, theirs)
    passed = _passed_statements(plan, kept)
    merged = merging.merge(plan, current, written, passed)
    is_current = set(merged.statements) == set(current)
    text = source if is_current else joined(merged.statements)
    try:
        values = run(text, path)
    except Broken:
        run(source, path)  # if it fails too, its line numbers are those that they see
        raise
    if _read(path) != data:
        return None
    is_saved = is_current or memory().write(path, _saved_like(data, text))
    if is_saved:
        memory().set("program", "written", written | merging.record_of(plan))
    return Program(merged.statements, values, plan, pieces, merged.set_aside, is_saved)


def _passed_statements(
    plan: list[Statement], kept: Collection[Piece]
) -> set[Statement]:
    names = {piece.name for piece in kept}
    others = set(EXERCISES) - names
    return set(needed_for(names, (each for each in plan if not each.binds & others)))


def _written() -> merging.Written:
    match memory().get("program", "written"):
        case dict(written) if all(isinstance(each, list) for each in written.values()):
            return written
    return {}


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


def _code_of(name: str, statements: list[Statement]) -> set[str]:
    """The code of an exercise and its helpers, without the exercises that it calls."""
    others = set(EXERCISES) - {name}
    own = (each for each in statements if not each.binds & others)
    return {each.code for each in needed_for([name], own)}
