"""Tell which of a learner's lessons are older than the package's, and add the newer.

A lesson's metadata holds a `version`, which changes when the learner's edition does.
The first release's lessons have none. A newer lesson never replaces the learner's: it
goes beside it, as 01_board-new.ipynb, then 01_board-new-2.ipynb.
"""

from pathlib import Path

from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import lesson_files, stamp_of
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import LANGUAGES, _
from gomoku_lesson.learner_folder import find_folder
from gomoku_lesson.saving import free_path, write_new

NEW = "-new"


def newest_copy(folder: Path, file_name: str) -> Path:
    """The folder's up-to-date copy of a lesson, or else its first copy."""
    first = folder / file_name
    found = folder.glob(f"{first.stem}{NEW}*.ipynb")
    newer = sorted(found, key=lambda copy: copy.stem)  # each before its duplicates
    return next((copy for copy in newer if _is_current(copy, file_name)), first)


def outdated(folder: Path) -> list[str]:
    """The file names of the lessons of which the folder has only older versions."""
    names = (lesson.name for lesson in lesson_files())
    return [
        name for name in names if _is_current(newest_copy(folder, name), name) is False
    ]


def newer_notice(folder: Path) -> str:
    """For a notebook: say which lessons are out of date, and what to do. Or ""."""
    if not (names := outdated(folder)):
        return ""
    text = _(
        "There is a newer version of: {lessons}. To get it beside yours, which stays "
        "as it is, run this in a new cell:\n{code}"
    )
    code = "from gomoku_lesson import get_newer_lessons; get_newer_lessons()"
    return text.format(lessons=listed(names), code=code)


def listed(file_names: list[str]) -> str:
    return ", ".join(Path(name).stem for name in file_names)


def add_newer(folder: Path) -> list[str]:
    """Put a newer lesson of the same edition beside each outdated one. Gives names."""
    places = {
        name: free_path(folder / f"{Path(name).stem}{NEW}.ipynb")
        for name in outdated(folder)
    }
    links = {each.name: newest_copy(folder, each.name) for each in lesson_files()}
    for name, place in places.items():
        stamp = stamp_of(folder / name)
        is_teachers = stamp.get("edition") == "teacher"
        edition = teacher_edition if is_teachers else learner_edition
        text = edition(_original(name, stamp["language"]))
        for target, copy in (links | places).items():
            text = text.replace(f"]({target}", f"]({copy.name}")
        write_new(place, text.encode())
    return [place.name for place in places.values()]


def describe_added(file_names: list[str]) -> str:
    if not file_names:
        return _("Your lessons are up to date.")
    text = _("The newer lessons are beside yours, which are unchanged: {files}")
    return text.format(files=", ".join(file_names))


def get_newer_lessons() -> None:
    """Put the newer version of each lesson beside yours, which stays as it is."""
    if not (folder := find_folder()):
        raise GomokuError(_("Run this from one of the lessons in your own folder."))
    print(describe_added(add_newer(folder)))


def _is_current(copy: Path, file_name: str) -> bool | None:
    """None if `copy` is missing, or cannot be told to be a lesson."""
    stamp = stamp_of(copy)
    if stamp.get("language") not in LANGUAGES:
        return None
    original = stamp_of(_original(file_name, stamp["language"]))
    return stamp.get("version") == original.get("version")


def _original(file_name: str, language: str) -> Path:
    return lesson_files(language)[0].with_name(file_name)
