"""Tell which of a learner's lessons are older than the package's, and add the newer.

A lesson's metadata holds a `version`, which changes when the learner's edition does.
The first release's lessons have none. A newer lesson never replaces the learner's: it
goes beside it, as 01_board-new.ipynb, then 01_board-new-2.ipynb.
"""

from pathlib import Path

from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.course import OUR_COURSE, Course
from gomoku_lesson.editions.files import LessonFile, edition_folder, stamp_of
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import LANGUAGES, _
from gomoku_lesson.learner_folder import find_folder
from gomoku_lesson.saving import free_path, write_new

NEW = "-new"


def newest_copy(folder: Path, file_name: str) -> Path:
    """The folder's up-to-date copy of a lesson, or else its first copy."""
    first = folder / file_name
    found = first.parent.glob(f"{first.stem}{NEW}*.ipynb")
    newer = sorted(found, key=_age)  # each before its duplicates
    if own := [copy for copy in newer if is_own(copy)]:
        return own[-1]
    return next((copy for copy in newer if _is_current(copy, file_name)), first)


def is_own(copy: Path) -> bool:
    """Is it a teacher's own lesson? The package cannot tell its version."""
    return "checks" in stamp_of(copy)


def own_copies(folder: Path) -> list[Path]:
    """The folder's copies of a teacher's own lessons, each before its newer ones."""
    return list(filter(is_own, sorted(folder.glob("*.ipynb"), key=_age)))


def outdated(folder: Path, course: Course = OUR_COURSE) -> list[str]:
    """The file names of the lessons of which the folder has only older versions."""
    return [name for name in course.by_place("en") if is_outdated(folder, name, course)]


def is_outdated(folder: Path, name: str, course: Course = OUR_COURSE) -> bool:
    is_lesson = name in course.by_place("en")
    return is_lesson and _is_current(newest_copy(folder, name), name, course) is False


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


def add_newer(folder: Path, course: Course = OUR_COURSE) -> list[str]:
    """Put a newer lesson of the same edition beside each outdated one. Gives names."""
    places = {
        name: free_path(folder / name.replace(".ipynb", f"{NEW}.ipynb"))
        for name in outdated(folder, course)
    }
    links = {name: newest_copy(folder, name) for name in OUR_COURSE.by_place("en")}
    for name, place in places.items():
        stamp = stamp_of(newest_copy(folder, name))
        is_teachers = stamp.get("edition") == "teacher"
        edition = teacher_edition if is_teachers else learner_edition
        text = edition(_original(name, stamp["language"], course))
        for target, copy in (links | places).items():
            text = text.replace(
                f"]({target}", f"]({copy.relative_to(folder).as_posix()}"
            )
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


def _is_current(copy: Path, file_name: str, course: Course = OUR_COURSE) -> bool | None:
    """None if `copy` is missing, or cannot be told to be a lesson."""
    stamp = stamp_of(copy)
    if stamp.get("language") not in LANGUAGES:
        return None
    if "checks" in stamp and file_name not in course.notebooks:
        return None
    original = stamp_of(_original(file_name, stamp["language"], course))
    return stamp.get("version") == original.get("version")


def _original(file_name: str, language: str, course: Course) -> LessonFile:
    own = (each for each in course.own_lessons(language) if each.name == file_name)
    return next(own, edition_folder(language) / file_name)


def _age(copy: Path) -> tuple[int, str]:
    return len(copy.stem), copy.stem
