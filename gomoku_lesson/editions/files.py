"""Where the lessons that come with the package are, and what a copy of one holds."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.source.notebooks import UnreadableNotebook, notebook_json

PACKAGE = Path(__file__).resolve().parents[1]
CHECKS_FORMAT = 2  # Of the checks that a teacher's own lesson carries in its stamp.
_DAMAGED = (OSError, UnreadableNotebook, ValueError, LookupError, TypeError)


class LessonFile(Protocol):
    """A notebook with its answers: a Path, or one built from a teacher's own."""

    @property
    def name(self) -> str: ...
    @property
    def stem(self) -> str: ...
    def read_bytes(self) -> bytes: ...


def package_version() -> str:
    """Empty if it is run from a checkout without being installed."""
    from importlib import metadata  # slow to import, and seldom needed

    return next((x.version for x in metadata.distributions(name="gomoku-lesson")), "")


def course_folder() -> Path:
    """The notebooks: inside an installed package, or beside it in a checkout."""
    for folder in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks"):
        if folder.is_dir():
            return folder
    raise GomokuError(_("The lessons are missing. Install the package again."))


def default_folder(language: str, solutions: bool) -> Path:
    """Editions share their file names, so each gets a folder of its own."""
    language_part = "" if language == "en" else f"-{language}"
    return Path("gomoku-lessons" + language_part + ("-solutions" if solutions else ""))


def edition_folder(language: str) -> Path:
    return course_folder() if language == "en" else course_folder() / language


def lesson_files(language: str = "en") -> list[Path]:
    """Every lesson of one edition, in teaching order."""
    lessons = sorted(edition_folder(language).glob("[0-9][0-9]_*.ipynb"))
    if not lessons:
        raise GomokuError(_("The lessons are missing. Install the package again."))
    return lessons


def extra_files(language: str) -> dict[str, Path]:
    """The glossary and the projects, by their place in a learner's folder."""
    folder = edition_folder(language)
    paths = [*folder.glob("glossary.ipynb"), *sorted(folder.glob("projects/*.ipynb"))]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def notebook_files(language: str) -> list[Path]:
    """The lessons, and then the extras."""
    return [*lesson_files(language), *extra_files(language).values()]


def stand_ins_beside(lesson: Path) -> Path:
    """A site's lessons have no answers. Its exercises' code is here, by cell id."""
    return lesson.with_suffix(".stand-ins.json")


def data_files() -> dict[Path, Path]:
    """The games that lessons open: from the path a lesson uses to the real one."""
    folder = course_folder()
    return {
        path.relative_to(folder): path
        for path in sorted(folder.glob("games/*"))
        if path.is_file() and not path.name.startswith(".")
    }


def stamp_of(notebook: LessonFile) -> dict[str, Any]:
    """What a lesson says of its language, edition and version, or {}."""
    with suppress(*_DAMAGED):
        return dict(notebook_json(notebook.read_bytes())["metadata"]["gomoku_lesson"])
    return {}


def cells_of(notebook: Path) -> list[dict[str, Any]] | None:
    """Its cells, or None if Jupyter could not read them either."""
    with suppress(*_DAMAGED):
        return list(notebook_json(notebook.read_bytes())["cells"])
    return None
