"""From a school's download to learners and their files. Nothing here runs any code.

`listing` finds the `files`, in `zips` too. `systems` reads the names that Moodle and
the like give, and `labels` those that people give. `folders` tells a learner's from a
class's, `claims` says whom each file points to, and `learners` who is the same person,
by `matching` them with a `roster`.
"""

from gomoku_lesson.classroom.intake.download import Download, open_download
from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.learners import Learner

__all__ = ["Download", "File", "Learner", "open_download"]
