"""Join each person's submissions, and say where that is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import combinations

from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.matching import (
    BY_ID,
    BY_NAME,
    BY_PART,
    Match,
    Roster,
)
from gomoku_lesson.classroom.intake.names import (
    CLASS,
    NameReader,
    is_same_name,
    words,
)
from gomoku_lesson.classroom.intake.roster import Entry
from gomoku_lesson.classroom.intake.submissions import Submission
from gomoku_lesson.language import _

Person = list[Submission]


@dataclass(eq=False)
class Learner:
    """One person. With no files, they are on the roster and handed in nothing."""

    name: str  # No two learners of a download have the same.
    ids: dict[str, str] = field(default_factory=dict)  # From the roster, by heading.
    files: list[File] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Whether the files are theirs.
    moodle_numbers: list[str] = field(default_factory=list)  # One per assignment.


def find_learners(
    submissions: list[Submission], names: NameReader, roster: Roster
) -> list[Learner]:
    """Everybody who is on the roster or has a submission, by name."""
    return _Joiner(submissions, names, roster).learners()


class _Joiner:
    def __init__(
        self, submissions: list[Submission], names: NameReader, roster: Roster
    ) -> None:
        self.submissions, self.names, self.roster = submissions, names, roster
        self.matches = {each: self._identify(each) for each in submissions}
        self.keys_in = defaultdict(set)
        for each in submissions:
            self.keys_in[each.folder].add(self._key(each))
            for file in each.files:
                file.assignment = each.folder

    def _identify(self, each: Submission) -> Match:
        """Match it with the roster. A stamp outranks a manifest, and that a name."""
        stamp, outer_name = each.stamp, each.name
        # Moodle's grading worksheet has this for an id.
        system_id = stamp.id or (stamp.number and f"Participant {stamp.number}")
        match = outer = self.roster.match(outer_name, system_id, each.group)
        has_real_name = stamp.name != stamp.id  # Else it is a username, or no stamp.
        signatures = {file.signature for file in each.files} - {""}
        for signature in [] if stamp.anonymous else sorted(signatures):
            signed = self.roster.match(signature, group=each.group)
            agrees = {*signed.entries} & {*outer.entries}
            if not has_real_name:
                each.name, each.long_name = signature, f"{signature} ({each.entry})"
                match = max(signed, outer, key=lambda one: one.strength)
            if agrees or is_same_name(signature, outer_name):
                continue
            if has_real_name or outer.entries:
                doubt = _(
                    "It was handed in as {name}, but the name inside is {inside}."
                )
                each.doubts.append(doubt.format(name=outer_name, inside=signature))
            if not stamp.name and BY_ID > outer.strength > 0:
                match = Match(signed.entries + outer.entries, match.strength)
        return match

    def _key(self, each: Submission) -> Hashable:
        """What groups submissions: a roster entry, or else an id or a name."""
        if len(entries := self.matches[each].entries) == 1:
            return entries[0]
        name = each.long_name if each.stamp.anonymous else each.name
        return each.stamp.id or self.names.core(name) or each

    def learners(self) -> list[Learner]:
        listed = {entry: Learner("", entry.cells) for entry in self.roster.entries}
        options = {listed[entry]: [entry.name, str(entry)] for entry in listed}
        groups, people = defaultdict(list), {}
        for each in self.submissions:
            groups[self._key(each)].append(each)
        for key, group in groups.items():
            parts = self._separate(group)
            for person in parts:
                is_sure = len(parts) == 1 or self.matches[person[0]].strength == BY_ID
                learner = listed[key] if isinstance(key, Entry) and is_sure else None
                people[learner := learner or Learner("")] = person
                options.setdefault(learner, self._names_for(person))
        _give_names(options)
        for learner, person in people.items():
            learner.files = [file for each in person for file in each.files]
            has_namesake = person != groups[self._key(person[0])]
            learner.doubts += self._doubts(person, bool(learner.ids), has_namesake)
            learner.moodle_numbers = sorted({x.stamp.number for x in person} - {""})
            for entry in [] if learner.ids else self.matches[person[0]].entries:
                doubt = _("The files of {name} may be theirs.")
                listed[entry].doubts.append(doubt.format(name=learner.name))
        return sorted(options, key=lambda learner: learner.name.casefold())

    def _separate(self, group: Person) -> list[Person]:
        """Split one name's submissions into people, by their ids or their classes."""
        if not any(self._are_two_people(*pair) for pair in combinations(group, 2)):
            return [group]
        one_class = len({each.group for each in group}) == 1
        parts = defaultdict(list)
        for each in group:
            key = each.stamp.id or (one_class and (each.folder, each.long_name))
            is_sure = self.matches[each].strength == BY_ID
            parts[is_sure or key or (each.group, each.long_name)].append(each)
        return list(parts.values())

    def _are_two_people(self, one: Submission, other: Submission) -> bool:
        strength = min(self.matches[one].strength, self.matches[other].strength)
        if strength == BY_ID:
            return False
        if one.stamp.id and one.stamp.system == other.stamp.system:
            return one.stamp.id != other.stamp.id
        if one.group and other.group and one.group != other.group:
            return True
        overlap = bool(one.lessons & other.lessons)
        if one.folder != other.folder:  # Two classes, or one class's two assignments?
            here, there = self.keys_in[one.folder], self.keys_in[other.folder]
            return overlap and len(here & there) < min(len(here), len(there)) / 2
        if one.stamp.number and other.stamp.number:
            is_next_lesson = one.lessons and other.lessons and not overlap
            return one.stamp.number != other.stamp.number and not is_next_lesson
        is_only = strength == BY_NAME and len(self.matches[one].entries) == 1
        return (
            overlap and not is_only and words(one.long_name) != words(other.long_name)
        )

    def _names_for(self, person: Person) -> list[str]:
        """What to call somebody who is not on the roster, the plainest first."""
        first = min(person, key=lambda each: (len(words(each.name)), each.name))
        name, stamp = first.name or first.long_name, first.stamp
        numbers = {each.stamp.number for each in person}
        if stamp.id not in ("", name):
            name = f"{name} ({stamp.id})"
        elif stamp.number and (
            stamp.anonymous or len(self.keys_in) == len(numbers) == 1
        ):
            name = first.long_name
        in_one_class = first.group and all(x.group == first.group for x in person)
        prefix = f"{first.group}/" if in_one_class else ""
        return [
            prefix + name,
            prefix + first.long_name,
            str(first.folder / first.entry),
        ]

    def _doubts(self, person: Person, is_listed: bool, has_namesake: bool) -> list[str]:
        doubts = [doubt for each in person for doubt in each.doubts]
        for each in person:
            match = self.matches[each]
            if not each.name:
                doubt = _("Nothing says whose this is. Rename it, and mark again.")
                doubts.append(doubt)
            elif is_listed and (match.strength == BY_PART or match.other_name):
                doubt = _("The name {name} was matched to this learner.")
                doubts.append(doubt.format(name=each.name))
            elif not is_listed and match.entries:
                doubt = _("On the roster, this may be: {names}")
                doubts.append(
                    doubt.format(names=", ".join(map(str, match.entries[:5])))
                )
            elif not is_listed and self.roster.entries:
                doubts.append(_("This name is not on the roster."))
            elif has_namesake and not is_listed:
                doubts.append(
                    _("Another row has this name, and may be the same person.")
                )
            if each.stamp.name and CLASS.fullmatch(each.name):
                doubts.append(_("This may be a group's work. It counts only here."))
        return list(dict.fromkeys(doubts))


def _give_names(options: dict[Learner, list[str]]) -> None:
    """Give each the first of their names that nobody else would have."""
    for step in range(3):
        uses = Counter(learner.name.casefold() for learner in options)
        for learner, names in options.items():
            if step == 0 or uses[learner.name.casefold()] > 1:
                learner.name = names[: step + 1][-1]
    uses, seen = Counter(each.name.casefold() for each in options), Counter[str]()
    for learner in options:
        if uses[key := learner.name.casefold()] > 1:
            seen[key] += 1
            learner.name += f" #{seen[key]}"
