"""The course and its libraries as wheels for the browser, packed from those installed.

Nothing is downloaded, and so each widget library is the very version whose front end
goes into the page.
"""

import json
import re
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gomoku_lesson.classroom.site.font import course_font
from gomoku_lesson.editions.answers import learner_edition, learner_source
from gomoku_lesson.editions.files import (
    PACKAGE,
    course_folder,
    notebook_files,
    stand_ins_beside,
)
from gomoku_lesson.figures.painting.fonts import SITES_FONT
from gomoku_lesson.language import LANGUAGES, current_language
from gomoku_lesson.source.notebooks import read_notebook

BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
# These have compiled parts, or belong to the kernel, and Pyodide supplies them.
FROM_PYODIDE = ("ipython", "matplotlib", "numpy", "pillow", "traitlets")
_FRONT_ENDS = ("jupyterlab-widgets", "widgetsnbextension")
_USELESS = re.compile(
    r"^\.\.|__pycache__|\.(so|pyd|map)$|\.dist-info/(RECORD|direct_url)"
    r"|/(lab|nb)extension/|^babel/locale-data/(?!(root|en|zh)\.dat|LICENSE)"
    r"|/(lesson\.md|answers\.txt)$"
)


def write_wheels(folder: Path) -> list[Path]:
    """Gives the wheels that it wrote."""
    folder.mkdir(parents=True)
    course = metadata.distribution("gomoku-lesson")
    wheels = [_write(folder, course, dict(_course_files(course)))]
    for library in libraries(course).values():
        # What is compiled in these only speeds up the Python file beside it.
        paths = [path for path in library.files or () if not _USELESS.search(str(path))]
        wheels.append(_write(folder, library, {str(p): p.read_binary() for p in paths}))
    return wheels


def libraries(project: metadata.Distribution) -> dict[str, metadata.Distribution]:
    """What its markers say that it needs in a browser, and Pyodide does not supply."""
    found: dict[str, metadata.Distribution] = {}
    for need in map(Requirement, project.requires or ()):
        name = canonicalize_name(need.name)
        is_needed = not need.marker or need.marker.evaluate(BROWSER)
        if is_needed and name not in (*FROM_PYODIDE, *_FRONT_ENDS):
            library = metadata.distribution(name)
            found |= {str(name): library, **libraries(library)}
    return found


def _course_files(course: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    about = f"gomoku_lesson-{course.version}.dist-info/METADATA"
    yield about, (course.read_text("METADATA") or "").encode()
    for path in PACKAGE.rglob("*"):
        name = path.relative_to(PACKAGE.parent).as_posix()
        is_wanted = not _USELESS.search(name) and course_folder() not in path.parents
        if is_wanted and path.is_file():
            yield name, path.read_bytes()
    if current_language() == "zh" and (font := course_font()):
        yield SITES_FONT.relative_to(PACKAGE.parent).as_posix(), font
    for language in LANGUAGES:
        for lesson in notebook_files(language):
            place = "gomoku_lesson/notebooks" / lesson.relative_to(course_folder())
            yield place.as_posix(), learner_edition(lesson).encode()
            yield stand_ins_beside(place).as_posix(), _stand_ins(lesson)


def _stand_ins(lesson: Path) -> bytes:
    """The worked cells, without which `my` could not stand in for unsolved ones."""
    cells = read_notebook(lesson.read_bytes()).cells
    code = {cell.id: cell.source for cell in cells if cell.kind == "code"}
    worked = {key: text for key, text in code.items() if learner_source(text) != text}
    return json.dumps(worked).encode()


def _write(
    folder: Path, project: metadata.Distribution, files: Mapping[str, bytes]
) -> Path:
    name = canonicalize_name(project.name).replace("-", "_")
    path = folder / f"{name}-{project.version}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        # Undated, so that the same files make the same wheel.
        for file_name in sorted(files):
            wheel.writestr(ZipInfo(file_name), files[file_name], ZIP_DEFLATED)
    return path
