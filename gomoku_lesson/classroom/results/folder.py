"""The folder that `mark --out` fills. Nothing else in it is ever touched."""

import re
from pathlib import Path
from urllib.parse import unquote

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking.report import check_unused, save
from gomoku_lesson.classroom.results.feedback import feedback_page, file_names
from gomoku_lesson.classroom.results.gradebook import gradebook
from gomoku_lesson.classroom.results.term import Term
from gomoku_lesson.language import _
from gomoku_lesson.saving import make_writable_folder

GRADEBOOK, CLASS_PAGE, FEEDBACK = "gradebook.csv", "class.html", "feedback"
LINK_TO_FEEDBACK = re.compile(rf'<a href="{FEEDBACK}/([^"]+)"'.encode())


def check_folder(folder: Path, overwrite: bool) -> None:
    """Raise now, and not after minutes of marking, if nothing could be saved."""
    for path in (folder / GRADEBOOK, folder / CLASS_PAGE):
        if path.is_dir():
            raise ClassroomError(_("{path} is a folder. Move it.").format(path=path))
        check_unused(path, overwrite)
    if any((folder / FEEDBACK).glob("*.html")):
        check_unused(folder / FEEDBACK, overwrite)
    make_writable_folder(folder)
    make_writable_folder(folder / FEEDBACK)


def save_results(term: Term, folder: Path, overwrite: bool) -> tuple[Path, Path, Path]:
    """Gives where the gradebook, the class page and the learners' pages are."""
    # Imported only now: with it comes matplotlib, and the kernels needed the memory.
    from gomoku_lesson.classroom.results.overview import class_page

    book = save(folder / GRADEBOOK, gradebook(term), overwrite)
    if overwrite:
        _remove_earlier_feedback(folder)
    names = file_names(learner.name for learner in term.learners)
    for learner in term.learners:
        path = folder / FEEDBACK / names[learner.name]
        names[learner.name] = save(path, feedback_page(term, learner), overwrite).name
    page = save(folder / CLASS_PAGE, class_page(term, names), overwrite)
    return book, page, folder / FEEDBACK


def _remove_earlier_feedback(folder: Path) -> None:
    """So that no stale page is sent out. The earlier class page lists them."""
    if (folder / CLASS_PAGE).is_file():
        links = LINK_TO_FEEDBACK.findall((folder / CLASS_PAGE).read_bytes())
        earlier = set(map(unquote, links))
        for path in list((folder / FEEDBACK).iterdir()):
            if path.name in earlier:
                path.unlink()
