"""From a lesson's source to a notebook in one language, not yet run."""

import hashlib
import json
import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gomoku_lesson.editions.answers import TEACHERS_ONLY, learner_source
from gomoku_lesson.language import _, current_language, set_language
from gomoku_lesson.lessons.predictions import run_definition
from tools.lessons.source import LessonSource, SourceCell, SourceError
from tools.lessons.words import read_chinese, translated

KERNEL = {
    "display_name": "Python 3 (ipykernel)",
    "language": "python",
    "name": "python3",
}
IMPORTS = re.compile(r"\A(?:\n*(?:#.*|(?:from \S+ )?import (?:\([^)]*\)|.*)))+")
SET_CHINESE = '\nfrom gomoku_lesson import set_language\n\nset_language("zh")'


def built_path(lesson: LessonSource, language: str) -> Path:
    notebooks = lesson.path.parents[3] / "notebooks"
    folder = notebooks if language == "en" else notebooks / language
    return folder / f"{lesson.name}.ipynb"


def build(lesson: LessonSource, language: str) -> NotebookNode:
    """The notebook with its worked answers."""
    worded = lesson if language == "en" else translated(lesson, read_chinese(lesson))
    has_setup = any("setup" in cell.tags for cell in lesson.cells)
    cells = []
    for cell, cell_id in zip(worded.cells, lesson.cell_ids(), strict=True):
        text, metadata = cell.text, {"tags": list(cell.tags)} if cell.tags else {}
        if cell.kind == "markdown":
            cells.append(new_markdown_cell(text, id=cell_id, metadata=metadata))
            continue
        if language == "zh" and ("setup" in cell.tags or not has_setup):
            text = _set_to_chinese(text)
        cells.append(new_code_cell(text, id=cell_id, metadata=metadata))
        if cell.prediction or cell.exit_question:
            cells.append(_folded_answer(cell, lesson, language))
    stamp = {"language": language, "lesson": lesson.name, "version": _version(cells)}
    return new_notebook(
        cells=cells,
        metadata={
            "gomoku_lesson": stamp,
            "kernelspec": KERNEL,
            "language_info": {"name": "python"},
        },
    )


def is_stale(saved: NotebookNode, fresh: NotebookNode) -> bool:
    """Does a saved notebook differ from a fresh build in more than having been run?"""

    def written(notebook: NotebookNode) -> object:
        # A picture's bytes vary with the machine's fonts. Its alt text is compared.
        cells = [
            (
                cell.id,
                cell.cell_type,
                re.sub('"data:[^"]*', "", cell.source),
                cell.metadata,
            )
            for cell in notebook.cells
        ]
        return notebook.metadata, cells

    return written(saved) != written(fresh)


def _set_to_chinese(code: str) -> str:
    imports = IMPORTS.match(code)
    if not imports or "gomoku_lesson" not in imports[0]:
        return code
    return imports[0] + SET_CHINESE + code[imports.end() :]


def _folded_answer(
    cell: SourceCell, lesson: LessonSource, language: str
) -> NotebookNode:
    """The answer to a prediction or an exit question, for the teacher's edition."""
    before, name = current_language(), cell.prediction or cell.exit_question
    set_language(language)
    try:
        if name in lesson.predictions:
            prediction = run_definition(lesson.predictions[name], lesson.number)
            answer = prediction.reveal_html(None) + prediction.picture_html(None)
        elif name in lesson.model_answers:
            answer = _(lesson.model_answers[name])
        else:
            raise SourceError(f"{lesson.path} asks {name}, but does not define it.")
        label = _("The answer")
    finally:
        set_language(before)
    text = f"<details><summary>{label}</summary>\n\n{answer}\n\n</details>"
    return new_markdown_cell(text, id=f"why-{name}", metadata={"tags": [TEACHERS_ONLY]})


def _version(cells: list[NotebookNode]) -> str:
    """Changes when what the learner is given does: not with outputs or answers."""
    given = [
        learner_source(cell.source)
        for cell in cells
        if TEACHERS_ONLY not in cell.metadata.get("tags", ())
    ]
    return hashlib.sha256(json.dumps(given).encode()).hexdigest()[:12]
