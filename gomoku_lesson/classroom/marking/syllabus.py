"""Tell which lesson a notebook is from its code, since names and metadata get lost."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking.cells import (
    SET_UP,
    Contents,
    fingerprint,
    read_contents,
    substance,
)
from gomoku_lesson.editions.answers import CHECKED, EXIT_ANSWER_CODE, learner_edition
from gomoku_lesson.editions.course import OUR_COURSE, Course
from gomoku_lesson.editions.files import LessonFile, notebook_files
from gomoku_lesson.language import LANGUAGES, _
from gomoku_lesson.source.cells import defines

# Each release's `outline()`, oldest first. tools/record_release.py adds one.
RELEASES = Path(__file__).with_name("releases.json")
# An untouched cell counts 1 towards a lesson. An answer is enough by itself.
ENOUGH_EVIDENCE = 2


class CourseNeeded(ClassroomError):
    """The notebook is a teacher's own lesson, and their course was not named."""


@dataclass(frozen=True)
class Lesson:
    """One release of one lesson, in every language, as learners were given it."""

    name: str  # Such as "01_board".
    exercises: tuple[str, ...]
    set_up: tuple[str, ...] = ()  # Its imports and constants.
    fingerprints: tuple[str, ...] = ()  # Of its code cells.
    release: int = 0  # Later ones count up.
    is_outdated: bool = False  # An earlier release's, whose text may have differed.
    stretch: tuple[str, ...] = ()  # Those of its exercises that are optional.
    prompts: tuple[str, ...] = ()  # What its exit-answer cells say before any typing.
    course: Course = OUR_COURSE  # With the teacher's own checks and data.

    def own_words(self, answers: list[str]) -> list[str]:
        """The exit answers that were typed in, without the invitation to type."""
        answers = [each for each in answers if each not in self.prompts]
        for prompt in self.prompts:
            answers = [each.replace(prompt.partition("\n")[0], "") for each in answers]
        answers = [EXIT_ANSWER_CODE.sub("", each) for each in answers]
        return [each.strip() for each in answers if each.strip()]


def outline(notebooks: Sequence[LessonFile]) -> dict[str, Any]:
    """What marking needs to know of these lessons, by name."""
    lessons = {}
    for name in sorted({path.stem for path in notebooks}):
        texts = [learner_edition(path) for path in notebooks if path.stem == name]
        editions = [read_contents(text.encode()) for text in texts]
        cells = [cell for each in editions for cell in each.cells if substance(cell)]
        code = "\n".join(cell.source for cell in cells)
        optional = "\n".join(x.source for x in editions[0].cells if "stretch" in x.tags)
        lessons[name] = {
            "exercises": list(dict.fromkeys(CHECKED.findall(code))),
            "set_up": list(dict.fromkeys(line[0] for line in SET_UP.finditer(code))),
            "fingerprints": sorted({fingerprint(cell) for cell in cells}),
            "stretch": CHECKED.findall(optional),
            "prompts": [text for each in editions for text in each.exit_answers],
        }
    return lessons


def installed_lessons() -> list[Path]:
    return [path for language in LANGUAGES for path in notebook_files(language)]


class Syllabus:
    """Every lesson, as each release had it and as it is now. In doubt, the oldest.

    So nobody is marked on an exercise that their notebook may never have had. But a
    lesson that the teacher has changed is marked only as the teacher has it.
    """

    def __init__(self, course: Course = OUR_COURSE) -> None:
        self._course = course
        released = json.loads(RELEASES.read_bytes())["releases"].values()
        own = outline([each for one in LANGUAGES for each in course.own_lessons(one)])
        every = [*released, outline(installed_lessons()), own]
        self.lessons = [
            Lesson(
                name,
                **{k: tuple(v) for k, v in facts.items()},
                release=number,
                is_outdated=number < len(released),
                course=course,
            )
            for number, lessons in enumerate(every)
            for name, facts in lessons.items()
            if lessons is own or name not in own
        ]
        self.names = sorted({lesson.name for lesson in self.lessons})
        oldest = {one.name: one for one in reversed(self.lessons) if one.exercises}
        self._marked = dict(sorted(oldest.items()))
        self._supplied = {each for one in self.lessons for each in one.fingerprints}

    def recognise(self, contents: Contents) -> Lesson | None:
        """The lesson that the code most resembles, or else the one it claims to be."""
        if contents.is_teachers_own and not self._course.folder:
            raise CourseNeeded(
                _("This is a lesson of your own. Mark it with --course.")
            )
        fingerprints = {fingerprint(cell) for cell in contents.cells}
        typed = "\n".join(
            cell.source
            for cell in contents.cells
            if fingerprint(cell) not in self._supplied
        )

        def evidence(lesson: Lesson) -> tuple[int, bool]:
            answers = sum(x in typed and defines(typed, x) for x in lesson.exercises)
            untouched = len(fingerprints.intersection(lesson.fingerprints))
            claimed = lesson.name == contents.claimed_lesson
            return untouched + ENOUGH_EVIDENCE * answers, claimed

        best = max(self.lessons, key=evidence)
        if evidence(best)[0] >= ENOUGH_EVIDENCE:
            return best
        return self.named_in(contents.claimed_lesson)

    def named_in(self, text: str) -> Lesson | None:
        """The lesson whose name is part of `text`."""
        named = (each for each in self.lessons if each.name.lower() in text.lower())
        return next(named, None)

    def choose_several(self, choices: str) -> list[Lesson]:
        """The lessons that a teacher means by "3", "1-3", "1-3,7" or "03_test"."""
        chosen = []
        for choice in re.findall(r"[^,，、\s]+", choices) or [choices]:
            if span := re.fullmatch(r"(\d+)[-–](\d+)", choice):
                ends = [one.name for end in span.groups() for one in self.choose(end)]
                between = [n for n in self._marked if min(ends) <= n <= max(ends)]
                chosen += [self._marked[name] for name in between]
            else:
                chosen += self.choose(choice)
        return chosen

    def choose(self, choice: str) -> list[Lesson]:
        """The lesson of this name, or else every lesson that has this number."""
        if choice in self._marked:
            return [self._marked[choice]]
        number = re.match(r"\d{1,2}(?!\d)", choice)
        if number and (
            found := [n for n in self._marked if n[:2] == number[0].zfill(2)]
        ):
            return [self._marked[name] for name in found]
        message = _("There is no lesson {choice} to mark. Choose from: {lessons}")
        names = ", ".join(self._marked)
        raise ClassroomError(message.format(choice=choice, lessons=names))
