"""Change my_gomoku.py one piece at a time, and leave every other line where it is.

A statement is deleted only when a new piece takes its place, and only if the course
wrote exactly that text. Any other that has to go is turned into comments.
"""

import ast
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256

from gomoku_lesson.language import _
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program import layout
from gomoku_lesson.program.adapting import is_adapter_line, list_adapter_lines
from gomoku_lesson.program.authorship import authorship
from gomoku_lesson.program.layout import COLORS_LINE, is_main, optional_import, template
from gomoku_lesson.program.lifting.pieces import PACKAGE, Piece, without_name_clashes
from gomoku_lesson.program.lifting.renaming import renamed
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.source.statements import (
    HEADING,
    Statement,
    bound_in,
    joined,
    needed_for,
    read_in,
)

Test = Callable[[Statement], object]
_PLACE = Statement("# The new piece goes here, and this marker is then removed.")


class Draft:
    """The file's statements, and fingerprints of those that the course wrote."""

    def __init__(self, statements: Iterable[Statement], written: Iterable[str]) -> None:
        self.statements = list(statements)
        self.written = set(written)
        self.set_aside: list[str] = []  # the names of edits that are now comments

    @property
    def text(self) -> str:
        return joined(self.statements)

    @property
    def exercises(self) -> set[str]:
        """Those that the file defines."""
        definitions = (each for each in self.statements if not is_adapter_line(each))
        return bound_in(definitions) & set(EXERCISES)

    def piece(self, name: str) -> Piece:
        """An exercise's statements, without the other exercises that it calls."""
        others = set(EXERCISES) - {name}
        own = (each for each in self.statements if not each.binds & others)
        return Piece(name, tuple(needed_for([name], own)))

    def is_edited(self, original: Piece) -> bool:
        """Has this piece any code that the course did not write?"""
        codes = {each.code for each in original.statements}
        return not all(
            each.code in codes or self._is_written(each) or _is_an_import(each)
            for each in self.piece(original.name).statements
        )

    def is_stand_in(self, name: str, has_passed: bool) -> bool:
        """Is this function the course's? With no heading, `has_passed` decides."""
        headings = dict(map(layout.read_heading, self.statements))
        if name in headings:
            return headings[name] and not self.is_edited(stand_in(name))
        codes = {each.code for each in self.statements}
        return not has_passed and stand_in(name).statements[-1].code in codes

    def put(self, piece: Piece) -> None:
        """Add a piece, in place of any older version of it."""
        name = piece.name
        if not self.statements:
            self._insert(0, [*layout.opening(), COLORS_LINE])
        if name in self.exercises:
            self.written |= set(map(fingerprint, stand_in(name).statements))
        old = self._replaced_by(piece)
        staying = [each for each in self.statements if each not in old]
        reserved = {*EXERCISES, *_template_names()}
        piece = without_name_clashes(piece, staying, reserved, optional_import)
        new = self._loadable_without_package(piece, staying)
        # The same code with comments that they have added in the file stays as it is.
        commented = {s.code: s for s in old if not self._is_written(s)}
        reused = [commented[each.code] for each in new if each.code in commented]
        new = [commented.get(each.code, each) for each in new]

        self._mark_place(piece)
        self._remove([each for each in old if each not in reused])
        self._add_code(new, reused)
        self.statements.remove(_PLACE)

    def complete(self, wants_game: bool = False) -> None:
        """Add the ending, and the stand-ins and adapters that the file now needs."""
        names = {name.removeprefix("course_") for name in bound_in(self.statements)}
        game = (each for each in template("game") if not each.is_import)
        had_game = any(fingerprint(each) in self.written for each in game)
        has_ending = any(map(is_main, self.statements))
        is_late = any(EXERCISES[n].lesson >= layout.GAME_LESSON for n in self.exercises)
        if "play_game" in names and names & {"TextWindow", "computer_move"}:
            # The game of an earlier version has computer_move, and no window yet.
            if wants_game or fingerprint(template("window")[-1]) not in self.written:
                self._add_window()
        elif had_game and has_ending and "show_first_steps" not in names:
            pass  # they have put an ending of their own in its place
        elif wants_game or had_game or is_late:
            self._add_game()
        elif not has_ending and "show_first_steps" not in names:
            title = layout.heading(_("What happens when this file is run"))
            steps = [layout.listing([]), *template("first_steps")[1:]]
            self._insert(len(self.statements), [title, *steps])
        while missing := self.missing():
            self.put(stand_in(min(missing)))
        self._add_list_adapters()
        self._update_listing()
        self._update_line_counts()

    def missing(self) -> set[str]:
        """The exercises that the file calls, but does not define."""
        callers = (s for s in self.statements if "show_first_steps" not in s.binds)
        return (read_in(callers) & set(EXERCISES)) - self.exercises

    def _is_written(self, statement: Statement) -> bool:
        return (
            fingerprint(statement) in self.written
            or statement
            in (COLORS_LINE, *template("adapters"), *template("first_steps"))
            or bool(layout.LISTING.fullmatch(statement.text))
            or bool(layout.LINE_COUNTS.fullmatch(statement.text))
        )

    def _replaced_by(self, piece: Piece) -> list[Statement]:
        """The old version, and those of its helpers that nothing else uses."""
        names = bound_in(each for each in piece.statements if not each.is_import)
        old = [
            each
            for each in self.piece(piece.name).statements
            if each != COLORS_LINE
            and (self._is_written(each) or (each.binds | each.changes) & names)
        ]
        used = read_in(each for each in self.statements if each not in old)
        shared = needed_for(used, (s for s in old if piece.name not in s.binds))
        return [each for each in old if each not in shared]

    def _loadable_without_package(
        self, piece: Piece, others: list[Statement]
    ) -> list[Statement]:
        def needs_package(statement: Statement) -> bool:
            reached = needed_for(statement.reads_at_once, [*others, *piece.statements])
            return any(PACKAGE in each.modules for each in reached)

        new = [
            layout.only_with_package(s) if needs_package(s) else optional_import(s)
            for s in piece.statements
        ]
        if any(map(needs_package, piece.statements)):
            new.insert(0, Statement("import sys"))
        return new

    def _mark_place(self, piece: Piece) -> None:
        """Write the piece's heading, and mark where its code should go."""
        name, title = piece.name, layout.heading_of(piece)
        if not COLORS_LINE.binds <= bound_in(self.statements):
            self._insert(self._after_imports(), [COLORS_LINE])
        at = self._index(lambda each: name in each.binds and not is_adapter_line(each))
        above = self._index(lambda each: layout.read_heading(each)[0] == name)
        has_heading = above < len(self.statements)
        if name not in self.exercises:
            order = list(exercise_cells())
            at = above + 1 if has_heading else self._after(order[: order.index(name)])
        self.statements.insert(at, _PLACE)
        if has_heading:
            above += at <= above
            self.statements[above] = replace(title, gap=self.statements[above].gap)
        else:
            self._insert(at, [title])

    def _add_code(self, new: list[Statement], reused: list[Statement]) -> None:
        """Insert a piece's code. A shared helper stays with its first user."""
        imports = list(filter(_is_an_import, new))
        lines = [each for each in new if is_adapter_line(each)]
        at = self.statements.index(_PLACE)
        above = {each.code for each in self.statements[:at] if each not in reused}
        body = [s for s in new if s not in (*imports, *lines) and s.code not in above]
        moved = {*body, *lines}
        self.statements = [each for each in self.statements if each not in moved]
        self._insert(self.statements.index(_PLACE), body)
        self._add_imports(imports)
        self._add_adapter_lines(lines)
        self.written -= set(map(fingerprint, reused))

    def _add_imports(self, imports: list[Statement]) -> None:
        for each in imports:
            at = self._after_imports()
            if each.code not in {above.code for above in self.statements[:at]}:
                self._insert(at, [each])

    def _add_adapter_lines(self, lines: list[Statement]) -> None:
        title = layout.heading(_("Adapters, written by the course"))
        names = bound_in(template("adapters"))
        if not names & bound_in(self.statements):
            self.statements = [each for each in self.statements if each != title]
        if lines:
            adapters = needed_for(read_in(lines), template("adapters"))
            at = self._after([*EXERCISES, *names], with_adapters=True)
            titles = [] if names & bound_in(self.statements) else [title]
            self._insert(at, [*titles, *self._not_yet_there(adapters, lines)])

    def _add_list_adapters(self) -> None:
        """Add an adapter to each function that may be called with arrays."""
        pieces = {name: self.piece(name) for name in sorted(self.exercises)}
        called = {
            name
            for piece in pieces.values()
            for name in piece.uses
            if _may_pass_arrays(piece, name)
        }
        for name in sorted(called & pieces.keys()):
            if not {"taking", "course_taking"} & read_in(pieces[name].statements):
                self._add_adapter_lines(list_adapter_lines(EXERCISES[name]))

    def _add_game(self) -> None:
        title = layout.heading(_("What happens when this file is run"))
        self.written.add(fingerprint(title))
        names = bound_in(template("first_steps"))
        self._remove(
            [
                each
                for each in self.statements
                if is_main(each)
                or (self._is_written(each) and (each == title or each.binds & names))
            ]
        )
        game = template("game")
        self._add_imports([each for each in game if each.is_import])
        code = self._not_yet_there([each for each in game if not each.is_import], [])
        title = layout.heading(_("The game, written by the course"))
        self._insert(len(self.statements), [title, *code])
        self._add_window()

    def _add_window(self) -> None:
        """Above the line that starts the game in text, which is the fallback."""

        def starts(name: str) -> Test:
            return lambda s: is_main(s) and s.reads & {name, f"course_{name}"}

        if any(map(starts("play_in_window"), self.statements)):
            return
        if not any(map(starts("play_game"), self.statements)):
            return  # they have put an ending of their own in its place
        window = template("window")
        if "course_BOARD_SIZE" in bound_in(self.statements):
            window = [renamed(s, {"BOARD_SIZE": "course_BOARD_SIZE"}) for s in window]
        self._add_imports([each for each in window if each.is_import])
        code = self._not_yet_there([each for each in window if not each.is_import], [])
        title = layout.heading(_("The window, written by the course"))
        self._insert(self._index(starts("play_game")), [title, *code])

    def _update_line_counts(self) -> None:
        for at, each in enumerate(self.statements):
            if layout.LINE_COUNTS.search(each.text):
                count = authorship(self.statements)
                yours = sum(count.yours.values())
                line = f"YOUR_LINES, ALL_LINES = {yours}, {count.total}"
                self.statements[at] = replace(
                    each, text=layout.LINE_COUNTS.sub(line, each.text)
                )

    def _not_yet_there(
        self, ours: list[Statement], lines: list[Statement]
    ) -> list[Statement]:
        """A template's statements and then the lines, clear of the learner's names."""
        theirs = bound_in(s for s in self.statements if not self._is_written(s))
        free = {name: f"course_{name}" for name in theirs & bound_in(ours)}
        there = bound_in(self.statements)
        wanted = [renamed(each, free) for each in ours]
        wanted = [each for each in wanted if not each.binds & there]
        return wanted + [renamed(each, free) for each in lines]

    def _update_listing(self) -> None:
        for at, each in enumerate(self.statements):
            if layout.LISTING.fullmatch(each.text):
                names = (name for name in exercise_cells() if name in self.exercises)
                own = [name for name in names if not self.is_stand_in(name, False)]
                self.statements[at] = replace(layout.listing(own), gap=each.gap)

    def _index(self, test: Test, start: int = 0) -> int:
        """Of the first statement that passes the test, or else the end."""
        found = (
            at for at, each in enumerate(self.statements) if at >= start and test(each)
        )
        return next(found, len(self.statements))

    def _after_imports(self) -> int:
        def is_opening(each: Statement) -> bool:
            is_comment = each.node is None and not each.text.startswith(HEADING)
            return (
                is_comment or _is_an_import(each) or bool(ast.get_docstring(each.tree))
            )

        return self._index(lambda each: not is_opening(each))

    def _after(self, names: list[str], with_adapters: bool = False) -> int:
        """Below these names and whatever the learner put under them."""
        wanted, others = {*names, *COLORS_LINE.binds}, {*EXERCISES, *_template_names()}
        last = max(
            at
            for at, each in enumerate(self.statements)
            if each.binds & wanted and (with_adapters or not is_adapter_line(each))
        )
        return self._index(
            lambda s: s.text.startswith(HEADING) or s.binds & others or is_main(s),
            last + 1,
        )

    def _insert(self, at: int, new: list[Statement]) -> None:
        self.written |= set(map(fingerprint, new))
        self.statements[at:at] = new
        for n in range(max(at, 1), min(at + len(new) + 1, len(self.statements))):
            gap = layout.gap_between(*self.statements[n - 1 : n + 1])
            self.statements[n] = replace(self.statements[n], gap=gap)

    def _remove(self, old: list[Statement]) -> None:
        kept = []
        for each in self.statements:
            if each not in old:
                kept.append(each)
            elif not self._is_written(each):
                self.set_aside += sorted(each.binds | each.changes) or ["__main__"]
                kept.append(_as_comment(each))
        self.statements = kept


def fingerprint(statement: Statement) -> str:
    # Many editors strip the ends of lines on saving, which is no edit.
    text = "\n".join(line.rstrip() for line in statement.text.split("\n"))
    return sha256(text.encode()).hexdigest()[:16]


def _template_names() -> set[str]:
    ours = map(template, ("adapters", "game", "window", "first_steps"))
    return bound_in(each for part in ours for each in part if not each.is_import)


def _may_pass_arrays(caller: Piece, name: str) -> bool:
    if caller.imports("numpy") or "wins" in EXERCISES[name].parameters:
        return caller.imports("numpy")  # a wins array is too big to convert on a guess
    has_board = re.search(r"\.board\b(?!\.tolist)", joined(caller.statements))
    return bool(has_board) or caller.imports(PACKAGE)


def _is_an_import(statement: Statement) -> bool:
    match statement.node:
        case ast.Try(body=[ast.Import() | ast.ImportFrom()]):
            return True
    return statement.is_import


def _as_comment(statement: Statement) -> Statement:
    note = _("Your edited version, from before a newer one took its place:")
    lines = [note, *statement.text.split("\n")]
    return Statement("\n".join(f"# {line}".rstrip() for line in lines), gap=2)
