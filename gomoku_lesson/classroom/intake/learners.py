"""Work out which claims are the same person's, and who that is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import combinations

from gomoku_lesson.classroom.intake.claims import MOST_NAMED, Claim, joined_in_doubt
from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.labels import CLASS, Labels, words
from gomoku_lesson.classroom.intake.matching import (
    BY_ID,
    BY_NAME,
    BY_PART,
    Match,
    Roster,
)
from gomoku_lesson.classroom.intake.roster import Entry
from gomoku_lesson.language import _


@dataclass(eq=False)
class Learner:
    """One person. With no files, they are on the roster and handed in nothing."""

    name: str  # No two learners of a download have the same.
    ids: dict[str, str] = field(default_factory=dict)  # From the roster, by heading.
    files: list[File] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Whether the files are theirs.


def find_learners(claims: list[Claim], labels: Labels, roster: Roster) -> list[Learner]:
    """Everybody who is on the roster or has a claim, by name."""
    return _Class(claims, labels, roster).learners()


class _Class:
    def __init__(self, claims: list[Claim], labels: Labels, roster: Roster) -> None:
        self.claims, self.labels, self.roster = claims, labels, roster
        known = {claim.name for claim in claims}
        for claim in claims:
            for file in claim.files:
                file.assignment = claim.folder
            member = claim.name.partition("-")[2]  # Moodle's group: "Tigers-Ann Lee".
            if claim.number and member in known and " " in member:
                claim.name = member
        self.matches = {claim: self._match(claim) for claim in claims}
        self.names_in = defaultdict(set)
        for claim in claims:
            self.names_in[claim.folder].add(self._key(claim))

    def _match(self, claim: Claim) -> Match:
        if claim.nameless:
            return Match()
        # Moodle's grading worksheet has this for an id.
        system_id = claim.id or (claim.number and f"Participant {claim.number}")
        return self.roster.match(claim.name, system_id, claim.group)

    def _key(self, claim: Claim) -> Hashable:
        """Only claims with the same key can be one person's."""
        if len(entries := self.matches[claim].entries) == 1:
            return entries[0]
        return claim if claim.nameless else claim.id or self.labels.core(claim.name)

    def learners(self) -> list[Learner]:
        listed = {entry: Learner("", entry.cells) for entry in self.roster.entries}
        options = {listed[entry]: [entry.name, str(entry)] for entry in listed}
        claims_of, namesakes = {}, []
        for key, claims in _grouped(self.claims, self._key).items():
            people = sorted(self._separate(claims), key=self._strength, reverse=True)
            is_clear = len(people) == 1 or self._strength(people[0]) > self._strength(
                people[1]
            )
            learners = [Learner("") for _person in people]
            if isinstance(key, Entry) and is_clear:
                learners[0] = listed[key]
            for learner, person in zip(learners, people, strict=True):
                claims_of[learner] = person
                learner.files = [file for claim in person for file in claim.files]
                options.setdefault(learner, self._names_for(person))
            if not self.matches[claims[0]].entries:  # Else the roster says who may be.
                namesakes.append(learners)
        _give_names(options)

        unsettled = defaultdict(list)
        for learner, person in claims_of.items():
            learner.doubts += self._doubts(person, bool(learner.ids))
            for entry in self.matches[person[0]].entries if not learner.ids else []:
                unsettled[entry].append(learner.name)
        for entry, names in unsettled.items():
            doubt = _("The files of {name} may be theirs.")
            listed[entry].doubts.append(doubt.format(name=", ".join(names)))
        for learners in namesakes:
            _doubt_each(learners)
        self._doubt_near_misses(claims_of)
        for learner in options:
            learner.doubts = list(dict.fromkeys(learner.doubts))
        return sorted(options, key=lambda learner: learner.name.casefold())

    def _strength(self, person: list[Claim]) -> int:
        return max(self.matches[claim].strength for claim in person)

    def _separate(self, claims: list[Claim], step: int = 0) -> list[list[Claim]]:
        """Split claims with one key, no further than needed, into people."""
        if not any(self._apart(*pair) for pair in combinations(claims, 2)):
            return [claims]
        keys: list[Callable[[Claim], Hashable]] = [
            lambda claim: claim.group,
            lambda claim: claim.id,
            lambda claim: self.matches[claim].strength,
            lambda claim: claim.name,
            lambda claim: claim,
        ]
        parts = _grouped(claims, keys[step]).values()
        return [person for part in parts for person in self._separate(part, step + 1)]

    def _apart(self, one: Claim, other: Claim) -> bool:
        """Whether two claims with one key are still two people's."""
        weakest = min(self.matches[one].strength, self.matches[other].strength)
        if one.id and other.id and one.system == other.system:
            return one.id != other.id and weakest < BY_ID
        if weakest == BY_ID:
            return False
        overlap = bool(one.lessons & other.lessons)
        if one.folder == other.folder and one.number and other.number:
            return overlap or not (one.lessons and other.lessons)
        if one.folder == other.folder:
            return overlap and weakest <= BY_PART
        if one.group and other.group and one.group != other.group:
            return overlap or not self._same_class(one, other)
        return overlap and not self._same_class(one, other)

    def _same_class(self, one: Claim, other: Claim) -> bool:
        here, there = self.names_in[one.folder], self.names_in[other.folder]
        return len(here & there) >= min(len(here), len(there)) / 2

    def _is_sure(self, one: Claim, other: Claim) -> bool:
        """Whether two claims that were joined need no second look."""
        weakest = min(self.matches[one].strength, self.matches[other].strength)
        if weakest == BY_ID or (one.id and one.id == other.id):
            return True
        if not weakest and words(one.name) != words(other.name):
            return False
        if one.folder == other.folder:
            return bool(weakest) or one.number == other.number
        # Handing a lesson in again is common, but only a roster rules out a namesake.
        repeated = bool(one.lessons) and one.lessons == other.lessons
        repeated = repeated and weakest < BY_NAME
        few = min(len(self.names_in[each.folder]) for each in (one, other)) < 3
        return (
            not repeated
            and one.group == other.group
            and (few or bool(weakest) or self._same_class(one, other))
        )

    def _names_for(self, person: list[Claim]) -> list[str]:
        """What to call somebody who is not on the roster, the plainest first."""
        claim = min(person, key=lambda each: (len(words(each.name)), each.name))
        name = claim.name
        if claim.id not in ("", name):
            name = f"{name} ({claim.id})"
        numbered = f"{name}_{claim.number}" if claim.number else name
        if len(person) == 1 and len(self.names_in) == 1:
            name = numbered
        groups = {each.group for each in person}
        prefix = f"{claim.group}/" if claim.group and len(groups) == 1 else ""
        return [prefix + name, prefix + numbered, str(claim.folder / numbered)]

    def _doubts(self, person: list[Claim], is_listed: bool) -> list[str]:
        doubts = [doubt for claim in person for doubt in claim.doubts]
        unsure = [pair for pair in combinations(person, 2) if not self._is_sure(*pair)]
        if files := [c.files[0] for c in person if any(c in pair for pair in unsure)]:
            doubts.append(joined_in_doubt(files))
        for claim in person:
            match = self.matches[claim]
            if is_listed and (match.strength == BY_PART or match.other_name):
                doubt = _("{name} was taken to mean them.")
                doubts.append(doubt.format(name=claim.name))
            elif not is_listed and match.entries:
                names = ", ".join(map(str, match.entries[:MOST_NAMED]))
                doubts.append(
                    _("On the roster, this may be: {names}").format(names=names)
                )
            elif not is_listed and self.roster.entries and not claim.nameless:
                doubts.append(_("This is nobody on the roster."))
            if CLASS.fullmatch(claim.name) and (claim.number or claim.id):
                doubts.append(_("This may be a group's work. It counts only here."))
        only_loose = all(
            c.loose and not any(f.is_work for f in c.files) for c in person
        )
        if only_loose and not self.roster.entries:
            doubts.append(
                _("This is only the name of a file, and may not be a learner.")
            )
        return doubts

    def _doubt_near_misses(self, claims_of: dict[Learner, list[Claim]]) -> None:
        """Point out "Ann", "AnnLee" and "Ann Lee", if they share no lesson."""
        spelled = {
            learner: self.labels.core(person[0].name)
            for learner, person in claims_of.items()
            if not person[0].nameless
        }
        with_word, with_letters = defaultdict(set), defaultdict(set)
        for learner, name in spelled.items():
            with_letters["".join(name)].add(learner)
            for word in name:
                with_word[word].add(learner)
        lessons = {each: {f.lesson for f in each.files} - {""} for each in spelled}
        for learner, name in spelled.items():
            if not name or claims_of[learner][0].id or claims_of[learner][0].number:
                continue  # A system spells a name in one way.
            longer = set.intersection(*(with_word[word] for word in name))
            alike = (longer | with_letters["".join(name)]) - {learner}
            for other in sorted(alike, key=lambda each: each.name)[:MOST_NAMED]:
                both_listed = learner.ids and other.ids
                if not both_listed and not lessons[learner] & lessons[other]:
                    _doubt_each([learner, other])


def _grouped(
    claims: list[Claim], key: Callable[[Claim], Hashable]
) -> dict[Hashable, list[Claim]]:
    groups = defaultdict(list)
    for claim in claims:
        groups[key(claim)].append(claim)
    return groups


def _give_names(options: dict[Learner, list[str]]) -> None:
    """Give each the first of their names that nobody else would have."""
    waiting, taken = dict(options), set()
    for step in range(3):
        tried = {each: names[: step + 1][-1] for each, names in waiting.items()}
        uses = Counter(name.casefold() for name in tried.values())
        for learner, name in tried.items():
            if uses[name.casefold()] == 1 and name.casefold() not in taken:
                learner.name = name
                taken.add(name.casefold())
                del waiting[learner]
    numbers: Counter[str] = Counter()
    for learner, names in waiting.items():
        while not learner.name or learner.name.casefold() in taken:
            numbers[names[-1]] += 1
            learner.name = f"{names[-1]} #{numbers[names[-1]]}"
        taken.add(learner.name.casefold())


def _doubt_each(learners: list[Learner]) -> None:
    doubt = _("Kept apart from {names}, who may be the same.")
    for learner in learners if len(learners) > 1 else []:
        others = [
            each.name for each in learners[: MOST_NAMED + 1] if each is not learner
        ]
        learner.doubts.append(doubt.format(names=", ".join(others)))
