"""The archive: Python's standard library, numpy, IPython, the course, and bytecode.

Python and numpy are the sandbox's. The other libraries are packed from those installed,
so each widget library is the very version whose front end goes into the page.
"""

import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path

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
from gomoku_lesson.running.sandbox import images, runtime
from gomoku_lesson.source.notebooks import read_notebook

STANDARD_LIBRARY = f"/lib/python{runtime.PYTHON}"
BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_NOT_FROM_HERE = (
    *("matplotlib", "numpy", "pillow"),  # These have compiled parts.
    *("jupyterlab-widgets", "widgetsnbextension"),  # These are in the page.
    "jedi",  # IPython completes names without it, and starts much sooner.
)
_USELESS = re.compile(
    r"^\.\.|__pycache__|\.(so|pyd|pyi|map)$|\.dist-info/(RECORD|direct_url)"
    r"|/(lab|nb)extension/|^babel/locale-data/(?!(root|en|zh)\.dat|LICENSE)"
    r"|^pygments/lexers/(?!(__init__|_mapping|python|diff|html|css|javascript|jvm"
    r"|ruby|perl|shell|markup|data|special|_css_builtins)\.py)"
    r"|/(lesson\.md|answers\.txt)$"
)
# Only the browser's version of Python can compile for it, so the sandbox runs this.
_COMPILE = f"""
import io, py_compile, sys, zipfile
from pathlib import Path
import pyodide_kernel
sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # There is no page.
import numpy.random, gomoku_lesson.classroom.site.kernel
import gomoku_lesson.classroom.course.kernel_notes
from gomoku_lesson import *
pyodide_kernel.ipython_shell.run_cell("import tqdm.auto; progress(); 1 / 0")

used = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
library = Path(py_compile.__file__).parent
paths = {{path.replace(str(library), "{STANDARD_LIBRARY}") for path in used if path}}
ours = Path(gomoku_lesson.__file__).parent.rglob("*.py")
paths |= {{str(path) for path in ours if "classroom" not in path.parts}}
data, mode = io.BytesIO(), py_compile.PycInvalidationMode.UNCHECKED_HASH
with zipfile.ZipFile(data, "w") as compiled:
    for path in sorted(path for path in paths if path.endswith(".py")):
        compiled.write(py_compile.compile(path, doraise=True, invalidation_mode=mode))
data.getvalue()
"""


def archive(kernel_wheels: Path, needed: Iterable[metadata.Distribution]) -> bytes:
    """Compressed here, as not every host does it. It is cached."""
    ours = dict(_course_files(metadata.distribution("gomoku-lesson")))
    for library in needed:
        # What is compiled in these only speeds up the Python file beside it.
        paths = [path for path in library.files or () if not _USELESS.search(str(path))]
        ours |= {str(path): path.read_binary() for path in paths}
    for name in "ipykernel", "pyodide_kernel":
        ours |= images.unzipped(next(kernel_wheels.glob(f"{name}-*.whl")))
    ours["piplite/piplite.py"] = b""  # The kernel imports its slow installer, unused.

    files = {images.SITE_PACKAGES + name: ours[name] for name in sorted(ours)}
    files |= images.numpy_files()
    standard = runtime.runtime_folder() / "python_stdlib.zip"
    files |= images.unzipped(standard, f"{STANDARD_LIBRARY}/")
    job = images.packed({**files, "/main.py": _COMPILE.encode()})
    kept = runtime.runtime_folder() / f"{sha256(job).hexdigest()[:20]}.site"
    if not kept.exists():
        files |= images.unzipped(io.BytesIO(runtime.run_deno("script", job)), "/")
        images.keep(kept, gzip.compress(images.packed(files), 6, mtime=0))
    kept.touch()
    return kept.read_bytes()


def libraries(project: metadata.Distribution) -> dict[str, metadata.Distribution]:
    """What its markers say that it needs in a browser, and can be packed from here."""
    found: dict[str, metadata.Distribution] = {}
    for need in map(Requirement, project.requires or ()):
        name = canonicalize_name(need.name)
        is_needed = not need.marker or need.marker.evaluate(BROWSER)
        if is_needed and name not in _NOT_FROM_HERE:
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
