"""Read a class list as teachers and their systems really save it."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.labels import CLASS, HAN, words
from gomoku_lesson.language import _
from gomoku_lesson.system_errors import reason_with_path
from gomoku_lesson.text import decode

MAX_MEGABYTES = 5
LONGEST_CELL = 300
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and old .xls
# Each is matched against a heading in lower case, with only its letters left.
HEADINGS = {
    "first": "(student)?(first|given|fore)(names?)?|名|名字",
    "last": "(student)?(last|family|sur)(name)?|姓|姓氏",
    "name": "(students?|learners?|pupils?|full|display|sortable)(name)?|names?"
    "|(学生)?姓名|学生|全名",
    "id": "(student|learner|pupil|user|sisuser|sislogin|login|integration)?id(number)?"
    "|(student|roll|candidate)(no|number)|identifier|username|login"
    "|(student|school)?e?mail(address)?|学号|学籍号|考号|账号|用户名|(学生)?(id号?|编号)"
    "|(电子)?(邮箱|邮件)(地址)?|email地址",
    "class": "section|class|group|form|homeroom|rootaccount|班级",
}
NAMES = ("first", "last", "name")
# Rows that gradebooks add, and the titles and totals that teachers do.
NOT_A_PERSON = re.compile(
    r"points( possible)?|student, test|test student|date|class average|sep=.?|#.*"
    r"|(total|合计|总计|共)([\W\d].*)?|.*(\b(roster|list|register)\b|名单|名册).*",
    re.IGNORECASE,
)
ID = re.compile(r"[^\s<>()]+@[^\s<>()]+|[a-zA-Z]*\d{3}[\w-]*", re.ASCII)
Table = list[list[str]]


@dataclass(eq=False)
class Entry:
    """One person on the list."""

    name: str
    ids: list[str]  # Numbers, usernames and addresses.
    cells: dict[str, str]  # All that says who they are, by heading, as it was written.

    def __str__(self) -> str:
        return f"{self.name} ({self.ids[0]})" if self.ids else self.name


def read_roster(path: Path) -> list[Entry]:
    """Everybody on the list, in its order."""
    text = _text(path)
    try:
        tables = [_table(text, delimiter) for delimiter in "\t;,"]
    except csv.Error as error:
        raise _no_names(path) from error
    headings, rows = max(map(_under_headings, tables), key=_fit)
    if not headings:
        headings, rows = _without_headings(rows)
    kinds = _kinds(headings, rows)
    if any(headings.count(each) > 1 for each in headings if _kind(each) in NAMES):
        message = _("{path} has lists side by side. Put one below the other.")
        raise ClassroomError(message.format(path=path))
    entries: dict[object, Entry] = {}
    for number, row in enumerate(rows):
        if row != headings and (entry := _entry(headings, kinds, row)):
            if any(re.fullmatch(r"\d[.,]\d+E\+\d+", each) for each in entry.ids):
                message = _(
                    "In {path}, a spreadsheet has cut an id short: {entry}. "
                    "Export the list again, or format that column as text."
                )
                raise ClassroomError(message.format(path=path, entry=entry))
            entries.setdefault((entry.name, tuple(entry.ids) or number), entry)
    if not entries:
        raise _no_names(path)
    return list(entries.values())


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise ClassroomError(reason_with_path(error)) from error
    if data.startswith(WORKBOOK_STARTS):
        message = _('{path} is not plain text. Save it as "CSV UTF-8", and name that.')
        raise ClassroomError(message.format(path=path))
    if len(data) > MAX_MEGABYTES * 2**20:
        message = _("The file is larger than {megabytes} MB.")
        raise ClassroomError(f"{path}: " + message.format(megabytes=MAX_MEGABYTES))
    text = decode(data)
    if text is None or "\0" in text or text.startswith(("%PDF", "<", "{")):
        raise _no_names(path)
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x1a]", "", text))


def _no_names(path: Path) -> ClassroomError:
    message = _(
        "No class list was found in {path}. It needs a name on each line, "
        'or a CSV table with a heading such as "Name".'
    )
    return ClassroomError(message.format(path=path))


def _table(text: str, delimiter: str) -> Table:
    lines = io.StringIO(text, newline=None)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    cleaned = (list(map(_cell, row)) for row in rows)
    return [row for row in cleaned if any(row)]


def _cell(text: str) -> str:
    # ="007" and '007 are how spreadsheets are told to keep a zero.
    text = re.sub(r"""^="(.*)"$|^'(?=\d)""", r"\1", text[:LONGEST_CELL])
    return " ".join(text.split())


def _kind(heading: str) -> str:
    letters = re.sub(r"\(.*\)|[\W_]", "", heading.casefold())
    return next(
        (k for k, known in HEADINGS.items() if re.fullmatch(known, letters)), ""
    )


def _known(row: list[str]) -> int:
    return sum(_kind(cell) in (*NAMES, "id") for cell in row)


def _under_headings(table: Table) -> tuple[list[str], Table]:
    """The row of headings if there is one, and what stands below it."""
    best = max(table[:20], key=_known, default=[])
    return (best, table[table.index(best) + 1 :]) if _known(best) else ([], table)


def _fit(reading: tuple[list[str], Table]) -> tuple[int, int]:
    """How well a delimiter did. Under a lone heading, "Lee, Ann" is one cell."""
    headings, rows = reading
    return _known(headings), 0 if len(headings) == 1 else sum(len(r) > 1 for r in rows)


def _without_headings(rows: Table) -> tuple[list[str], Table]:
    """Each line holds a name, and perhaps ids. Its cells need not line up."""
    people = []
    for row in rows:
        row[0] = re.sub(r"^(\d{1,3}[.)、]|[-*•]) *(?!\d)", "", row[0])
        if NOT_A_PERSON.fullmatch(row[0]):
            continue
        cells = [cell for cell in row if not CLASS.fullmatch(cell)]
        ids = [i for c in cells for i in ([c] if c.isdigit() else ID.findall(c))]
        texts = [
            ID.sub("", cell).strip(" <>()") for cell in cells if not cell.isdigit()
        ]
        names = [text for text in texts if text and text not in ("男", "女")][:2]
        whole = names and re.search(rf" |[{HAN}]{{2}}", names[0]) and ids
        people.append([names[0] if whole else ", ".join(names), *ids])
    people = [person for person in people if any(person)]
    if len(people) > 2 and all(len(person) > 1 for person in people[1:]):
        people = [person for person in people if len(person) > 1]  # Not a title.
    width = max(map(len, people), default=1)
    return ["Name", *(f"ID ({n})" if n > 1 else "ID" for n in range(1, width))], people


def _kinds(headings: list[str], rows: Table) -> list[str]:
    """What each column holds. Only e-mail addresses show it under any heading."""
    kinds = [_kind(heading) for heading in headings]
    for column, kind in enumerate(kinds):
        addresses = sum("@" in "".join(row[column : column + 1]) for row in rows)
        if not kind and addresses > len(rows) / 2 and "id" not in kinds:
            kinds[column] = "id"
    return kinds


def _plain_id(cell: str) -> str:
    """Without what a spreadsheet does to numbers, and to empty cells."""
    if re.fullmatch(r"\d{1,3}([,. ]\d{3})+|\d+[.,]0", cell):
        return re.sub(r"[.,]0$|\D", "", cell)
    return "" if re.fullmatch(r"-|n/a|N/A|NaN|#.*", cell) else cell


def _entry(headings: list[str], kinds: list[str], row: list[str]) -> Entry | None:
    cells = zip(kinds, row + [""] * len(headings), strict=False)
    row = [_plain_id(cell) if kind == "id" else cell for kind, cell in cells]
    columns = [each for each in zip(headings, kinds, row, strict=False) if each[1]]
    by_kind = {kind: cell for _heading, kind, cell in reversed(columns) if cell}
    ids = [cell for _heading, kind, cell in columns if kind == "id" and cell]
    first, last, name = (by_kind.get(kind, "") for kind in NAMES)
    if first and last:
        name = last + first if re.match(f"[{HAN}]", last) else f"{first} {last}"
    elif name and "last" in kinds:  # Beside "Surname", "Name" is the first name.
        name = name if last in name else f"{name} {last}"
    name = name or first or last or next(iter(ids), "")
    if not words(name) or NOT_A_PERSON.fullmatch(name):
        return None
    return Entry(name, ids, {heading: cell for heading, _kind, cell in columns})
