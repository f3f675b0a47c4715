"""The parts of the manual that are made from the lessons: tables, and lesson plans.

A page asks for one with a comment such as `<!-- table: lessons -->` above a table. The
heading of that table is the page's own, and its rows are written here.
"""

import re
from collections import defaultdict
from pathlib import Path

from gomoku_lesson.exercises.mistakes import IN_ANY_EXERCISE
from gomoku_lesson.lessons.catalogue import EXERCISES
from tools.lessons.source import PROJECT, LessonSource, SourceError
from tools.lessons.words import read_chinese, translated

TABLE = re.compile(
    r"(?P<top><!-- table: (?P<name>[\w ]+) -->\n\|.*\n\|.*)(?P<rows>(\n\|.*)*)"
)
PLANS = re.compile(r"(?s)(?<=<!-- plans -->\n).*(?=<!-- end of plans -->)")
LESSON_NUMBER = re.compile(r"\b(\d+)\. |第 (\d+) 课")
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
    """The text with fresh plans, and fresh rows in each table that asks for them."""
    shown = lessons = [each for each in lessons if not each.is_extra]
    if language == "zh":
        shown = [translated(each, read_chinese(each)) for each in lessons]

    def fill(table: re.Match[str]) -> str:
        match table["name"]:
            case "lessons":
                folder = "notebooks/zh/" if language == "zh" else "notebooks/"
                rows = [[_link(each, folder), each.builds] for each in shown]
            case "periods":
                rows = [_periods(each) for each in shown if each.number]
            case "weeks":
                rows = _weeks(table["rows"], lessons)
            case "exercises":
                rows = [_exercises(each) for each in lessons if each.number]
            case "mistakes":
                rows = _mistakes()
            case other:
                raise SourceError(f"There is no table called {other!r}.")
        return table["top"] + "".join(f"\n| {' | '.join(row)} |" for row in rows)

    plans = "".join(_plan(each) for each in shown if each.notes)
    return PLANS.sub(lambda _old: f"\n{plans}", TABLE.sub(fill, text))


def _is_chinese(page: Path) -> bool:
    return page.parent.name == "zh" or ".zh" in page.suffixes


def _link(lesson: LessonSource, folder: str) -> str:
    title = re.sub(r"^(\d+\. |第 \d+ 课\W*)", "", _heading(lesson))
    return f"[{lesson.number}. {title}]({folder}{lesson.name}.ipynb)"


def _heading(lesson: LessonSource) -> str:
    if found := re.match("# (.+)", lesson.cells[0].text):
        return found[1]
    raise SourceError(f"{lesson.path} must begin with its title, as '# 1. Title'.")


def _plan(lesson: LessonSource) -> str:
    notes = re.sub("(?m)^##", "###", lesson.notes)
    return f"## {_heading(lesson)}\n\n{notes}\n\n"


def _periods(lesson: LessonSource) -> Row:
    heading = _heading(lesson)
    anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    return [f"[{heading}](#{anchor})", str(lesson.periods)]


def _weeks(old_rows: str, lessons: list[LessonSource]) -> list[Row]:
    """Number the rows. Each takes the periods of the lessons that it names, or one."""
    periods = {lesson.number: lesson.periods for lesson in lessons}
    rows, last = [], 0
    for line in old_rows.strip().split("\n"):
        _old, in_class, *others = (part.strip() for part in line.split("|")[1:-1])
        named = [int("".join(each)) for each in LESSON_NUMBER.findall(in_class)]
        first, last = last + 1, last + (sum(periods[each] for each in named) or 1)
        weeks = str(first) if first == last else f"{first}–{last}"
        rows.append([weeks, in_class, *others])
    return rows


def _exercises(lesson: LessonSource) -> Row:
    cells = [cell for cell in lesson.cells if cell.exercise]
    needed = [cell.exercise for cell in cells if "stretch" not in cell.tags]
    optional = [cell.exercise for cell in cells if "stretch" in cell.tags]
    return [str(lesson.number), _as_code(needed), _as_code(optional)]


def _mistakes() -> list[Row]:
    """The ids that any exercise can give, and then each lesson's own."""
    general = {mistake.id for mistake in IN_ANY_EXERCISE}
    by_lesson = defaultdict(set)
    for exercise in EXERCISES.values():
        lesson = str(exercise.lesson or "Projects")
        by_lesson[lesson] |= {mistake.id for mistake in exercise.mistakes} - general
    rows = {"Any": general, **by_lesson}
    return [[lesson, _as_code(sorted(ids))] for lesson, ids in rows.items()]


def _as_code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
