"""Read a class list. Headings find the names, and values find the ids."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.names import CLASS, HAN, words
from gomoku_lesson.classroom.intake.tables import Table, read_tables
from gomoku_lesson.language import _

# Searched for in a heading in lower case. The first that is found gives its kind.
HEADINGS = {
    "other": r"parent|guardian|teacher|course|middle|access|score|total|\(\d+\)"
    r"|\b(marks?|grades?|pts|points|born|dob)\b|birth|phone"
    r"|家长|教师|课程|成绩|分数|序号|出生|电话",
    "id": r"\b(id|identifier|login|e?-?mail)\b|user ?name|[学工考账编籍]号|邮[箱件]"
    r"|用户名|\b(student|roll|candidate) ?(id|no\b|number|#)",
    "class": r"^(section|class|group|form|homeroom|root account|klasse)\b|班级",
    "both": r"(last|sur) ?name.*(first|given)|first ?name.*(last|sur)|姓名|全名",
    "first": r"\b(first|given|fore|vor) ?names?\b|^(first|given|prénom|名字?)$",
    "last": r"\b(last|family|sur|nach) ?name\b|^(last|apellidos?|姓氏?)$",
    "name": r"\b(full|student)?names?\b|^((student|learner|pupil)s?|nom(bre)?|学生)$",
}
NAMES = ("name", "first", "last")
# Rows that gradebooks and teachers add. One that has an id is kept all the same.
NOT_A_PERSON = re.compile(
    r"(?i)points( possible)?|date|(class )?average|sep=.?|# .*"
    r"|(total|合计|总计|共)([\W\d].*)?"
)
TITLE = re.compile(
    r"(?i)\b(roster|register|(class|student) list|list of|\d\d?[a-z]?)\b(?![.)、])"
    r"|:|名[单册]|班"
)
ID = re.compile(r"[^\s<>()]+@[^\s<>()]+|[a-zA-Z]*\d{3}[\w-]*", re.ASCII)
MEASUREMENT = re.compile(r"[\d.,]+(%|E[+-]0\d)|\d+[.,]\d\d?|\d+([-/.])\d\d?\1\d+")


@dataclass(eq=False)
class Entry:
    """One person on the list."""

    names: list[str]  # The first is the one to show.
    ids: list[str]  # Numbers, usernames and addresses.
    cells: dict[str, str]  # All that says who they are, by heading, as it was written.

    @property
    def name(self) -> str:
        return self.names[0]

    def __str__(self) -> str:
        return f"{self.name} ({self.ids[0]})" if self.ids else self.name


def read_roster(path: Path) -> list[Entry]:
    """Everybody on the list, in its order."""
    tables = list(map(_under_headings, read_tables(path)))
    headings, rows = max(tables, key=_fit, default=([], []))
    if not headings:
        headings, rows = _without_headings(rows)
    elif sheets := [each for x, each in tables if x == headings and each != rows]:
        # A workbook may have a sheet for each class. Under a lone heading they are
        # the same text, split in other ways.
        rows += [row for each in sheets for row in each if len(headings) > 1]
    if any(headings.count(each) > 1 for each in headings if _kind(each) in NAMES):
        message = _("{path} has lists side by side. Put one below the other.")
        raise ClassroomError(message.format(path=path))
    rows = [row for row in rows if row != headings]
    kinds = _column_kinds(headings, rows)
    entries: dict[object, Entry] = {}
    for number, row in enumerate(rows):
        if entry := _entry(headings, kinds, row):
            if any(re.fullmatch(r"\d([.,]\d+)?E\+\d+", each) for each in entry.ids):
                message = _(
                    "In {path}, a spreadsheet has cut an id short: {entry}. "
                    "Export the list again, or format that column as text."
                )
                raise ClassroomError(message.format(path=path, entry=entry))
            entries.setdefault((entry.name, tuple(entry.ids) or number), entry)
    if not entries:
        message = _(
            "No class list was found in {path}. It needs a name on each line, "
            'or a table with a heading such as "Name".'
        )
        raise ClassroomError(message.format(path=path))
    return list(entries.values())


def _kind(heading: str) -> str:
    text = heading.casefold().replace("_", " ").strip(" :：*")
    text = re.sub(f"(?<=[{HAN}]) ", "", text)
    kind = next((k for k, known in HEADINGS.items() if re.search(known, text)), "")
    return "name" if kind == "both" else kind


def _known(row: list[str]) -> int:
    kinds = (_kind(cell) for cell in row if "@" not in cell)
    return sum(kind in (*NAMES, "id") for kind in kinds)


def _under_headings(table: Table) -> tuple[list[str], Table]:
    """The row of headings if there is one, and what stands below it."""
    best = max(table[:20], key=lambda r: (_known(r), sum(map(bool, r))), default=[])
    if _known(best):
        return best, table[table.index(best) + 1 :]
    # In any language, a heading has no digit where everything below it has one.
    has_digit = [[bool(re.search(r"[\d@]", cell)) for cell in row] for row in table]
    if len(table) > 2 and len(table[0]) > 1 and all(table[0]):
        columns = list(zip(*has_digit, strict=False))
        if not any(has_digit[0]) and any(all(each[1:]) for each in columns):
            return table[0], table[1:]
    return [], table


def _fit(reading: tuple[list[str], Table]) -> tuple[int, int, bool]:
    """A score for one way of splitting the text: known headings, then split rows."""
    headings, rows = reading
    split = sum(1 < len(row) <= (len(headings) or len(row)) for row in rows)
    return _known(headings), split, bool(rows)


def _without_headings(rows: Table) -> tuple[list[str], Table]:
    """Headings and rows for a bare list, in which a line holds a name and any ids."""
    titles = [bool(TITLE.search(" ".join(filter(None, row)))) for row in rows]
    while (
        sum(titles) <= len(titles) / 2
        and any(titles[:1])
        and not ID.search(" ".join(rows[0][1:]))
    ):
        rows, titles = rows[1:], titles[1:]
    people = []
    for row in rows:
        row[0] = re.sub(r"^(\d{1,3}[.)、]|[-*•]) *(?!\d)", "", row[0])
        cells = [cell for cell in row if not CLASS.fullmatch(cell)]
        ids = [i for c in cells for i in ([c] if c.isdigit() else ID.findall(c))]
        texts = [ID.sub("", c).strip(" <>()") for c in cells if not c.isdigit()]
        names = [text for text in texts if text and text not in ("男", "女")][:2]
        whole = names and re.search(rf" |[{HAN}]{{2}}", names[0]) and ids
        people.append([names[0] if whole else ", ".join(names), *ids])
    if len(people) > 2 and all(len(person) > 1 for person in people[1:]):
        people = [person for person in people if len(person) > 1]  # Not a title.
    width = max(map(len, people), default=1)
    return ["Name", *(f"ID {n}" if n > 1 else "ID" for n in range(1, width))], people


def _column_kinds(headings: list[str], rows: Table) -> list[str]:
    """What each column holds. The values decide where the heading does not."""
    kinds = list(map(_kind, headings))
    distinct_rows = dict.fromkeys(map(tuple, rows))
    columns = list(zip_longest(headings, *distinct_rows, fillvalue=""))
    for number, (heading, *cells) in enumerate(columns[: len(headings)]):
        values = list(filter(None, map(_plain_id, cells)))
        if kinds[number] or not heading or not values:
            continue
        is_text = not re.search(r"[\d@]", "".join(values))
        if all(map(CLASS.fullmatch, values)):
            kinds[number] = "class"
        elif is_text and not {*kinds} & {*NAMES}:
            kinds[number] = "name"
        elif _are_ids(values, len(cells), has_other_ids="id" in kinds):
            kinds[number] = "id"
    return ["" if kind == "other" else kind for kind in kinds]


def _are_ids(values: list[str], rows: int, has_other_ids: bool) -> bool:
    """Whether most rows have a word of their own here, which is no date or mark."""
    if has_other_ids and all(each.isdigit() and int(each) <= 100 for each in values):
        return False
    usable = {
        each
        for each in values
        if re.fullmatch(r"\d|(?=.*[a-zA-Z\d])\S{2,}", each)
        and not MEASUREMENT.fullmatch(each)
    }
    return len(usable) >= max(0.9 * len(values), rows / 2)


def _plain_id(cell: str) -> str:
    """An id without a spreadsheet's separators or ".0". Its "N/A" is no id."""
    if re.fullmatch(r"\d{1,3}([,. ]\d{3})+|\d+[.,]0", cell):
        return re.sub(r"[.,]0$|\D", "", cell)
    return "" if re.fullmatch(r"-|n/a|#?N/A|NaN|#[A-Z/0]+[!?]", cell) else cell


def _entry(headings: list[str], kinds: list[str], row: list[str]) -> Entry | None:
    columns = [
        (heading, kind, _plain_id(cell) if kind == "id" else cell)
        for heading, kind, cell in zip_longest(headings, kinds, row, fillvalue="")
        if kind
    ]
    ids, names, firsts, lasts = (
        [cell for _heading, kind, cell in columns if kind == wanted and cell]
        for wanted in ("id", *NAMES)
    )
    # Beside only "Surname" or only "Vorname", "Name" is the other half.
    if names and lasts and "first" not in kinds and lasts[0] not in names[0]:
        firsts = [names.pop(0)]
    elif names and firsts and "last" not in kinds and firsts[0] not in names[0]:
        lasts = [names.pop(0)]
    joined = [
        last + first if re.match(f"[{HAN}]", last) else f"{first} {last}"
        for first in firsts
        for last in lasts
    ]
    names = [*joined, *names] or firsts or lasts or ids[:1]
    if not ids and not (names and words(names[0])):
        return None
    if not ids and NOT_A_PERSON.fullmatch(names[0]):
        return None
    return Entry(names, ids, {heading: cell for heading, _kind, cell in columns})
