"""A class's marks, arranged by lesson and by learner."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from gomoku_lesson.classroom.intake import Download
from gomoku_lesson.classroom.marking.marks import Marks, lessons_begun
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.language import current_language
from gomoku_lesson.lessons.built import (
    ExerciseCell,
    exercise_cells,
    read_lesson,
)


@dataclass(frozen=True)
class Score:
    passed: int | None  # None where nothing could be marked, which is not a 0.
    out_of: int


@dataclass
class MarkedLesson:
    """One lesson, for the whole class."""

    usual: Lesson  # The release that most had.
    title: str
    exit_question: str
    cells: dict[str, ExerciseCell]  # The starters and worked answers.
    marks: dict[str, Marks]  # By learner: the copy that counts, if one was marked.

    def release_of(self, learner: str) -> Lesson:
        marks = self.marks.get(learner)
        return (marks and marks.hand_in.lesson) or self.usual

    def score(self, learner: str, stretch: bool = False) -> Score:
        lesson = self.release_of(learner)
        names = {x for x in lesson.exercises if (x in lesson.stretch) == stretch}
        marks = self.marks.get(learner)
        passed = len(names.intersection(marks.passed)) if marks else None
        return Score(passed, len(names))

    def verdicts(self) -> dict[str, dict[str, Verdict]]:
        """By exercise, in the lesson's order, and then by learner."""
        found: dict[str, dict[str, Verdict]] = {x: {} for x in self.usual.exercises}
        for learner, marks in self.marks.items():
            for exercise, verdict in marks.verdicts.items():
                found.setdefault(exercise, {})[learner] = verdict
        return found


class Term:
    """Every lesson that somebody has begun, and every learner."""

    def __init__(self, download: Download, results: list[Marks]) -> None:
        self.download = download
        self.learners = download.learners
        self.unmarked: dict[str, list[Marks]] = defaultdict(list)  # By learner.
        self.spare_copies = [each for each in results if not each.counted]
        by_lesson, begun = defaultdict(list), lessons_begun(results)
        for marks in results:
            lesson = marks.hand_in.lesson
            if marks.counted and not marks.verdicts:
                self.unmarked[marks.hand_in.learner].append(marks)
            if marks.counted and lesson and lesson.exercises and lesson.name in begun:
                by_lesson[lesson.name].append(marks)
        self.lessons = [_marked(by_lesson[name]) for name in sorted(by_lesson)]

    def total(self, learner: str, stretch: bool = False) -> Score:
        scores = [lesson.score(learner, stretch) for lesson in self.lessons]
        passed = [score.passed for score in scores if score.passed is not None]
        return Score(sum(passed) if passed else None, sum(x.out_of for x in scores))


def _marked(group: list[Marks]) -> MarkedLesson:
    releases = Counter(each.hand_in.lesson for each in group if each.hand_in.lesson)
    usual = releases.most_common(1)[0][0]
    marks = {each.hand_in.learner: each for each in group if each.verdicts}
    files = {each.stem: each for each in usual.course.lessons(current_language())}
    if usual.name not in files:  # Only an earlier release had it.
        return MarkedLesson(usual, usual.name, "", exercise_cells(), marks)
    built = read_lesson(files[usual.name])
    cells = exercise_cells() | built.exercises  # An exercise may have moved since.
    return MarkedLesson(usual, built.title, built.exit_question, cells, marks)
