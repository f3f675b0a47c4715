"""Turn a lesson with worked answers into the learner's edition or the teacher's.

In the source, an answer stands between nbgrader's markers. What the learner gets
in its place follows as comments, so that the source still runs:

    def double(n):
        ### BEGIN SOLUTION
        return 2 * n
        ### END SOLUTION
        #| return ...
"""

import json
import re
from typing import Any

from gomoku_lesson.editions.files import LessonFile
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.source.notebooks import notebook_json

MARKER = re.compile(r"(\s*)(?:#+|<!--)\s*(BEGIN|END) SOLUTION\b.*")
STARTER = re.compile(r"(\s*)#\|(?: (.*))?")
CHECKED = re.compile(r'^check\("(\w+)", \1\)', re.MULTILINE)
# What stands around the learner's words in the code cell for an exit answer.
EXIT_ANSWER_CODE = re.compile(r'^my_answer *=|"""|^exit_answer\(.*', re.MULTILINE)
TEACHERS_ONLY = "teacher"  # the tag of a cell that the learner's edition drops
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


def learner_edition(lesson: LessonFile) -> str:
    """The notebook's text with no answers and no trace of having been run."""
    notebook = notebook_json(lesson.read_bytes())
    notebook["metadata"].pop("widgets", None)
    blank = BLANKS[notebook["metadata"]["gomoku_lesson"]["language"]]
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if TEACHERS_ONLY not in cell["metadata"].get("tags", ())
    ]
    for cell in notebook["cells"]:
        is_code = cell["cell_type"] == "code"
        source = learner_source(cell["source"], blank if is_code else "")
        cell["source"] = source.splitlines(keepends=True)
        if is_code:
            cell.update(outputs=[], execution_count=None)
            cell["metadata"].pop("execution", None)
    return _text(notebook, "learner")


def teacher_edition(lesson: LessonFile) -> str:
    """The notebook's text with its worked answers and saved outputs."""
    notebook = notebook_json(lesson.read_bytes())
    for cell in notebook["cells"]:
        source = teacher_source(cell["source"])
        cell["source"] = source.splitlines(keepends=True)
    return _text(notebook, "teacher")


def _text(notebook: dict[str, Any], edition: str) -> str:
    notebook["metadata"]["gomoku_lesson"]["edition"] = edition
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _unpaired_markers(source: str) -> GomokuError:
    # Guessing where the answer ends could hand it to the class.
    message = _(
        "BEGIN SOLUTION and END SOLUTION do not pair up in the cell that starts {line}."
    )
    return GomokuError(message.format(line=repr(source.split("\n")[0])))
