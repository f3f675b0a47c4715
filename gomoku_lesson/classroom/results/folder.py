"""The folder that `mark --out` fills. Nothing else in it is ever touched."""

import re
from html import unescape
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking.report import check_unused, save
from gomoku_lesson.classroom.results.feedback import feedback_page, file_names
from gomoku_lesson.classroom.results.gradebook import gradebook
from gomoku_lesson.classroom.results.moodle import feedback_zip
from gomoku_lesson.classroom.results.term import Term
from gomoku_lesson.language import _
from gomoku_lesson.saving import make_writable_folder

GRADEBOOK, FEEDBACK, MOODLE_ZIP = "gradebook.csv", "feedback", "moodle-feedback.zip"
CLASS_PAGE, TEACHERS_PAGE = "class.html", "teacher.html"
OUR_PAGE = re.compile(r'(?s)"generator" content="gomoku-lesson".*?<h1>(.*?)</h1>')


def check_folder(folder: Path, overwrite: bool) -> None:
    """Raise now, and not after minutes of marking, if nothing could be saved."""
    for name in (GRADEBOOK, CLASS_PAGE, TEACHERS_PAGE, MOODLE_ZIP):
        if (path := folder / name).is_dir():
            raise ClassroomError(_("{path} is a folder. Move it.").format(path=path))
        check_unused(path, overwrite)
    if any((folder / FEEDBACK).glob("*.html")):
        check_unused(folder / FEEDBACK, overwrite)
    make_writable_folder(folder)
    make_writable_folder(folder / FEEDBACK)


def save_results(term: Term, folder: Path, overwrite: bool) -> list[str]:
    """Save everything. Gives lines that tell the teacher where it is."""
    # Imported only now: with it comes matplotlib, and marking needed the memory.
    from gomoku_lesson.classroom.results.overview import class_page, teachers_page

    def saved(name: str, data: bytes, line: str) -> str:
        return line.format(path=save(folder / name, data, overwrite))

    lines = [saved(GRADEBOOK, gradebook(term), _("The gradebook: {path}"))]
    names = file_names(learner.name for learner in term.learners)
    if overwrite:
        _remove_earlier_pages(folder / FEEDBACK, keep=set(names.values()))
    in_moodle = {}
    for learner in term.learners:
        page = feedback_page(term, learner)
        path = save(folder / FEEDBACK / names[learner.name], page, overwrite)
        names[learner.name] = path.name
        if learner.moodle_numbers:
            in_moodle[learner] = page
    lines += [
        saved(TEACHERS_PAGE, teachers_page(term, names), _("Your own page: {path}")),
        saved(CLASS_PAGE, class_page(term), _("The page to project: {path}")),
        _("A page for each learner: {path}").format(path=folder / FEEDBACK),
    ]
    if in_moodle:
        line = _("Those pages, to upload to Moodle: {path}")
        lines.append(saved(MOODLE_ZIP, feedback_zip(in_moodle), line))
        if doubted := ", ".join(each.name for each in in_moodle if each.doubts):
            line = _("It leaves out those whose files are in doubt: {names}")
            lines.append(line.format(names=doubted))
    elif overwrite:
        (folder / MOODLE_ZIP).unlink(missing_ok=True)
    return lines


def _remove_earlier_pages(folder: Path, keep: set[str]) -> None:
    """Delete the pages that we wrote and that still have their learners' names."""
    for path in list(folder.glob("*.html")):
        if path.name not in keep and path.is_file():
            page = OUR_PAGE.search(path.read_text("utf-8", "replace"))
            for name in file_names([unescape(page[1])] if page else []).values():
                if re.fullmatch(rf"{re.escape(Path(name).stem)}(-\d+)*", path.stem):
                    path.unlink()
