"""Work out who the learners are, and whose each file is."""

from dataclasses import dataclass, field

from gomoku_lesson.classroom.intake.files import File


@dataclass(eq=False)
class Learner:
    """One person. With no files, they are on the roster and handed in nothing."""

    name: str  # No two learners of a download have the same.
    ids: dict[str, str] = field(default_factory=dict)  # From the roster, by heading.
    files: list[File] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Whether the files are theirs.
