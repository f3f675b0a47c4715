"""Bring the Chinese catalogue in line with the messages in the package.

Run: python tools/update_catalogue.py, then translate the entries left empty.
"""

from pathlib import Path

from babel.messages import Catalog, extract, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "gomoku_lesson"
CATALOGUE = PACKAGE / "locale" / "zh.po"
HEADER = rb"""msgid ""
msgstr ""
"Language: zh\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

"""


def messages() -> list[str | tuple[str, ...]]:
    """Everything passed to _(), N_() or ngettext(), file by file."""
    return [found[2] for found in extract.extract_from_dir(PACKAGE)]


def translations() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file)


def save(catalogue: Catalog) -> None:
    with CATALOGUE.open("wb") as file:
        file.write(HEADER)  # Babel's own is full of placeholders and today's date
        pofile.write_po(file, catalogue, width=0, omit_header=True)


def main() -> None:
    catalogue, wanted = translations(), messages()
    for entry in list(catalogue):
        if entry.id and entry.id not in wanted:
            del catalogue[entry.id]
    for message in wanted:
        if message not in catalogue:
            catalogue.add(message)
            print("to translate:", message)
    save(catalogue)


if __name__ == "__main__":
    main()
