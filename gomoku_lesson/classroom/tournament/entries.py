"""Find each learner's `my_player`, and give it a folder with their files alone."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import Download, File, Learner
from gomoku_lesson.classroom.marking.cells import defines, read_contents
from gomoku_lesson.classroom.spreadsheets import one_line
from gomoku_lesson.classroom.tournament.script import FUNCTION
from gomoku_lesson.classroom.tournament.steps import Sources
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import HIDDEN, KEPT_GAMES, PROGRAM
from gomoku_lesson.text import decode

Helpers = dict[PurePosixPath, File]  # by the path from the entry to each
MOST_PROGRAMS = 3  # that are tried for one learner
MOST_CHARACTERS = 2_000_000  # of code in one
MOST_HELPER_MEGABYTES = 100
HELPERS = {".py", ".json", ".txt", ".csv", ".toml", ".npy", ".npz", ".pkl", ".pickle"}


@dataclass(frozen=True)
class Program:
    """A file or notebook that defines `my_player`."""

    place: str  # as the teacher sees it
    sources: Sources
    path: Path  # in a scratch folder, among copies of the learner's other files
    version: str  # changes with its code or those files, and not with a write-up


@dataclass
class Entry:
    """A learner's programs, the likeliest first. With none, `trouble` says why."""

    name: str
    ids: dict[str, str]
    programs: list[Program] = field(default_factory=list)
    trouble: str = ""
    notes: list[str] = field(default_factory=list)


def entries_in(download: Download, scratch: Path) -> tuple[list[Entry], list[str]]:
    """An entry for each learner, and remarks on the files that nobody uses."""
    players = {
        learner: sorted(filter(_has_player, learner.files), key=_preference)[::-1]
        for learner in download.learners
    }
    owned = {file for each in players if players[each] for file in each.files}
    spare = [file for file in download.files if file not in owned]
    entries, used = {}, set()
    for number, (learner, files) in enumerate(players.items()):
        entry = entries[learner] = _entry_of(learner, files)
        for order, file in enumerate(files[:MOST_PROGRAMS]):
            sources = _sources_of(file)
            own = _helpers_of(file, learner)
            shared = _shared_helpers_of(file, sources, spare)
            folder = scratch / f"{number}-{order}"
            entry.programs.append(_unpacked(file, sources, shared | own, folder))
            used |= {*(shared | own).values()}
            note = _("It was given {file}, which seems to be nobody else's.")
            entry.notes += [
                note.format(file=shared[n].place) for n in shared if n not in own
            ]
    # In a flat folder, brain.py looks like the work of somebody called Brain.
    people = [
        entry
        for learner, entry in entries.items()
        if entry.programs or not learner.files or not used >= {*learner.files}
    ]
    return people, replace(download, learners=[]).remarks({f.place for f in used})


def _entry_of(learner: Learner, players: list[File]) -> Entry:
    entry = Entry(one_line(learner.name), learner.ids, notes=list(learner.doubts))
    if not learner.files:
        entry.trouble = _("Nothing was handed in.")
    elif not players:
        lines = [_("No file defines {name}.").format(name=FUNCTION)]
        for file in learner.files:
            try:
                _sources_of(file)
            except ClassroomError as error:
                lines.append(f"{file.place}: {error}")
        entry.trouble = "\n".join(lines[:4])
    # The lesson's notebook beside its my_gomoku.py is the same player, and no news.
    rivals = [str(file.place) for file in players if file.kind == players[0].kind]
    if len(rivals) > 1:
        note = _("Several files define {name}. In the order of trying: {files}.")
        entry.notes.append(note.format(name=FUNCTION, files=", ".join(rivals[:5])))
    return entry


def _preference(file: File) -> tuple[int, ...]:
    """The greater the better. Among equals, a learner's latest attempt comes last."""
    is_asked_for = file.kind == "python", not file.is_backup, file.name == PROGRAM
    return *is_asked_for, -len(file.place.parts)


def _has_player(file: File) -> bool:
    with suppress(ClassroomError):
        return any(defines(source, FUNCTION) for source in _sources_of(file).values())
    return False


def _sources_of(file: File) -> Sources:
    if file.problem and not file.routine:
        raise ClassroomError(file.problem)
    if file.problem or file.kind == "other":
        return {}
    if file.kind == "notebook":
        cells = read_contents(file.read()).cells
        sources: Sources = {cell.number: cell.source for cell in cells}
    else:
        text = decode(file.read()) or ""
        sources = {None: text.replace("\r\n", "\n").replace("\r", "\n")}
    if sum(map(len, sources.values())) > MOST_CHARACTERS:
        message = _("It has more than {count:,} characters of code.")
        raise ClassroomError(message.format(count=MOST_CHARACTERS))
    return sources


def _unpacked(file: File, sources: Sources, helpers: Helpers, folder: Path) -> Program:
    (folder / HIDDEN).mkdir(parents=True)  # so that `my` reads this my_gomoku.py
    version = hashlib.sha256(ascii(list(sources.values())).encode())
    room = MOST_HELPER_MEGABYTES * 2**20
    for name, helper in sorted(helpers.items()):
        copy = folder / name
        # If it cannot be copied, the line that wants it will say so.
        with suppress(OSError, ValueError, ClassroomError):
            size = helper.path.stat().st_size if helper.path else 0
            if size <= room and copy.resolve().is_relative_to(folder.resolve()):
                room -= size
                data = helper.read()
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)
                version.update(ascii(str(name)).encode() + data)
    return Program(
        str(file.place), sources, folder / "entry.py", version.hexdigest()[:16]
    )


def _helpers_of(entry: File, learner: Learner) -> Helpers:
    """The learner's code and data, beside the entry or below it."""
    folder = entry.place.parent
    return {
        file.place.parent.relative_to(folder) / file.name: file
        for file in sorted(learner.files, key=_preference)
        if file.place.is_relative_to(folder) and _is_helper(file)
    }


def _shared_helpers_of(entry: File, sources: Sources, spare: list[File]) -> Helpers:
    """What it names among the spare files beside it. Two of one name are a riddle."""
    beside = [
        f for f in spare if f.place.parent == entry.place.parent and _is_helper(f)
    ]
    names, code = [file.name for file in beside], "\n".join(sources.values())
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
    is_readable = PurePosixPath(file.name).suffix.lower() in HELPERS
    return is_readable and file.kind != "notebook" and not is_clutter
