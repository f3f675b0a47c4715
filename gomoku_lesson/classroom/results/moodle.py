"""The learners' pages as one zip file, which Moodle takes in bulk.

Moodle splits a folder's name at underscores, and finds the learner by the second part.
Each assignment has its own numbers and ignores the rest, so one zip serves a term.
"""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile

from gomoku_lesson.classroom.intake import Learner


def feedback_zip(pages: Mapping[Learner, bytes]) -> bytes:
    """The zip, without the pages of learners whose files are in doubt."""
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for learner, page in pages.items():
            for number in [] if learner.doubts else learner.moodle_numbers:
                # Before version 4.1, Moodle needs the last underscore.
                folder = f"Participant_{number}_assignsubmission_file_"
                archive.writestr(f"{folder}/feedback.html", page)
    return data.getvalue()
