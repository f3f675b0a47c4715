"""Mark a few cells in the real sandbox."""

from gomoku_lesson.classroom.marking.notebook_run import PRELOAD, NotebookRun
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.running.sandbox.workers import Sandbox
from gomoku_lesson.source.notebooks import Cell


def sandbox(megabytes=1024, isolated=True):
    return Sandbox(isolated, megabytes, preload=PRELOAD)


def marked(exercises, *sources, seconds=30, files=None, **options):
    cells = [Cell(number, source) for number, source in enumerate(sources, 1)]
    lesson = Lesson("mixed", exercises)
    run = NotebookRun(cells, lesson, sandbox(**options), seconds, files or {})
    return run.verdicts(), run.troubles
