"""The tables of lessons, exercises and mistakes, made from what they list.

A page asks for one with a comment such as `<!-- table: lessons -->` above a table. The
heading of that table is the page's own, and its rows are written here.
"""

import re
from collections import defaultdict
from pathlib import Path

from gomoku_lesson.exercises import mistake_text
from gomoku_lesson.exercises.mistakes import IN_ANY_EXERCISE
from gomoku_lesson.lessons.catalogue import EXERCISES
from tools.lessons.source import PROJECT, LessonSource, SourceCell, SourceError
from tools.lessons.words import read_chinese, translated

TABLE = re.compile(
    r"(?P<top><!-- table: (?P<name>[\w ]+) -->\n\|.*\n\|.*)(?P<rows>(\n\|.*)*)"
)
Row = list[str]


def pages(lessons: list[LessonSource]) -> dict[Path, str]:
    """Each page of the manual that has such a table, as it should read."""
    paths = [*PROJECT.glob("README*.md"), *PROJECT.glob("docs/**/*.md")]
    texts = {path: path.read_text("utf-8") for path in sorted(paths)}
    return {
        path: filled(text, lessons, "zh" if _is_chinese(path) else "en")
        for path, text in texts.items()
        if TABLE.search(text)
    }


def filled(text: str, lessons: list[LessonSource], language: str) -> str:
    """The text with fresh rows in each table that asks for them."""

    def fill(table: re.Match[str]) -> str:
        shown = lessons
        if language == "zh":
            shown = [translated(each, read_chinese(each)) for each in lessons]
        match table["name"]:
            case "lessons":
                folder = "notebooks/zh/" if language == "zh" else "notebooks/"
                rows = [[_link(each, folder), each.builds] for each in shown]
            case "questions":
                rows = [[_link(each), _question(each)] for each in shown if each.number]
            case "exercises":
                rows = [_exercises(each) for each in lessons if each.number]
            case "mistakes":
                rows = _mistakes(table["rows"])
            case other:
                raise SourceError(f"There is no table called {other!r}.")
        return table["top"] + "".join(f"\n| {' | '.join(row)} |" for row in rows)

    return TABLE.sub(fill, text)


def _is_chinese(page: Path) -> bool:
    return page.parent.name == "zh" or ".zh" in page.suffixes


def _link(lesson: LessonSource, folder: str = "") -> str:
    title = _opening(
        lesson, r"^# (?:\d+\. |第 \d+ 课\W*)?(.+)", "its title, as '# 1. Title'"
    )
    return f"[{lesson.number}. {title}]({folder}{lesson.name}.ipynb)"


def _question(lesson: LessonSource) -> str:
    return _opening(lesson, r"^\*\*(.+)\*\*$", "its question, as a paragraph in bold")


def _opening(lesson: LessonSource, pattern: str, what: str) -> str:
    if found := re.search(pattern, lesson.cells[0].text, re.MULTILINE):
        return found[1]
    raise SourceError(f"The first cell of {lesson.name} lacks {what}.")


def _exercises(lesson: LessonSource) -> Row:
    cells = [cell for cell in lesson.cells if cell.exercise]
    needed = [_signature(cell) for cell in cells if "stretch" not in cell.tags]
    optional = [_signature(cell) for cell in cells if "stretch" in cell.tags]
    return [f"{lesson.number:02}", ", ".join(needed), ", ".join(optional)]


def _signature(cell: SourceCell) -> str:
    return "`" + re.findall(rf"def ({cell.exercise}\(.*\)):", cell.text)[0] + "`"


def _mistakes(old_rows: str) -> list[Row]:
    """A new id is described by the learner's sentence, until someone shortens that."""
    described = dict(re.findall(r"\| `(\w+)` \| (.+) \| .+ \|", old_rows))
    general = {mistake.id for mistake in IN_ANY_EXERCISE}
    lessons = defaultdict(set)
    for exercise in EXERCISES.values():
        for mistake in (*exercise.mistakes, *IN_ANY_EXERCISE):
            lessons[mistake.id].add(f"{exercise.lesson:02}")
            sentence = mistake_text(exercise.id, mistake.id).replace("|", r"\|")
            described.setdefault(mistake.id, " ".join(sentence.split()))
    return [
        [
            f"`{name}`",
            described[name],
            "any" if name in general else ", ".join(sorted(lessons[name])),
        ]
        for name in sorted(lessons, key=lambda name: (name not in general, name))
    ]
