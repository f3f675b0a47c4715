"""Group a download's files into submissions.

A stamp or a manifest says whose files are. Without one, the owner is the outermost
folder or file that is not shared, and everything inside it stays together.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gomoku_lesson.classroom.intake.files import CHECKPOINTS, File, is_zip
from gomoku_lesson.classroom.intake.matching import BY_NAME, Roster
from gomoku_lesson.classroom.intake.names import (
    CLASS,
    ENDING,
    FROM_DRIVE,
    NUMBERED,
    NameReader,
    one_contains_other,
)
from gomoku_lesson.classroom.intake.systems import Stamp, read_stamps
from gomoku_lesson.language import _

MOST_COPIES = 3  # One learner hardly keeps a lesson under more names than this.
OWN_COPY = re.compile(r"-(new(-\d+)?|Copy\d+)\.ipynb$")  # The course's, and Jupyter's.
# These are the teacher's, or are named after a game's players.
SAYS_NO_OWNER = re.compile(r"\.([ct]sv|xlsx?|ods|md|sgf|psq|log)$", re.IGNORECASE)


@dataclass(eq=False)
class Submission:
    """One learner's files in one shared folder."""

    folder: PurePosixPath
    entry: str  # The name of the file or folder that it was found by.
    name: str  # Empty if nothing says whose it is.
    long_name: str  # It tells namesakes apart, as in "Ann (2)" or "Ann Lee_71".
    files: list[File]
    stamp: Stamp = field(default_factory=Stamp)
    doubts: list[str] = field(default_factory=list)

    @property
    def lessons(self) -> set[str]:
        return {file.lesson for file in self.files if file.lesson}

    @property
    def group(self) -> str:
        """The class whose folder it is in, if any."""
        parts = (ENDING.sub("", part) for part in self.folder.parts)
        return "/".join(dict.fromkeys(filter(CLASS.fullmatch, parts)))


@dataclass(eq=False)
class Folder:
    """A folder or a zip file. Jupyter's backups count as lying beside the originals."""

    place: PurePosixPath
    files: list[File] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)

    def add(self, file: File) -> None:
        folder = self
        for part in file.place.parts[: None if file.is_folder else -1]:
            if part != CHECKPOINTS:
                folder = folder.folders.setdefault(part, Folder(folder.place / part))
        folder.files.append(file)

    def everything(self) -> list[File]:
        inside = (file for each in self.folders.values() for file in each.everything())
        return [*self.files, *inside]

    def work(self) -> list[File]:
        files = (f for f in self.everything() if not OWN_COPY.search(f.place.name))
        return [file for file in files if file.is_work and not file.is_backup]

    def repeats(self) -> int:
        """How many of its files hold a lesson that another holds too."""
        work = self.work()
        return len(work) - len({(file.lesson, file.kind) for file in work})


def find_submissions(
    files: list[File], names: NameReader, roster: Roster, title: str
) -> list[Submission]:
    """The files, in submissions. `title` names a download that is one learner's."""
    root = Folder(PurePosixPath())
    for file in files:
        root.add(file)
    finder = _Finder(names, roster)
    if not (is_zip(title) and finder.is_course(root)):
        finder.take_identified(root)
    if not finder.found and finder.is_one_learners(root):
        name = names.label(title) or title
        return [Submission(root.place, title, name, name, files)]
    finder.share_out(root)
    return finder.found


class _Finder:
    def __init__(self, names: NameReader, roster: Roster) -> None:
        self.names, self.roster = names, roster
        self.found: list[Submission] = []
        self.known_shared: set[Folder] = set()

    def take_identified(self, folder: Folder) -> None:
        """Take whatever has a stamp or a manifest out of the tree."""
        before = len(self.found)
        entries = {file.place.name: file for file in folder.files if not file.routine}
        entries |= {name: File(each.place) for name, each in folder.folders.items()}
        stamps = read_stamps(entries, self.names)
        folder.files = [file for file in folder.files if file.place.name not in stamps]
        for entry, stamp in stamps.items():
            inner = folder.folders.pop(entry, None)
            files = inner.everything() if inner else [entries[entry]]
            entries[entry].own_name = stamp.own_name
            for file in files:
                stamp.explain(file)
            long_name = f"{stamp.name}_{stamp.number}" if stamp.number else stamp.name
            found = Submission(folder.place, entry, stamp.name, long_name, files, stamp)
            self.found.append(found)
        for entry, inner in list(folder.folders.items()):
            if self._is_signed(inner):
                self._add(folder, entry, folder.folders.pop(entry).everything())
            elif not self.is_course(inner):
                self.take_identified(inner)
        taken = self.found[before:]
        if len(taken) > 1 or any(each.stamp.name for each in taken):
            self.known_shared.add(folder)

    def _is_signed(self, folder: Folder) -> bool:
        """Whether it has a manifest, or is one learner's wrapping around one."""
        manifests = [file for file in folder.everything() if file.signature]
        if len(manifests) != 1:
            return False
        top, name = manifests[0].place.parent, self._name(folder.place.name)
        if top == folder.place:
            return self.is_course(folder)
        is_all = all(file.place.is_relative_to(top) for file in folder.everything())
        return one_contains_other(manifests[0].signature, name) or (
            is_all and (is_zip(folder.place.name) or self._is_listed(name))
        )

    def is_course(self, folder: Folder) -> bool:
        """Whether it is a learner's copy of the course, with whatever they added."""
        handed_out = sum(f.place.stem in self.names.lessons for f in folder.files)
        is_signed = any(file.signature for file in folder.files)
        if not (is_signed or (handed_out and handed_out > folder.repeats())):
            return False
        return is_zip(folder.place.name) or len(self._copies(folder)) <= MOST_COPIES

    def is_one_learners(self, folder: Folder) -> bool:
        """Whether it is the course, or has each lesson once and with no name on it."""
        is_plain = folder.work() and not folder.repeats() and not self._copies(folder)
        return bool(is_plain) or self.is_course(folder)

    def share_out(self, folder: Folder) -> None:
        """Find the submissions in a shared folder."""
        saved = {file.lesson for file in folder.files if not file.is_backup}
        for file in filter(_may_name_its_owner, folder.files):
            entry, name = file.place.name, self._name(file.place.name)
            is_work = file.is_work and not (file.is_backup and file.lesson in saved)
            if name or is_work or file.is_archive:
                self._add(folder, entry, [file])
                own_name = entry.removeprefix(name).lstrip(" _-")
                file.own_name = own_name if own_name[:1].isalpha() else ""
        shared = self._shared_in(folder)
        for entry, inner in folder.folders.items():
            if inner in shared:
                self.share_out(inner)
            elif inner.everything():
                doubts = self._add(folder, entry, inner.everything()).doubts
                if len(copies := self._copies(inner)) > 1:
                    doubt = _(
                        "These were treated as one learner's work, but may not be: "
                        "{names}"
                    )
                    doubts.append(doubt.format(names=", ".join(sorted(copies)[:5])))

    def _shared_in(self, parent: Folder) -> set[Folder]:
        folders = set(parent.folders.values())
        shared = {each for each in folders if self._is_shared(each, set())}
        names = {name for each in shared for name in self._names_in(each)}
        shared |= {each for each in folders - shared if self._is_shared(each, names)}
        # In a very small class, every folder here holds the same two or three names.
        rest = {each for each in folders - shared if each.work()}
        several = {x for x in rest if len(self._copies(x)) > _usual_copies(x)}
        several = {each for each in several if not self._is_own(each)}
        names = {name for each in several for name in self._names_in(each)}
        is_alike = all(x in several or names & self._names_in(x) for x in rest)
        return shared | rest if is_alike and len(rest) <= MOST_COPIES else shared

    def _is_shared(self, folder: Folder, known_names: set[str]) -> bool:
        entry = folder.place.name
        if folder in self.known_shared:
            return True
        if self._is_own(folder):
            return False
        is_from_drive = FROM_DRIVE.search(folder.place.parent.name + entry)
        if not is_zip(entry) and (is_from_drive or not self._name(entry)):
            return True
        return len(self._copies(folder)) > MOST_COPIES or any(
            name in known_names or self._is_listed(name)
            for name in self._names_in(folder)
        )

    def _is_own(self, folder: Folder) -> bool:
        entry = folder.place.name
        is_listed = self._is_listed(self._name(entry)) and not entry.isdigit()
        return is_listed or self.is_one_learners(folder)

    def _copies(self, folder: Folder) -> set[str]:
        """The names under which it holds one lesson, for the lesson with most."""
        by_lesson = defaultdict(set)
        for file in folder.work():
            route = self._route(folder, file)
            numbers = NUMBERED.findall(str(file.place.relative_to(folder.place)))
            if route or numbers:
                by_lesson[file.lesson, file.kind].add("/".join(route) or numbers[0])
        return max(by_lesson.values(), key=len, default=set())

    def _route(self, folder: Folder, file: File) -> list[str]:
        """The names between a folder and a file in it that may be other people's."""
        own = self._name(folder.place.name)
        return [
            part
            for part in file.place.relative_to(folder.place).parts
            if (part != CHECKPOINTS and self._name(part)) or (is_zip(part) and not own)
            if not one_contains_other(own, self._name(part))
        ]

    def _names_in(self, folder: Folder) -> set[str]:
        files = folder.work() or filter(_may_name_its_owner, folder.everything())
        routes = (self._route(folder, file) for file in files)
        return {self._name(part) for route in routes for part in route} - {""}

    def _name(self, entry: str) -> str:
        """The person that an entry names. In "Title - Ann", the roster decides."""
        people = self.names.people(entry)
        return max(people, key=lambda x: self.roster.match(x).strength, default="")

    def _is_listed(self, name: str) -> bool:
        return self.roster.match(name).strength >= BY_NAME

    def _add(self, folder: Folder, entry: str, files: list[File]) -> Submission:
        name, long_name = self._name(entry), ENDING.sub("", entry) or entry
        if name:
            long_name = " ".join([self.names.label(entry), *NUMBERED.findall(entry)])
        self.found.append(Submission(folder.place, entry, name, long_name, files))
        return self.found[-1]


def _usual_copies(folder: Folder) -> int:
    """How many copies of a lesson one learner may have here: two in a zip, or one."""
    has_loose_work = any(file.is_work for file in folder.files)
    return 2 if is_zip(folder.place.name) and has_loose_work else 1


def _may_name_its_owner(file: File) -> bool:
    is_silent = file.routine or file.is_folder or SAYS_NO_OWNER.search(file.place.name)
    return file.is_work or not is_silent
