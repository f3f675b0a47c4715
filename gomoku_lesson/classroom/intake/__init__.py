"""From a school's download to learners and their files. Nothing here runs any code.

*Work* is a notebook or a player. A *stamp* is what Moodle, Canvas or Blackboard wrote
into a file's name. A *shared folder* holds the work of several learners. A *submission*
is what one learner put in one shared folder. The *roster* is the class list.

`listing` finds the files, `submissions` groups them, and `learners` joins each person's
submissions, by `matching` them with the `roster`.
"""

from gomoku_lesson.classroom.intake.download import Download, open_download
from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.learners import Learner

__all__ = ["Download", "File", "Learner", "open_download"]
