"""Read the names that Moodle, Canvas and Blackboard give to what they hand over.

Google Classroom adds nothing that a person might not have typed: see `names`.
"""

import re
from dataclasses import dataclass, replace

from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.names import NameReader
from gomoku_lesson.language import _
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
# A receipt starts like "Name: Ann Lee (alee)".
RECEIPT = re.compile(r"[^:：\n]+[:：]\s*(?P<name>.+?)\s*[(（](?P<id>[^()\n]+)[)）]\s*")


@dataclass(frozen=True)
class Stamp:
    """What a system wrote into one name."""

    name: str = ""
    id: str = ""  # Theirs for good.
    number: str = ""  # Theirs in this assignment.
    own_name: str = ""  # What the learner called the file.
    typed: bool = False  # It holds what they typed into a box.
    receipt: bool = False
    anonymous: bool = False
    system: str = ""  # Whose `id` it is: each system has its own for one person.

    def explain(self, file: File) -> None:
        """Say why a file that the system itself wrote is left out."""
        if self.receipt:
            file.problem, file.routine = _("It is Blackboard's receipt."), True
        elif self.typed and file.kind == "other":
            file.problem = _("It is text or a link that was typed in, not a file.")


def read_stamps(entries: dict[str, File], names: NameReader) -> dict[str, Stamp]:
    """The stamp of each name in one folder that has one."""
    found = {name: _moodle(name) or _canvas(name, names) for name in entries}
    stamps = {name: stamp for name, stamp in found.items() if stamp}
    return stamps | _blackboard(entries)


def _moodle(entry: str) -> Stamp | None:
    if not (match := MOODLE.fullmatch(entry)):
        return None
    name, number = match["name"], match["number"] or ""
    typed, anonymous = match["kind"] == "onlinetext", name in MOODLE_ANONYMOUS
    return Stamp(name, "", number, match["own"], typed, anonymous=anonymous)


def _canvas(entry: str, names: NameReader) -> Stamp | None:
    if not (match := CANVAS.fullmatch(entry)):
        return None
    if match["name"] and (  # Look-alikes: img_2024_1130_1.jpg, ann_7_11_monte_carlo
        not names.people(match["name"])
        or match["name"].isdigit()
        or (match["upload"] or "").startswith(tuple(names.lessons))
    ):
        return None
    own_name = re.sub(r"-\d+(?=\.\w+$)", "", match["own"] or "")  # Uploaded again.
    name, user = (match[part] or match["anonymous"] for part in ("name", "id"))
    stamp = Stamp(name, user, "", own_name, bool(match["text"]), system="Canvas")
    return replace(stamp, anonymous=not match["name"])


def _blackboard(entries: dict[str, File]) -> dict[str, Stamp]:
    """The stamps. A receipt gives the name, as titles can hold underscores too."""
    matches = [match for name in entries if (match := BLACKBOARD.fullmatch(name))]
    receipts = {x["start"]: _first_line(entries[x[0]]) for x in matches if not x["own"]}
    stamps = {}
    for match in matches:
        name = user = match["start"].partition("_")[2]
        if receipt := RECEIPT.fullmatch(receipts.get(match["start"], "")):
            name, user = receipt.groups()
        stamps[match[0]] = Stamp(
            name,
            user,
            "",
            match["own"] or "",
            receipt=not match["own"],
            system="Blackboard",
        )
    return stamps


def _first_line(file: File) -> str:
    data = file.read()[:2000] if file.path else b""
    return decode(re.split(rb"[\r\n]", data)[0]) or ""
