"""Find each learner's `my_player`, and the files of theirs that it may use."""

import ast
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import Download, File, Learner
from gomoku_lesson.classroom.spreadsheets import one_line
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import KEPT_GAMES, PLAYER, PROGRAM
from gomoku_lesson.program.manifest import MANIFEST
from gomoku_lesson.source.cells import defines, statements_in
from gomoku_lesson.source.notebooks import Cell, read_notebook, read_script
from gomoku_lesson.source.statements import Statement, needed_for

Helpers = dict[PurePosixPath, File]  # by the path from the program to each
MOST_PROGRAMS = 3  # that are tried for one learner
MOST_CHARACTERS = 2_000_000  # of code in one
MOST_HELPER_MEGABYTES = 100
# A change to one of these makes a new version. So does one to a kind that is named.
DATA = {".py", ".json", ".txt", ".csv", ".toml", ".npy", ".npz", ".pkl", ".pickle"}


@dataclass(frozen=True)
class Program:
    """A file or notebook that defines `my_player`."""

    file: File
    cells: list[Cell]
    helpers: Helpers = field(default_factory=dict)

    def files(self) -> dict[str, bytes]:
        """Its working folder. If a file is left out, the line that wants it fails."""
        files, room = {}, MOST_HELPER_MEGABYTES * 2**20
        for name in sorted(self.helpers, key=lambda name: name.suffix not in DATA):
            with suppress(OSError, ClassroomError):
                helper = self.helpers[name]
                if helper.path and (size := helper.path.stat().st_size) <= room:
                    files[str(name)] = helper.read()
                    room -= size
        return files

    def version(self) -> str:
        """A digest of the code and its data. A write-up or a photo is left out."""
        sources, files = [cell.source for cell in self.cells], self.files()
        modules = [data for name, data in files.items() if name.endswith(".py")]
        code = b"".join([*map(str.encode, sources), *modules])
        digest = hashlib.sha256(ascii(sources).encode())
        for name in sorted(map(PurePosixPath, files)):
            if (
                name.suffix.lower() in DATA
                or (name.suffix or name.name).encode() in code
            ):
                digest.update(ascii(str(name)).encode() + files[str(name)])
        return digest.hexdigest()[:16]

    def definitions(self) -> set[str]:
        """The functions behind its player, apart from how their names are spelt."""
        statements = [s for cell in self.cells for s in statements_in(cell.source)]
        nodes = (
            each.tree
            for each in needed_for([PLAYER], statements)
            if each.is_definition or PLAYER in each.binds
        )
        return {re.sub(r"\b(my|gl)\.|(?i:_for_\w+)", "", ast.unparse(n)) for n in nodes}


@dataclass
class Entry:
    """A learner's programs, the likeliest first. With none, `trouble` says why."""

    name: str
    ids: dict[str, str]
    programs: list[Program] = field(default_factory=list)
    trouble: str = ""
    notes: list[str] = field(default_factory=list)


def entries_in(download: Download) -> tuple[list[Entry], list[str]]:
    """An entry for each learner, and remarks on the files that nobody uses."""
    entries = {learner: _entry_of(learner) for learner in download.learners}
    owned = {file for each in entries if entries[each].programs for file in each.files}
    spare = [file for file in download.files if file not in owned and _is_helper(file)]
    used: set[File] = set()
    for entry in entries.values():
        for program in entry.programs:
            for name, file in _shared_helpers(program, spare).items():
                if program.helpers.setdefault(name, file) is file:
                    note = _("It was given {file}, which seems to be nobody else's.")
                    entry.notes.append(note.format(file=file.place))
            used |= {*program.helpers.values()}
    # In a flat folder, brain.py looks like the work of somebody called Brain.
    people = [
        entry
        for learner, entry in entries.items()
        if entry.programs or not learner.files or not used >= {*learner.files}
    ]
    return people, replace(download, learners=[]).remarks({f.place for f in used})


def _entry_of(learner: Learner) -> Entry:
    entry = Entry(one_line(learner.name), learner.ids, notes=list(learner.doubts))
    lines, programs = [_("No file defines {name}.").format(name=PLAYER)], []
    for file in sorted(learner.files, key=_preference)[::-1]:
        try:
            cells = _code_of(file)
        except GomokuError as error:
            lines.append(f"{file.place}: {error}")
            continue
        sources = [cell.source for cell in cells if defines(cell.source, PLAYER)]
        if any(_is_attempt(each) for text in sources for each in statements_in(text)):
            programs.append(Program(file, cells, _helpers(file, learner)))
        elif sources:
            lines[0] = _("Not attempted.")
    if not programs:
        nothing = _("Nothing was handed in.")
        entry.trouble = "\n".join(lines[:4]) if learner.files else nothing
    # The lesson's notebook beside its my_gomoku.py is the same player, and no news.
    rivals = [
        str(each.file.place)
        for each in programs
        if each.file.kind == programs[0].file.kind
    ]
    if len(rivals) > 1:
        note = _("Several files define {name}. In the order of trying: {files}.")
        entry.notes.append(note.format(name=PLAYER, files=", ".join(rivals[:5])))
    entry.programs = programs[:MOST_PROGRAMS]
    return entry


def _preference(file: File) -> tuple[int, ...]:
    """A sort key that is greatest for the file that is likeliest to be the entry."""
    is_asked_for = file.kind == "python", not file.is_backup, file.name == PROGRAM
    return *is_asked_for, -len(file.place.parts)


def _is_attempt(statement: Statement) -> bool:
    """Does it define the player as more than the lesson's docstring and `...`?"""
    if isinstance(node := statement.node, ast.FunctionDef) and all(
        isinstance(each, ast.Pass)
        or (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
        for each in node.body
    ):
        return False
    return defines(statement.text, PLAYER)


def _code_of(file: File) -> list[Cell]:
    if file.problem and not file.routine:
        raise ClassroomError(file.problem)
    if file.problem or file.kind == "other":
        return []
    read = read_notebook if file.kind == "notebook" else read_script
    cells = read(file.read()).code
    if sum(len(cell.source) for cell in cells) > MOST_CHARACTERS:
        message = _("It has more than {count:,} characters of code.")
        raise ClassroomError(message.format(count=MOST_CHARACTERS))
    return cells


def _helpers(program: File, learner: Learner) -> Helpers:
    """The learner's code and data, beside the program or below it."""
    folder = program.place.parent
    return {
        file.place.parent.relative_to(folder) / file.name: file
        for file in sorted(learner.files, key=_preference)
        if file.place.is_relative_to(folder) and _is_helper(file)
    }


def _shared_helpers(program: Program, spare: list[File]) -> Helpers:
    """The spare files beside it that it names, unless two have the same name."""
    beside = [file for file in spare if file.place.parent == program.file.place.parent]
    names = [file.name for file in beside]
    code = "\n".join(cell.source for cell in program.cells)
    return {
        PurePosixPath(file.name): file
        for file in beside
        if names.count(file.name) == 1 and _is_named_in(code, file.place.name)
    }


def _is_named_in(code: str, name: str) -> bool:
    module = re.escape(name.removesuffix(".py"))
    wanted = rf"(import|from) [\w, ]*\b{module}\b|{re.escape(name)}['\"]"
    return bool(re.search(wanted, code))


def _is_helper(file: File) -> bool:
    is_clutter = file.routine or file.is_backup or KEPT_GAMES in file.place.parts
    return file.kind != "notebook" and file.name != MANIFEST and not is_clutter
