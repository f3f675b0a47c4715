"""Tell which lesson a notebook is from its code, since names and metadata get lost."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking.cells import (
    SET_UP,
    Contents,
    defines,
    read_contents,
)
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.language import LANGUAGES, _

# Each release's `outline()`, oldest first. tools/record_release.py adds one.
RELEASES = Path(__file__).with_name("releases.json")
# An untouched cell counts 1 towards a lesson. An answer is enough by itself.
ENOUGH_EVIDENCE = 2
CHECKED = re.compile(r'^check\("(\w+)", \1\)', re.MULTILINE)


@dataclass(frozen=True)
class Lesson:
    """One release of one lesson, in every language, as learners were given it."""

    name: str  # Such as "01_board".
    exercises: tuple[str, ...]
    set_up: tuple[str, ...] = ()  # Its imports and constants.
    fingerprints: tuple[str, ...] = ()  # Of its code cells.
    release: int = 0  # Later ones count up.
    stretch: tuple[str, ...] = ()  # Those of its exercises that are optional.
    prompts: tuple[str, ...] = ()  # What its exit-answer cells say before any typing.

    def own_words(self, answers: list[str]) -> list[str]:
        """The exit answers that were typed in, without the invitation to type."""
        answers = [each for each in answers if each not in self.prompts]
        for prompt in self.prompts:
            answers = [each.replace(prompt.partition("\n")[0], "") for each in answers]
        return [each.strip() for each in answers if each.strip()]


def outline(notebooks: list[Path]) -> dict[str, Any]:
    """What marking needs to know of these lessons, by name."""
    lessons = {}
    for name in sorted({path.stem for path in notebooks}):
        texts = [learner_edition(path) for path in notebooks if path.stem == name]
        editions = [read_contents(text.encode()) for text in texts]
        cells = [cell for each in editions for cell in each.cells if cell.substance]
        code = "\n".join(cell.source for cell in cells)
        optional = "\n".join(
            "".join(cell["source"])
            for cell in json.loads(texts[0])["cells"]
            if "stretch" in cell["metadata"].get("tags", ())
        )
        lessons[name] = {
            "exercises": list(dict.fromkeys(CHECKED.findall(code))),
            "set_up": list(dict.fromkeys(line[0] for line in SET_UP.finditer(code))),
            "fingerprints": sorted({cell.fingerprint for cell in cells}),
            "stretch": CHECKED.findall(optional),
            "prompts": [text for each in editions for text in each.exit_answers],
        }
    return lessons


def installed_lessons() -> list[Path]:
    return [path for language in LANGUAGES for path in lesson_files(language)]


class Syllabus:
    """Every lesson, as each release had it and as it is now. In doubt, the oldest.

    So nobody is marked on an exercise that their notebook may never have had.
    """

    def __init__(self) -> None:
        released = json.loads(RELEASES.read_bytes())["releases"].values()
        self.lessons = [
            Lesson(name, **{k: tuple(v) for k, v in facts.items()}, release=number)
            for number, lessons in enumerate([*released, outline(installed_lessons())])
            for name, facts in lessons.items()
        ]
        self.names = sorted({lesson.name for lesson in self.lessons})
        self._supplied = {each for one in self.lessons for each in one.fingerprints}

    def recognise(self, contents: Contents) -> Lesson | None:
        """The lesson that the code most resembles, or else the one it claims to be."""
        fingerprints = {cell.fingerprint for cell in contents.cells}
        typed = "\n".join(
            cell.source
            for cell in contents.cells
            if cell.fingerprint not in self._supplied
        )

        def evidence(lesson: Lesson) -> tuple[int, bool]:
            answers = sum(defines(typed, name) for name in lesson.exercises)
            untouched = len(fingerprints.intersection(lesson.fingerprints))
            claimed = lesson.name == contents.claimed_lesson
            return untouched + ENOUGH_EVIDENCE * answers, claimed

        best = max(self.lessons, key=evidence)
        if evidence(best)[0] >= ENOUGH_EVIDENCE:
            return best
        return self.named_in(contents.claimed_lesson or "")

    def named_in(self, text: str) -> Lesson | None:
        """The lesson whose name is part of `text`."""
        return next((each for each in self.lessons if each.name in text.lower()), None)

    def choose(self, choice: str) -> Lesson:
        """The lesson that a teacher means by "1", "01" or "01_board"."""
        number = re.match(r"\d{1,2}(?!\d)", choice)
        marked = [lesson for lesson in self.lessons if lesson.exercises]
        for lesson in marked:
            if number and int(number[0]) == int(lesson.name[:2]):
                return lesson
        message = _("There is no lesson {choice} to mark. Choose from: {lessons}")
        names = ", ".join(sorted({lesson.name for lesson in marked}))
        raise ClassroomError(message.format(choice=choice, lessons=names))
