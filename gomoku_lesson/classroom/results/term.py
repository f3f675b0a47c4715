"""A class's marks, arranged by lesson and by learner."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gomoku_lesson.classroom.intake import Download
from gomoku_lesson.classroom.marking.marks import Marks
from gomoku_lesson.classroom.marking.report import lessons_begun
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
    counts_for: set[str]  # The learners whose totals include it.

    def release_of(self, learner: str) -> Lesson:
        marks = self.marks.get(learner)
        return (marks and marks.hand_in.lesson) or self.usual

    def score(self, learner: str, stretch: bool = False) -> Score:
        lesson = self.release_of(learner)
        names = {x for x in lesson.exercises if (x in lesson.stretch) == stretch}
        marks = self.marks.get(learner)
        if not marks or learner not in self.counts_for or names & {*marks.unmarked}:
            return Score(None, len(names))
        return Score(len(names.intersection(marks.passed)), len(names))

    def verdicts(self) -> dict[str, dict[str, Verdict]]:
        """By exercise, in the lesson's order, and then by learner."""
        found: dict[str, dict[str, Verdict]] = {x: {} for x in self.usual.exercises}
        for learner, marks in self.marks.items():
            for exercise, verdict in marks.verdicts.items():
                found.setdefault(exercise, {})[learner] = verdict
        return found


class Term:
    """Every learner, and every lesson that somebody has begun or the teacher chose.

    A total covers the chosen lessons, or else those that its own learner has begun.
    """

    def __init__(
        self, download: Download, results: list[Marks], chosen: Iterable[Lesson] = ()
    ) -> None:
        self.download = download
        self.learners = download.learners
        self.unmarked: dict[str, list[Marks]] = defaultdict(list)  # By learner.
        self.spare_copies = [each for each in results if not each.counted]
        by_lesson = defaultdict(list)
        for marks in results:
            lesson = marks.hand_in.lesson
            if marks.counted and not marks.verdicts:
                self.unmarked[marks.hand_in.learner].append(marks)
            if marks.counted and lesson and lesson.exercises:
                by_lesson[lesson.name].append(marks)
        asked, everyone = {x.name: x for x in chosen}, {x.name for x in self.learners}
        counting = dict.fromkeys(asked, everyone) or lessons_begun(results)
        self.lessons = [
            _marked(by_lesson[name], counting[name], asked.get(name))
            for name in sorted(counting)
        ]

    def lessons_of(self, learner: str) -> list[MarkedLesson]:
        return [lesson for lesson in self.lessons if learner in lesson.counts_for]

    def total(self, learner: str, stretch: bool = False) -> Score:
        """A learner's score over their lessons, or a blank if any is unmarked."""
        lessons = (x for x in self.lessons_of(learner) if x.usual.name[0].isdigit())
        scores = [(x, x.score(learner, stretch)) for x in lessons]  # not the projects
        passed = [s.passed for x, s in scores if learner in x.marks]
        total = sum(filter(None, passed)) if passed and None not in passed else None
        return Score(total, sum(score.out_of for _lesson, score in scores))

    def problems(self, learner: str) -> list[tuple[Marks, str]]:
        """For the teacher: each file or answer that was not marked, and why."""
        found = [(marks, marks.notes[-1]) for marks in self.unmarked[learner]]
        for marks in filter(None, (x.marks.get(learner) for x in self.lessons)):
            found += [(marks, marks.verdicts[name].reason) for name in marks.unmarked]
        return [
            (marks, f"{marks.hand_in.lesson.name}: {x}" if marks.hand_in.lesson else x)
            for marks, x in found
        ]


def _marked(
    group: list[Marks], counts_for: set[str], chosen: Lesson | None
) -> MarkedLesson:
    releases = Counter(each.hand_in.lesson for each in group if each.hand_in.lesson)
    [(usual, _count)] = (releases or Counter(filter(None, [chosen]))).most_common(1)
    marks = {each.hand_in.learner: each for each in group if each.verdicts}
    files = {x.stem: x for x in usual.course.by_place(current_language()).values()}
    if usual.name not in files:  # Only an earlier release had it.
        return MarkedLesson(usual, usual.name, "", exercise_cells(), marks, counts_for)
    built = read_lesson(files[usual.name])
    cells = exercise_cells() | built.exercises  # An exercise may have moved since.
    return MarkedLesson(
        usual, built.title, built.exit_question, cells, marks, counts_for
    )
