"""Read the names that Moodle, Canvas and Blackboard give to what they hand over.

Google Classroom adds nothing that a person might not have typed: see `claims`.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.labels import CLASS, Labels
from gomoku_lesson.text import decode

# A folder, or the start of a file's name. The number changes with each assignment.
MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<number>\d+))?_+assignsubmission_(?P<kind>[a-z]+)_?(?P<own>.*)"
)
MOODLE_ANONYMOUS = ("Participant", "参与者")
# Surname first and in lower case, then the learner's id, then the upload's.
CANVAS = re.compile(
    r"((LATE_)?(?P<anonymous>anon_[a-zA-Z\d]{5})"
    r"|(?P<name>[^A-Z\s]+?)([_-](LATE|late))?_(?P<id>[1-9]\d*))"
    r"_((?P<text>text|link)\.html|(?P<upload>[1-9]\d*_(?P<own>.+)))"
)
# "attempt" is in the teacher's language. A bare .txt is the receipt.
BLACKBOARD = re.compile(
    r"(?P<start>.+_.+?)_[^\W\d_]+_\d{4}(-\d\d){5}(\.txt|_(?P<own>.+))"
)
RECEIPT = re.compile(r"[^:：\n]+[:：]\s*(?P<name>.+?)\s*[(（](?P<id>[^()\n]+)[)）]\s*")


@dataclass(frozen=True)
class Stamp:
    """What a system wrote into one name."""

    name: str
    id: str = ""  # Theirs for good.
    number: str = ""  # Theirs in this assignment.
    own_name: str = ""  # What the learner called the file.
    typed: bool = False  # It holds what they typed into a box.
    receipt: bool = False
    system: str = ""  # Whose `id` it is: each system has its own for one person.


def read_stamps(entries: dict[str, File], labels: Labels) -> dict[str, Stamp]:
    """The stamp of each name in one folder that has one."""
    found = {name: _moodle(name) or _canvas(name, labels) for name in entries}
    stamps = {name: stamp for name, stamp in found.items() if stamp}
    return stamps | _blackboard(entries, labels)


def _moodle(entry: str) -> Stamp | None:
    if not (match := MOODLE.fullmatch(entry)):
        return None
    name, number = match["name"], match["number"] or ""
    group, _hyphen, member = name.partition("-")  # Before 4.1, each member has a copy.
    if member and (CLASS.fullmatch(group) or group == "Default group"):
        name = member
    stamp = Stamp(name, "", number, match["own"], typed=match["kind"] == "onlinetext")
    if name in MOODLE_ANONYMOUS:
        return replace(stamp, name=f"{name}_{number}", number="")
    return stamp


def _canvas(entry: str, labels: Labels) -> Stamp | None:
    if not (match := CANVAS.fullmatch(entry)):
        return None
    if match["name"] and (  # Look-alikes: img_2024_1130_1.jpg, ann_7_11_monte_carlo
        labels.is_vague(labels.person(match["name"]))
        or (match["upload"] or "").startswith(tuple(labels.lesson_names))
    ):
        return None
    own_name = re.sub(r"-\d+(?=\.\w+$)", "", match["own"] or "")  # Uploaded again.
    name, user = (match[part] or match["anonymous"] for part in ("name", "id"))
    return Stamp(name, user, "", own_name, bool(match["text"]), system="Canvas")


def _blackboard(entries: dict[str, File], labels: Labels) -> dict[str, Stamp]:
    """Both the assignment's title and the username can hold underscores."""
    matches = [match for name in entries if (match := BLACKBOARD.fullmatch(name))]
    people = {
        match["start"]: person
        for match in matches
        if not match["own"] and (person := _receipt(entries[match[0]]))
    }
    starts = {match["start"] for match in matches}
    titles = {start.removesuffix(each.id) for start, each in people.items()}
    for start in starts - people.keys():
        before = [start[: bar.end()] for bar in re.finditer("_", start)]
        likely = [
            title
            for title in before
            if title in titles
            or labels.is_vague(labels.person(title))
            or all(other.startswith(title) for other in starts)
        ]
        username = start.removeprefix((likely or before)[-1])
        people[start] = Stamp(username, username)
    return {
        match[0]: replace(
            people[match["start"]],
            own_name=match["own"] or "",
            receipt=not match["own"],
            system="Blackboard",
        )
        for match in matches
    }


def _receipt(file: File) -> Stamp | None:
    """Its first line is like "Name: Ann Lee (alee)"."""
    with suppress(ClassroomError):
        text = decode(re.split(rb"[\r\n]", file.read()[:2000])[0]) or ""
        if match := RECEIPT.fullmatch(text):
            return Stamp(match["name"], match["id"])
    return None
