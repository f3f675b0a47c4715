"""A lesson's slides, worksheet and page to read: each one file that works offline."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gomoku_lesson.classroom.materials.arranging import TASKS, on_paper, slides
from gomoku_lesson.classroom.materials.blocks import Block, blocks_of
from gomoku_lesson.classroom.pages import render
from gomoku_lesson.editions.files import LessonFile
from gomoku_lesson.language import current_language
from gomoku_lesson.saving import make_writable_folder, write_new

LINK_TO_A_LESSON = re.compile(r'(<a href="[^":]*)\.ipynb')


def reading_page(lesson: LessonFile) -> str:
    """The learner's edition. Its links lead to pages named as their lessons are."""
    blocks = blocks_of(lesson)
    page = _render("reading", _title(lesson, blocks), blocks=blocks)
    return LINK_TO_A_LESSON.sub(r"\1.html", page.decode())


def write_materials(
    folder: Path, lessons: Sequence[LessonFile]
) -> Iterator[tuple[Path, bool]]:
    """Gives each file, and whether it is new. One that was there stays as it is."""
    make_writable_folder(folder)
    ending = "" if current_language() == "en" else f"-{current_language()}"
    for lesson in lessons:
        blocks = blocks_of(lesson)
        title = _title(lesson, blocks)
        pages: dict[str, dict[str, object]] = {
            "slides": {"slides": slides(blocks, title)}
        }
        if any(block.kind in TASKS for block in blocks):
            pages["worksheet"] = {"blocks": on_paper(blocks)}
        for kind, values in pages.items():
            path = folder / f"{lesson.stem}-{kind}{ending}.html"
            if is_new := not os.path.lexists(path):
                write_new(path, _render(kind, title, **values))
            yield path, is_new


def _title(lesson: LessonFile, blocks: list[Block]) -> str:
    return next((block.text for block in blocks if block.kind == "h1"), lesson.stem)


def _render(kind: str, title: str, **values: object) -> bytes:
    return render(f"materials/templates/{kind}.html", title=title, **values)
