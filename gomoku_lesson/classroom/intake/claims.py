"""Say whom each file points to: by a system's stamp, its folder or its own name."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.folders import MOST_VERSIONS, Folder, Judge
from gomoku_lesson.classroom.intake.labels import CLASS, ENDING, NUMBERED, Labels
from gomoku_lesson.classroom.intake.matching import Roster
from gomoku_lesson.classroom.intake.systems import Stamp, read_stamps
from gomoku_lesson.language import _

MOST_NAMED = 5  # In one doubt.


@dataclass(eq=False)
class Claim:
    """The files that point to one name, in one folder that learners share."""

    folder: PurePosixPath
    name: str
    id: str = ""
    number: str = ""
    system: str = ""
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


def joined_in_doubt(files: list[File]) -> str:
    doubt = _("These were taken for one learner's, but may not be: {names}")
    return doubt.format(names=", ".join(str(f.place) for f in files[:MOST_NAMED]))


def find_claims(
    files: list[File], labels: Labels, roster: Roster, title: str
) -> list[Claim]:
    """A file is in one claim at most. `title` names a download that is one person's."""
    root = Folder(PurePosixPath())
    for file in files:
        root.add(file)
    finder = _Finder(Judge(labels, roster))
    finder.take_stamped(root)
    work = [file for file in files if file.is_work and not file.is_backup]
    as_handed_out = not any(labels.person(p) for f in work for p in f.place.parts)
    if work and as_handed_out and finder.judge.is_one_strangers(root):
        return [Claim(root.place, labels.person(title) or title, files=files)]
    finder.share_out(root)
    return list(finder.claims.values())


class _Finder:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.labels = judge, judge.labels
        self.claims: dict[object, Claim] = {}

    def take_stamped(self, folder: Folder) -> None:
        """Claim whatever a system has named, and take it out of the tree."""
        entries = {file.place.name: file for file in folder.files if not file.routine}
        entries |= {name: File(each.place) for name, each in folder.folders.items()}
        stamps = read_stamps(entries, self.labels)
        for file in folder.files:
            if stamp := stamps.get(file.place.name):
                file.own_name = stamp.own_name
                self._claim(folder, stamp, [file])
        folder.files = [file for file in folder.files if file.place.name not in stamps]
        for name, inner in list(folder.folders.items()):
            if name in stamps:
                self._claim(folder, stamps[name], inner.everything())
                del folder.folders[name]
            else:
                self.take_stamped(inner)
        folder.stamped = bool(stamps) or any(f.stamped for f in folder.folders.values())

    def share_out(self, folder: Folder) -> None:
        """Find the learners in a folder that is not one person's."""
        self._share_out_files(folder)
        shared = self.judge.shared(folder)
        is_alone = sum(bool(each.copies()) for each in folder.folders.values()) == 1
        for inner in folder.folders.values():
            files, name = inner.everything(), self.judge.sides(inner.place.name)[0]
            worked = any(file.is_work or file.is_archive for file in files)
            if inner in shared:
                self.share_out(inner)
                if not shared[inner]:
                    self._doubt_split(inner)
            elif name and (worked or len(name) < 3 or self.judge.name(name)):
                claim = self._claim(folder, Stamp(name), files)
                self._doubt_folder(claim, inner, is_alone)
            elif worked:
                self._claim_nameless(folder, inner.place, files)
        self._doubt_entries(folder)

    def _share_out_files(self, folder: Folder) -> None:
        files = [f for f in folder.files if folder.route(f)]
        sides = {file: self.judge.sides(file.place.name) for file in files}
        pairs = {tuple(sides[file][:2]) for file in files if file.is_work}
        pairs = {pair for pair in pairs if len(pair) > 1 and self.judge.name(pair[1])}
        firsts = {first for first, _second in pairs}
        # What starts most names is the title, as in "Grids - Ann".
        has_title = len(firsts) == 1 and len(pairs) > max(1, len(files) / 2)
        saved = {file.lesson for file in files if file.is_work and not file.is_backup}
        for file in files:
            name, *rest = sides[file]
            if has_title and name in firsts and not self.judge.is_listed(name):
                name = rest[0] if rest else ""
            counts = file.is_work and not (file.is_backup and file.lesson in saved)
            if self.judge.name(name) or (name and counts) or name.isdigit():
                self._claim(folder, Stamp(name), [file]).loose = True
                own_name = file.place.name.removeprefix(name).lstrip(" _-")
                file.own_name = own_name if own_name[:1].isalpha() else ""
            elif counts or file.is_archive:
                self._claim_nameless(folder, file.place, [file])

    def _claim(self, folder: Folder, who: Stamp, files: list[File]) -> Claim:
        new = Claim(folder.place, who.name, who.id, who.number, who.system)
        key = (folder.place, who.id or who.name, who.number)
        claim = self.claims.setdefault(key, new)
        claim.files += files
        for file in files:
            if who.receipt:
                file.problem, file.routine = _("It is Blackboard's receipt."), True
            elif who.typed and file.kind == "other":
                file.problem = _("It is text or a link that was typed in, not a file.")
        return claim

    def _claim_nameless(
        self, folder: Folder, place: PurePosixPath, files: list[File]
    ) -> None:
        doubt = _("Nothing says whose this is. Rename it, and mark again.")
        name = ENDING.sub("", place.name) or place.name
        claim = Claim(folder.place, name, nameless=True, files=files, doubts=[doubt])
        self.claims[claim] = claim

    def _doubt_folder(self, claim: Claim, folder: Folder, is_alone: bool) -> None:
        """Say if a folder that was taken for one learner's might be a class's."""
        copies = folder.copies()
        names = {name: file for name, file in self.judge.names_in(folder) if name}
        listed = [file for name, file in names.items() if self.judge.is_listed(name)]
        if len(self.judge.authors(folder)) > 1 or len(copies) > (
            1 if is_alone else MOST_VERSIONS
        ):
            claim.doubts.append(joined_in_doubt(copies))
        elif is_alone and len(names) > 1:
            claim.doubts.append(joined_in_doubt(list(names.values())))
        elif listed := [f for f in listed if not f.place.stem.isdigit()]:
            claim.doubts.append(joined_in_doubt(listed))

    def _doubt_entries(self, folder: Folder) -> None:
        """Say if "Ann (1)" and "Ann (2)", or "Lee - A" and "Lee - B", might be two."""
        for claim in self.claims.values():
            if claim.folder != folder.place or claim.id or claim.number:
                continue
            by_lesson: dict[str, dict[object, File]] = defaultdict(dict)
            for file in claim.files:
                if file.is_work and not file.is_backup and folder.route(file):
                    entry = folder.route(file)[0]
                    titles = filter(self.judge.name, self.judge.sides(entry)[1:])
                    by_lesson[file.lesson][*NUMBERED.findall(entry), *titles] = file
            for files in by_lesson.values():
                if len(files) > 1 and not self.judge.is_listed(claim.name):
                    claim.doubts.append(joined_in_doubt(list(files.values())))

    def _doubt_split(self, folder: Folder) -> None:
        doubt = _("{folder} was taken for a class's folder, but may be one learner's.")
        for claim in self.claims.values():
            if claim.folder.is_relative_to(folder.place):
                claim.doubts.append(doubt.format(folder=folder.place))
