"""The manifest: the file at the top of a hand-in zip that says whose work it is."""

import json
from dataclasses import asdict, dataclass

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _

MANIFEST = "gomoku-hand-in.json"
FORMAT = 1
LARGEST_MANIFEST = 100_000  # bytes


@dataclass(frozen=True)
class Manifest:
    name: str
    made: str = ""  # in UTC by the learner's clock, as 2027-01-31T09:30:00+00:00

    def to_bytes(self) -> bytes:
        fields = {"format": FORMAT, **asdict(self)}
        return json.dumps(fields, ensure_ascii=False, indent=1).encode()


def read_manifest(data: bytes) -> Manifest:
    """Raises a GomokuError that says why, if it cannot be read."""
    try:
        fields = json.loads(data[:LARGEST_MANIFEST])
    except (ValueError, RecursionError):
        fields = None
    message = _("{file} is damaged, so it does not say whose work this is.")
    match fields:
        case {"format": int(number)} if number > FORMAT:
            message = _("{file} was made by a newer version of the course.")
        case {"format": 1, "name": str(name)} if tidy_name(name):
            return Manifest(tidy_name(name), str(fields.get("made", "")))
    raise GomokuError(message.format(file=MANIFEST))


def tidy_name(name: str) -> str:
    """On one line, with single spaces and nothing that cannot be printed."""
    return "".join(filter(str.isprintable, " ".join(name.split()))).strip()
