"""Bring the Chinese catalogue in line with the messages in the package.

Run: python tools/update_catalogue.py, then translate the entries left empty.
"""

from pathlib import Path

from babel.messages import Catalog, Message, extract, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "gomoku_lesson"
CATALOGUE = PACKAGE / "locale" / "zh"
HEADER = rb"""msgid ""
msgstr ""
"Language: zh\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

"""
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
READERS = [("**.py", "python"), ("**.html", "jinja2")]
MessageId = str | tuple[str, ...]


def messages() -> dict[MessageId, str]:
    """Everything passed to _(), N_() or ngettext(), with the name of its file."""
    found = extract.extract_from_dir(PACKAGE, READERS, {"**.html": {"silent": "no"}})
    uses = [(Path(each[0]).as_posix(), each[2]) for each in found]
    home: dict[MessageId, str] = {}
    for part in [*PARTS, ""]:
        for path, message in uses:
            if path.startswith(part):
                home.setdefault(message, f"{Path(part).name or 'other'}.po")
    return home


def translations() -> list[Message]:
    entries = []
    for path in sorted(CATALOGUE.glob("*.po")):
        with path.open("rb") as file:
            entries += [entry for entry in pofile.read_po(file) if entry.id]
    return entries


def write_po(path: Path, catalogue: Catalog, sort: bool = False) -> None:
    with path.open("wb") as file:
        file.write(HEADER)  # Babel's own is full of placeholders and today's date
        pofile.write_po(file, catalogue, width=0, omit_header=True, sort_output=sort)


def main() -> None:
    known = {entry.id: entry.string for entry in translations()}
    catalogues = {path.name: Catalog("zh") for path in CATALOGUE.glob("*.po")}
    for message, name in messages().items():
        catalogues.setdefault(name, Catalog("zh")).add(message, known.get(message))
        if message not in known:
            print(f"to translate in {name}:", message)
    for name, catalogue in catalogues.items():
        write_po(CATALOGUE / name, catalogue, sort=True)


if __name__ == "__main__":
    main()
