"""The words of a lesson, and their Chinese in the zh.po beside it."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from babel.messages import Catalog, pofile

from tools.lessons.source import LessonSource, SourceCell, SourceError
from tools.update_catalogue import write_po

# Given some English, and whether it needs an entry, gives the words to use instead.
Reword = Callable[[str, bool], str]

PARAGRAPH = re.compile(r"(?:^```(?s:.*?)^```$|^.+$)(?:\n.+$)*", re.MULTILINE)
# Not tokenize: it sees a starter line as one comment, and its f-strings differ between
# versions of Python.
COMMENT_OR_STRING = re.compile(
    r"""
    \#\#\#.* | \#\|
    | \#\ *(?P<comment>.*)
    | (?P<prefix>\b[fFrRbB]{1,2})?(?P<quote>"{3}|'{3}|"|')
      (?P<string>(?s:\\.|[^\\])*?)(?P=quote)
    """,
    re.VERBOSE,
)
FIELD = re.compile(r"\{[^{}]*\}")
WORD = re.compile(r"(?<![\w\\#])[A-Za-z][a-z]+\b")
# What stands just before a string that is a name, and before one that is surely shown.
BEFORE_A_NAME = re.compile(r"(\b(check|hint|predict|starter)\(|[\w\])]\[)$")
BEFORE_SHOWN = re.compile(
    r"(\bprint\(([^()]|\([^()]*\))*|\b(description|title|[xy]?label|caption)=)$"
)


def translated(lesson: LessonSource, chinese: dict[str, str]) -> LessonSource:
    """The lesson in Chinese, as far as `chinese` goes."""
    return _reworded(lesson, lambda english, _needed: chinese.get(english) or english)


def entries(lesson: LessonSource, chinese: dict[str, str]) -> dict[str, str]:
    """What the lesson's .po file should hold, in order. New English has ""."""
    found = {}

    def note(english: str, needed: bool) -> str:
        if needed or english in chinese:
            found[english] = chinese.get(english, "")
        return english

    _reworded(lesson, note)
    return found


def po_file(lesson: LessonSource) -> Path:
    return lesson.path.with_name("zh.po")


def read_chinese(lesson: LessonSource) -> dict[str, str]:
    return {
        str(entry.id): "" if entry.fuzzy else str(entry.string)
        for entry in _catalogue(lesson)
        if entry.id
    }


def update_po_file(lesson: LessonSource) -> list[str]:
    """Add empty entries for new English and drop the unused. Gives the empty ones."""
    before, chinese = _catalogue(lesson), read_chinese(lesson)
    wanted = entries(lesson, chinese)
    dropped = [each for each in chinese if each not in wanted and chinese[each]]
    catalogue = Catalog("zh")
    for english, words in wanted.items():
        notes = []
        if not words:  # A reworded paragraph seldom needs all-new Chinese.
            notes = before[english].user_comments if english in before else []
            for earlier in get_close_matches(english, dropped, n=1):
                notes = f"Before: {chinese[earlier]}".splitlines()
        catalogue.add(english, words, user_comments=notes).flags.clear()
    po_file(lesson).parent.mkdir(exist_ok=True)
    write_po(po_file(lesson), catalogue)
    return [english for english, words in wanted.items() if not words]


def _catalogue(lesson: LessonSource) -> Catalog:
    if not po_file(lesson).exists():
        return Catalog("zh")
    with po_file(lesson).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def _reworded(lesson: LessonSource, reword: Reword) -> LessonSource:
    builds = reword(lesson.builds, True)
    cells = tuple(replace(cell, text=_text(cell, reword)) for cell in lesson.cells)
    return replace(lesson, builds=builds, cells=cells)


def _text(cell: SourceCell, reword: Reword) -> str:
    if cell.kind == "code":
        code = COMMENT_OR_STRING.sub(lambda found: _in_code(found, reword), cell.text)
        if _without_words(code) != _without_words(cell.text):
            raise SourceError(f"The Chinese changes the code of this cell:\n{code}")
        return code
    return PARAGRAPH.sub(
        lambda found: reword(found[0], _has_prose(found[0])), cell.text
    )


def _has_prose(paragraph: str) -> bool:
    return bool(WORD.search(re.sub(r"(?s)```.*?```|`.*?`|</?\w+>", "", paragraph)))


def _in_code(found: re.Match[str], reword: Reword) -> str:
    part = "comment" if found["comment"] else "string"
    before = found.string[: found.start()]
    if not found[part] or (part == "string" and BEFORE_A_NAME.search(before)):
        return found[0]
    words = WORD.findall(FIELD.sub("", found[part]))
    if part == "comment" or len(found["quote"]) == 3 or BEFORE_SHOWN.search(before):
        needed = bool(words)
    elif re.search(r"\w=$", before) and " " not in found[part]:
        return found[0]  # A setting, such as rule="renju".
    else:
        needed = len(words) > 1 and " " in found[part]
    start, end = (place - found.start() for place in found.span(part))
    return found[0][:start] + reword(found[part], needed) + found[0][end:]


def _without_words(code: str) -> str:
    def fields(found: re.Match[str]) -> str:
        is_f_string = "f" in (found["prefix"] or "").lower()
        return str(sorted(FIELD.findall(found[0]) if is_f_string else []))

    return COMMENT_OR_STRING.sub(fields, code)
