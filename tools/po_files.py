"""Find the messages in code, and read and write the .po files that translate them."""

from collections.abc import Iterable, Iterator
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
READERS = [("lessons/*/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2")]
KEYWORDS = {**extract.DEFAULT_KEYWORDS, "Mistake": (2,)}
MessageId = str | tuple[str, ...]  # a tuple is a singular and a plural


def messages_in(folder: Path) -> Iterator[tuple[str, MessageId]]:
    """Each text of a _(), N_(), ngettext() or Mistake, after the path of its file."""
    options = {"**.html": {"silent": "no"}}
    found = extract.extract_from_dir(folder, READERS, options, KEYWORDS)
    return ((Path(each[0]).as_posix(), each[2]) for each in found)


def read_po(paths: Iterable[Path]) -> list[Message]:
    entries = []
    for path in sorted(filter(Path.exists, paths)):
        with path.open("rb") as file:
            entries += [e for e in pofile.read_po(file, abort_invalid=True) if e.id]
    return entries


def translations(entries: Iterable[Message]) -> dict[MessageId, MessageId]:
    """The entries that have their Chinese."""
    return {e.id: e.string for e in entries if any(e.string) and not e.fuzzy}


def write_po(path: Path, catalogue: Catalog, sort: bool = False) -> None:
    with path.open("wb") as file:
        file.write(HEADER)  # Babel's own is full of placeholders and today's date
        pofile.write_po(file, catalogue, width=0, omit_header=True, sort_output=sort)
