"""Turn a lesson with worked answers into the learner's edition or the teacher's.

In the source, an answer stands between nbgrader's markers. What the learner gets
in its place follows as comments, so that the source still runs:

    def double(n):
        ### BEGIN SOLUTION
        return 2 * n
        ### END SOLUTION
        #| return ...
"""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gomoku_lesson.classroom.course import ClassroomError
from gomoku_lesson.language import _

MARKER = re.compile(r"(\s*)(?:#+|<!--)\s*(BEGIN|END) SOLUTION\b.*")
STARTER = re.compile(r"(\s*)#\|(?: (.*))?")
# The blank follows the notebook's language, whichever language the command is speaking.
BLANKS = {"en": "...  # your code here", "zh": "...  # 在这里写你的代码"}


def learner_source(source: str, blank: str = BLANKS["en"]) -> str:
    """One cell's text with each answer replaced by its starter, or else by `blank`."""
    lines = source.split("\n")
    kept = []
    in_answer = False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if marker := MARKER.fullmatch(line):
            if in_answer == (marker[2] == "BEGIN"):
                raise _unpaired_markers(source)
            in_answer = not in_answer
            if not in_answer and not STARTER.fullmatch(following):
                kept.append(marker[1] + blank)
        elif not in_answer:
            starter = STARTER.fullmatch(line)
            kept.append((starter[1] + (starter[2] or "")).rstrip() if starter else line)
    if in_answer:
        raise _unpaired_markers(source)
    return "\n".join(kept)


def teacher_source(source: str) -> str:
    """One cell's text with its answers, and without the starters."""
    return "\n".join(line for line in source.split("\n") if not STARTER.fullmatch(line))


def learner_edition(lesson: Path) -> NotebookNode:
    """The lesson with no answers and no trace of having been run."""
    notebook = _open_as(lesson, "learner")
    notebook.metadata.pop("widgets", None)
    blank = BLANKS[notebook.metadata.gomoku_lesson.get("language", "en")]
    for cell in notebook.cells:
        cell.source = learner_source(
            cell.source, blank if cell.cell_type == "code" else ""
        )
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
            cell.metadata.pop("execution", None)
    return notebook


def teacher_edition(lesson: Path) -> NotebookNode:
    """The lesson with its worked answers and saved outputs."""
    notebook = _open_as(lesson, "teacher")
    for cell in notebook.cells:
        cell.source = teacher_source(cell.source)
    return notebook


def _open_as(lesson: Path, edition: str) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(
        lesson.read_text(encoding="utf-8"), as_version=4
    )
    notebook.metadata.setdefault("gomoku_lesson", NotebookNode())["edition"] = edition
    return notebook


def _unpaired_markers(source: str) -> ClassroomError:
    # Guessing where the answer ends could hand it to the class.
    message = _(
        "BEGIN SOLUTION and END SOLUTION do not pair up in the cell that starts {line}."
    )
    return ClassroomError(message.format(line=repr(source.split("\n")[0])))
