"""Bring the Chinese catalogue in line with the messages in the package.

Run: python -m tools.update_catalogue, then translate the entries left empty.
"""

from pathlib import Path

from babel.messages import Catalog

from tools.lessons.source import read_lessons
from tools.lessons.words import all_chinese, po_file, update_po_file
from tools.po_files import (
    CATALOGUE,
    PACKAGE,
    MessageId,
    messages_in,
    read_po,
    translations,
    write_po,
)

# A message that several parts use stands once, in the first of them in this order.
PARTS = [
    "core",
    "running",
    "records",
    "players",
    "figures",
    "program",
    "exercises",
    "lessons",
    "widgets",
    "classroom/marking",
    "classroom/results",
    "classroom/intake",
    "classroom/materials",
    "classroom/site",
    "classroom/tournament",
    "classroom",
]


def messages() -> dict[MessageId, str]:
    """Each message outside the lessons' folders, with the name of its .po file."""
    uses = list(messages_in(PACKAGE))
    home: dict[MessageId, str] = {}
    for part in [*PARTS, ""]:
        for path, message in uses:
            if path.startswith(part):
                home.setdefault(message, f"{Path(part).name or 'other'}.po")
    return home


def main() -> None:
    before, wanted = read_po(CATALOGUE.glob("*.po")), messages()
    known = all_chinese() | translations(before)
    catalogues = {path.name: Catalog("zh") for path in CATALOGUE.glob("*.po")}
    for message, name in wanted.items():
        catalogues.setdefault(name, Catalog("zh")).add(message, known.get(message))
        if message not in known:
            print(f"to translate in {name}:", message)
    for name, catalogue in catalogues.items():
        write_po(CATALOGUE / name, catalogue, sort=True)
    # A message may have moved between the package and a lesson.
    for lesson in read_lessons():
        if empty := update_po_file(lesson, known):
            print(f"{len(empty)} to translate in {po_file(lesson)}")


if __name__ == "__main__":
    main()
