"""The words of a lesson, and their Chinese in the zh.po beside it."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from babel.messages import Catalog

from tools.lessons.questions import messages_of_questions
from tools.lessons.source import PARAGRAPH, LessonSource, SourceCell, SourceError
from tools.po_files import (
    CATALOGUE,
    PACKAGE,
    MessageId,
    messages_in,
    read_po,
    translations,
    write_po,
)

Chinese = dict[MessageId, MessageId]
# Given some English, and whether it needs an entry, gives the words to use instead.
Reword = Callable[[str, bool], str]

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
BEFORE_A_NAME = re.compile(r"(\b(check|exit_answer|hint|predict|starter)\(|[\w\])]\[)$")
BEFORE_SHOWN = re.compile(
    r"(\bprint\(([^()]|\([^()]*\))*|\b(description|title|[xy]?label|caption)=)$"
)


def translated(lesson: LessonSource, chinese: Chinese) -> LessonSource:
    """The lesson in Chinese, as far as `chinese` goes."""
    return _reworded(lesson, lambda english, _needed: chinese.get(english, english))


def entries(lesson: LessonSource, chinese: Chinese) -> dict[MessageId, str | None]:
    """The English that the lesson's .po file should hold, in order.

    A message that the package translates as it runs comes with the name of its file.
    """
    found: dict[MessageId, str | None] = {}

    def note(english: str, needed: bool) -> str:
        if needed or english in chinese:
            found[english] = None
        return english

    _reworded(lesson, note)
    uses = [(lesson.path.name, each) for each in messages_of_questions(lesson)]
    uses += messages_in(lesson.path.parent)
    shared = {entry.id for entry in read_po(CATALOGUE.glob("*.po"))}
    return found | {message: file for file, message in uses if message not in shared}


def po_file(lesson: LessonSource) -> Path:
    return lesson.path.with_name("zh.po")


def read_chinese(lesson: LessonSource) -> Chinese:
    return translations(read_po([po_file(lesson)]))


def all_chinese() -> Chinese:
    """What has been translated anywhere: in the package, or in any lesson."""
    return translations(read_po(PACKAGE.rglob("*.po")))


def update_po_file(lesson: LessonSource, elsewhere: Chinese) -> list[MessageId]:
    """Add entries for new English and drop the unused. Gives those left empty."""
    before = read_po([po_file(lesson)])
    chinese, comments = translations(before), {e.id: e.user_comments for e in before}
    wanted = entries(lesson, chinese)
    dropped = [each for each in chinese if each not in wanted and isinstance(each, str)]
    catalogue, empty = Catalog("zh"), []
    for english, file in wanted.items():
        notes = []
        if not (words := chinese.get(english) or elsewhere.get(english)):
            empty.append(english)
            notes = comments.get(english, [])
            # A reworded paragraph seldom needs all-new Chinese.
            for earlier in get_close_matches(str(english), dropped, n=1):
                notes = f"Before: {chinese[earlier]}".splitlines()
        locations = [(file, None)] if file else []
        catalogue.add(english, words, locations, user_comments=notes).flags.clear()
    write_po(po_file(lesson), catalogue)
    return empty


def _reworded(lesson: LessonSource, reword: Reword) -> LessonSource:
    builds = reword(lesson.builds, True)
    cells = tuple(replace(cell, text=_text(cell, reword)) for cell in lesson.cells)
    notes = _text(SourceCell("markdown", lesson.notes), reword)
    return replace(lesson, builds=builds, cells=cells, notes=notes)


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
