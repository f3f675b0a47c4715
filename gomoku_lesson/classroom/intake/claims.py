"""Say whom each file points to: by a system's stamp, its folder or its own name.

The hard part is to tell a learner's folder from one that many share.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gomoku_lesson.classroom.intake.files import CHECKPOINTS, File
from gomoku_lesson.classroom.intake.labels import (
    CLASS,
    COPY,
    ENDING,
    FROM_DRIVE,
    NUMBERED,
    Labels,
    words,
)
from gomoku_lesson.classroom.intake.matching import BY_NAME, Roster
from gomoku_lesson.classroom.intake.systems import Stamp, read_stamps
from gomoku_lesson.language import _

# More differently named copies of one lesson than this are not one learner's.
MOST_VERSIONS = 2
OWN_COPY = re.compile(r"-(new(-\d+)?|Copy\d+)\.ipynb$")  # The course's, and Jupyter's.
TEACHERS_FILE = re.compile(r"\.([ct]sv|xlsx?|ods|md|sgf|log)$", re.IGNORECASE)


@dataclass(eq=False)
class Claim:
    """The files that point to one name, in one folder that learners share."""

    folder: PurePosixPath
    name: str
    id: str = ""
    number: str = ""
    nameless: bool = False  # `name` is only where the files are.
    loose: bool = False  # Only the names of files speak for it.
    files: list[File] = field(default_factory=list)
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
    place: PurePosixPath
    files: list[File] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)

    def own_files(self) -> list[File]:
        return [file for file in self.files if not (file.is_folder or file.routine)]

    def everything(self) -> list[File]:
        inside = (file for each in self.folders.values() for file in each.everything())
        return [*self.files, *inside]


def find_claims(
    files: list[File], labels: Labels, roster: Roster, title: str
) -> list[Claim]:
    """A file is in one claim at most. `title` names a download that is one person's."""
    root = Folder(PurePosixPath())
    for file in files:
        folder = root
        for part in file.place.parts[: None if file.is_folder else -1]:
            if part != CHECKPOINTS:
                folder = folder.folders.setdefault(part, Folder(folder.place / part))
        folder.files.append(file)
    finder = _Finder(labels, roster)
    finder.take_stamped(root)
    if finder.is_one_learners(root):
        return [Claim(root.place, labels.person(title) or title, files=files)]
    finder.share_out(root)
    return list(finder.claims.values())


class _Finder:
    def __init__(self, labels: Labels, roster: Roster) -> None:
        self.labels, self.roster = labels, roster
        self.claims: dict[object, Claim] = {}
        self.stamped: set[PurePosixPath] = set()  # Folders with a stamp at any depth.

    def claim(self, folder: Folder, who: Stamp, files: list[File]) -> Claim:
        new = Claim(folder.place, who.name, who.id, who.number)
        key = (folder.place, who.id or who.name, who.number)
        claim = self.claims.setdefault(key, new)
        claim.files += files
        return claim

    def take_stamped(self, folder: Folder) -> None:
        """Claim whatever a system has named, and take it out of the tree."""
        entries = {file.place.name: file for file in folder.files if not file.routine}
        entries |= {name: File(each.place) for name, each in folder.folders.items()}
        stamps = read_stamps(entries, self.labels)
        if stamps:
            self.stamped |= {folder.place, *folder.place.parents}
        for file in folder.files:
            if stamp := stamps.get(file.place.name):
                file.own_name = stamp.own_name
                self._claim_stamped(folder, stamp, [file])
        folder.files = [file for file in folder.files if file.place.name not in stamps]
        for name, inner in list(folder.folders.items()):
            if name in stamps:
                self._claim_stamped(folder, stamps[name], inner.everything())
                del folder.folders[name]
            else:
                self.take_stamped(inner)

    def _claim_stamped(self, folder: Folder, stamp: Stamp, files: list[File]) -> None:
        self.claim(folder, stamp, files)
        for file in files:
            if stamp.receipt:
                file.problem, file.routine = _("It is Blackboard's receipt."), True
            elif stamp.typed and file.kind == "other":
                file.problem = _("It is text or a link that was typed in, not a file.")

    def share_out(self, folder: Folder) -> None:
        """Find the learners in a folder that is not one person's."""
        self._share_out_files(folder)
        named = [each for each in folder.folders.values() if self._name(each)]
        worked_in = [each for each in named if any(map(is_work, each.everything()))]
        # Two names inside say little, unless every folder here has as many.
        all_shared = all(self._might_be_shared(each) for each in worked_in)
        for inner in folder.folders.values():
            files, label = inner.everything(), self.labels.person(inner.place.name)
            if self._is_shared(inner, all_shared):
                self.share_out(inner)
                if inner in named and not all_shared and not self._is_known(inner):
                    self._doubt_split(inner)
            elif self._name(inner) or (label and self._is_own(label, files)):
                claim = self.claim(folder, Stamp(self._sides(label)[0]), files)
                copies = _numbered_copies(inner, with_original=len(worked_in) == 1)
                self._doubt_merge(claim, self._authors(inner) | copies)
            elif not self._is_one_strangers(inner):
                self.share_out(inner)
            elif any(is_work(file) or file.is_archive for file in files):
                self._claim_nameless(folder, inner.place, files)

    def is_one_learners(self, root: Folder) -> bool:
        """Whether a download is just a course folder, named as it was handed out."""
        work = [f for f in root.everything() if is_work(f) and not f.is_backup]
        names = (self.labels.person(part) for f in work for part in f.place.parts)
        return bool(work) and not any(names) and self._is_one_strangers(root)

    def _is_one_strangers(self, folder: Folder) -> bool:
        """Whether it holds no name, and no lesson twice."""
        files = folder.everything()
        parts = (
            part
            for file in files
            for part in _telling_parts(file, folder)
            if file.kind != "python" or file.lesson or part != file.place.name
            if not TEACHERS_FILE.search(part)
        )
        work = [f for f in files if is_work(f) and not OWN_COPY.search(f.place.name)]
        copies = Counter(file.lesson for file in work if not file.is_backup)
        return (
            folder.place not in self.stamped
            and all(self.labels.is_vague(self.labels.person(part)) for part in parts)
            and max(copies.values(), default=0) <= 1
        )

    def _might_be_shared(self, folder: Folder) -> bool:
        from_drive = bool(FROM_DRIVE.search(str(folder.place)))
        copies = _numbered_copies(folder, with_original=from_drive)
        return len(self._authors(folder, any_folder=True) | copies) > 1

    def _is_shared(self, folder: Folder, all_shared: bool) -> bool:
        if folder.place in self.stamped:
            return True
        if not (name := self._name(folder)):
            return bool(self._names_in(folder))
        if self.roster.match(name).strength >= BY_NAME:
            return False
        return (
            self._is_known(folder)
            or (all_shared and self._might_be_shared(folder))
            or len(self._authors(folder)) > MOST_VERSIONS
        )

    def _is_known(self, folder: Folder) -> bool:
        """Whether a system or the roster shows that the folder is a shared one."""
        if folder.place in self.stamped:
            return True
        matches = map(self.roster.match, self._names_in(folder))
        return any(each.strength >= BY_NAME for each in matches)

    def _is_own(self, label: str, files: list[File]) -> bool:
        """Whether a folder with a vague name, like "12", is a learner's anyway."""
        return any(map(is_work, files)) or len(words(label)[0]) < 3

    def _name(self, entry: Folder | File) -> str:
        """The person's name that it seems to have, if any."""
        label = self._sides(self.labels.person(entry.place.name))[0]
        return "" if self.labels.is_vague(label) or CLASS.fullmatch(label) else label

    def _names_in(self, folder: Folder) -> list[str]:
        names = [self._name(file) for file in folder.own_files()]
        for inner in folder.folders.values():
            names += [name] if (name := self._name(inner)) else self._names_in(inner)
        return list(filter(None, names))

    def _authors(self, folder: Folder, any_folder: bool = False) -> set[str]:
        """The most names, other than the folder's own, that stand on one lesson."""
        own = set(words(self._name(folder)))
        by_lesson = defaultdict(set)
        for file in folder.everything():
            parts = _telling_parts(file, folder)
            for depth, part in enumerate(parts, start=1):
                name = self._name(File(PurePosixPath(part)))
                if name and not (own <= set(words(name)) or own >= set(words(name))):
                    if any_folder and (depth < len(parts) or file.is_folder):
                        by_lesson["folders"].add(name)
                    if is_work(file):
                        by_lesson[file.lesson].add(name)
                    break
        return max(by_lesson.values(), key=len, default=set())

    def _sides(self, label: str) -> list[str]:
        """What might be the person in "Ann Lee - My title", the likeliest first."""
        sides = re.split(r" [-–] ", label)
        if len(sides) == 1 or any(side.isdigit() for side in sides):
            return [label]
        return sorted(
            sides,
            key=lambda side: (
                -self.roster.match(side).strength,
                self.labels.is_vague(side) or bool(CLASS.fullmatch(side)),
            ),
        )

    def _share_out_files(self, folder: Folder) -> None:
        files = folder.own_files()
        sides = {f: self._sides(self.labels.person(f.place.name)) for f in files}
        pairs = {tuple(sides[f]) for f in files if len(sides[f]) > 1 and is_work(f)}
        pairs = {pair for pair in pairs if not self.labels.is_vague(pair[1])}
        firsts = {pair[0] for pair in pairs}
        # What starts every name is the title.
        is_title = len(pairs) > 1 and len(firsts) == 1 and len(pairs) > len(files) / 2
        titles = defaultdict(set)
        for file in files:
            name, *rest = sides[file]
            if is_title and name in firsts and not self.roster.match(name).entries:
                name, rest = (*rest, name)[0], []
            if TEACHERS_FILE.search(file.place.name):
                continue
            if self._name(file) or (name and is_work(file) and not file.is_backup):
                claim = self.claim(folder, Stamp(name), [file])
                claim.loose = True
                own_name = file.place.name.removeprefix(name).lstrip(" _-")
                file.own_name = own_name if own_name[:1].isalpha() else ""
                if is_work(file) and rest and not self.labels.is_vague(rest[0]):
                    titles[claim, file.lesson].add(" - ".join(sides[file]))
            elif (
                is_work(file)
                and not (file.is_backup and self._has_original(file, files))
            ) or file.is_archive:
                self._claim_nameless(folder, file.place, [file])
        for (claim, _lesson), names in titles.items():
            self._doubt_merge(claim, names)

    def _has_original(self, backup: File, files: list[File]) -> bool:
        return any(f.lesson == backup.lesson and not f.is_backup for f in files)

    def _claim_nameless(
        self, folder: Folder, place: PurePosixPath, files: list[File]
    ) -> None:
        doubt = _("Nothing says whose this is. Rename it, and mark again.")
        name = ENDING.sub("", place.name)
        claim = Claim(folder.place, name, nameless=True, files=files, doubts=[doubt])
        self.claims[claim] = claim

    def _doubt_merge(self, claim: Claim, names: set[str]) -> None:
        if len(names) > 1:
            doubt = _("These were taken for one learner's, but may not be: {names}")
            claim.doubts.append(doubt.format(names=", ".join(sorted(names))))

    def _doubt_split(self, folder: Folder) -> None:
        doubt = _("{folder} was taken for a class's folder, but may be one learner's.")
        for claim in self.claims.values():
            if claim.folder.is_relative_to(folder.place):
                claim.doubts.append(doubt.format(folder=folder.place))


def is_work(file: File) -> bool:
    return file.kind == "notebook" or bool(file.lesson)


def _telling_parts(file: File, folder: Folder) -> list[str]:
    """The names on the way from a folder to a file, without those programs chose."""
    parts = [part for part in file.place.parts if part != CHECKPOINTS]
    return parts[len(folder.place.parts) : -1 if file.routine else None]


def _numbered_copies(folder: Folder, with_original: bool) -> set[str]:
    """The most files of one lesson that differ by a "(1)", as Classroom's do."""
    copies = defaultdict(set)
    for file in filter(is_work, folder.everything()):
        if with_original or NUMBERED.search(file.place.name):
            copies[file.lesson, COPY.sub("", file.place.name)].add(file.place.name)
    numbered = (each for each in copies.values() if any(map(NUMBERED.search, each)))
    return max(numbered, key=len, default=set())
