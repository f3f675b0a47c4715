"""Read an exercise's worked answer from its lesson."""

import ast
import re
from dataclasses import replace
from functools import cache, partial

from gomoku_lesson.editions.answers import MARKER, learner_source, teacher_source
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.worked_answer import WorkedAnswer
from gomoku_lesson.lessons.built import exercise_cell

_DOCSTRING = re.compile(r'(?ms)^ *""".*?"""\n')


def with_answer(exercise: Exercise) -> Exercise:
    """The exercise with its worked answer, which is read when it is first needed."""
    answer = partial(worked_answer, exercise.id)
    return replace(exercise, answer=answer, earlier=worked_answer)


@cache
def worked_answer(exercise_id: str) -> WorkedAnswer:
    """From the English lesson, as that is the text that mistakes are edits of."""
    names, texts, imports = [exercise_id], [], []
    for name in names:
        cell = exercise_cell(name, "en")
        texts.append(_definitions(teacher_source(cell.source)))
        imports += _imports_used(cell.earlier[0], texts[-1])
        called = re.findall(r"\bmy\.(\w+)", texts[-1])
        names += [each for each in dict.fromkeys(called) if each not in names]
    starter = _definitions(learner_source(exercise_cell(exercise_id, "en").source))
    return WorkedAnswer(exercise_id, tuple(texts), "\n".join(imports), starter)


def _definitions(cell: str) -> str:
    """The code above the cell's check, without markers or docstrings."""
    lines = re.split(r"(?m)^check\(", cell)[0].splitlines(keepends=True)
    return _DOCSTRING.sub("", "".join(x for x in lines if not MARKER.match(x)))


def _imports_used(setup_cell: str, code: str) -> list[str]:
    """Only these are run, as the setup cell also loads pictures and widgets."""
    used = set(re.findall(r"(?<![\w.])\w+", code)) - {"my"}
    found = []
    for node in ast.parse(setup_cell).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [x for x in node.names if (x.asname or x.name) in used]
            found += [ast.unparse(node)] if node.names else []
    return found
