"""Tell a learner's own folder from one that a class shares."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gomoku_lesson.classroom.intake.files import CHECKPOINTS, File
from gomoku_lesson.classroom.intake.labels import (
    CLASS,
    FROM_DRIVE,
    NUMBERED,
    Labels,
    words,
)
from gomoku_lesson.classroom.intake.matching import BY_NAME, Roster

# More differently named copies of one lesson than this are hardly one learner's.
MOST_VERSIONS = 2
OWN_COPY = re.compile(r"-(new(-\d+)?|Copy\d+)\.ipynb$")  # The course's, and Jupyter's.
TEACHERS_FILE = re.compile(r"\.([ct]sv|xlsx?|ods|md|sgf|log)$", re.IGNORECASE)


@dataclass(eq=False)
class Folder:
    """A folder or a zip file. Jupyter's backups count as lying beside the originals."""

    place: PurePosixPath
    files: list[File] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)
    stamped: bool = False  # A system has named something in it, at any depth.

    def add(self, file: File) -> None:
        folder = self
        for part in file.place.parts[: None if file.is_folder else -1]:
            if part != CHECKPOINTS:
                folder = folder.folders.setdefault(part, Folder(folder.place / part))
        folder.files.append(file)

    def everything(self) -> list[File]:
        inside = (file for each in self.folders.values() for file in each.everything())
        return [*self.files, *inside]

    def route(self, file: File) -> list[str]:
        """The names on the way to a file, as far as they might be a person's."""
        parts = [part for part in file.place.parts if part != CHECKPOINTS]
        silent = file.routine or TEACHERS_FILE.search(file.place.name)
        return parts[
            len(self.place.parts) : -1 if silent and not file.is_work else None
        ]

    def copies(self) -> list[File]:
        """The most files that hold the same lesson."""
        by_lesson = defaultdict(list)
        for file in self.everything():
            if file.is_work and not (
                file.is_backup or OWN_COPY.search(file.place.name)
            ):
                by_lesson[file.lesson].append(file)
        return max(by_lesson.values(), key=len, default=[])


@dataclass
class Judge:
    """Weighs the names in folders, and the lessons that they stand on."""

    labels: Labels
    roster: Roster

    def sides(self, entry: str) -> list[str]:
        """What might be the person in "Ann Lee - My title", the likeliest first."""
        label = self.labels.person(entry)
        sides = re.split(r" [-–] ", label)
        if len(sides) == 1 or any(side.isdigit() for side in sides):
            return [label]
        return sorted(
            sides, key=lambda s: (-self.roster.match(s).strength, not self.name(s))
        )

    def name(self, entry: str) -> str:
        """The person's name that a file or folder seems to have, if any."""
        label = self.sides(entry)[0]
        return "" if self.labels.is_vague(label) or CLASS.fullmatch(label) else label

    def is_listed(self, name: str) -> bool:
        return self.roster.match(name).strength >= BY_NAME

    def names_in(self, folder: Folder) -> Iterator[tuple[str, File]]:
        """Each file, with the first name or number on its way, bar the folder's."""
        own = set(words(self.name(folder.place.name)))
        for file in folder.everything():
            names = (
                self.name(part) or "".join(filter(str.isdigit, self.sides(part)))
                for part in folder.route(file)
            )
            others = (n for n in names if n and not _overlap(own, set(words(n))))
            yield next(others, ""), file

    def authors(self, folder: Folder) -> set[str]:
        """The most names that stand on one lesson."""
        by_lesson = defaultdict(set)
        for name, file in self.names_in(folder):
            if name and file.is_work:
                by_lesson[file.lesson].add(name)
        return max(by_lesson.values(), key=len, default=set())

    def is_one_strangers(self, folder: Folder) -> bool:
        """Whether it holds no lesson twice, and no name but those of modules."""
        named = (
            name and (file.kind != "python" or file.is_work or file not in folder.files)
            for name, file in self.names_in(folder)
        )
        return not folder.stamped and not any(named) and len(folder.copies()) <= 1

    def shared(self, parent: Folder) -> dict[Folder, bool]:
        """The folders in this one that are a class's, and whether that is sure."""
        folders = list(parent.folders.values())
        named = [each for each in folders if self.name(each.place.name)]
        unknown = [f for f in named if not self.is_listed(self.name(f.place.name))]
        sure = [each for each in folders if each.stamped]
        sure += [f for f in folders if f not in named and self._holds_names(f)]
        sure += [each for each in unknown if self._holds_listed(each)]
        authors = {each: len(self.authors(each)) for each in unknown}
        hints = [*sure, *(each for each in unknown if authors[each] > 1)]
        numbered = [each for each in folders if each.place.name.isdigit()]
        sure += self._assignments(unknown + numbered, hints)

        # Two names inside say little, unless every folder here has as many.
        rest = [f for f in named if f not in sure and f.copies()]
        alike = all(f in unknown and self._hints(f, len(rest) == 1) for f in rest)
        guesses = {
            each: alike and authors[each] > MOST_VERSIONS
            for each in rest
            if alike or authors.get(each, 0) > MOST_VERSIONS
        }
        return guesses | dict.fromkeys(sure, True)

    def _holds_names(self, folder: Folder) -> bool:
        """For a folder with a vague name. But "12" may be a learner's number."""
        label = self.labels.person(folder.place.name)
        if label.isdigit() or len(label) == 1:
            return len(self.authors(folder)) > 1 or any(
                self.is_listed(name) for name, _file in self.names_in(folder)
            )
        return not self.is_one_strangers(folder)

    def _holds_listed(self, folder: Folder) -> bool:
        names = list(self.names_in(folder))
        listed = {n for n, _file in names if not n.isdigit() and self.is_listed(n)}
        return len(listed) > any(file.is_work and not name for name, file in names)

    def _assignments(self, folders: list[Folder], hints: list[Folder]) -> list[Folder]:
        """Those with a name that stands on other lessons in a folder of `hints`."""
        lessons: dict[object, dict[Folder, set[str]]] = defaultdict(dict)
        for folder in {*folders, *hints}:
            for name, file in self.names_in(folder):
                if name and file.is_work and (folder in hints or not name.isdigit()):
                    places = lessons[self.labels.core(name)]
                    places.setdefault(folder, set()).add(file.lesson)
        return [
            each
            for places in lessons.values()
            for hint in places.keys() & set(hints)
            for other in places
            if not places[hint] & places[other]
            for each in (hint, other)
            if each in folders
        ]

    def _hints(self, folder: Folder, is_alone: bool) -> bool:
        """Whether anything suggests two learners in it."""
        numbered = [f for f in folder.copies() if NUMBERED.search(f.place.name)]
        if len(numbered) > (0 if FROM_DRIVE.search(str(folder.place)) else 1):
            return True
        names = list(self.names_in(folder))
        subfolders = {n for n, file in names if n and file not in folder.files}
        all_named = all(name for name, file in names if file.is_work)
        return all_named and (
            len(self.authors(folder)) > 1 or (is_alone and len(subfolders) > 1)
        )


def _overlap(own: set[str], other: set[str]) -> bool:
    return bool(own) and (own <= other or other <= own)
