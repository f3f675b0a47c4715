"""Bring the Chinese catalogue in line with the messages in the package.

Run: python tools/update_catalogue.py, then translate the entries left empty.
"""

from pathlib import Path

from babel.messages import Catalog, extract, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "gomoku_lesson"
CATALOGUE = PACKAGE / "locale" / "zh.po"


def messages() -> list[str | tuple[str, ...]]:
    """Everything passed to _(), N_() or ngettext(), file by file."""
    return [found[2] for found in extract.extract_from_dir(PACKAGE)]


def translations() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    old = translations()
    for message in messages():
        if message not in old:
            print("to translate:", message)
    new = Catalog("zh", header_comment="# Simplified Chinese.", fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in messages():
        new.add(message, old[message].string if message in old else "")
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, new, width=0)


if __name__ == "__main__":
    main()
