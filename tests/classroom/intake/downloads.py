"""Make downloads from {name: bytes}, and open them as marking does."""

import io
import zipfile
from functools import cache

from gomoku_lesson.classroom.marking.handins import open_hand_ins
from gomoku_lesson.classroom.marking.syllabus import Syllabus
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN, notebook_text

BOARD = notebook_text(RIGHT_BOARD).encode()
WINS = notebook_text(RIGHT_WIN).encode()
syllabus = cache(Syllabus)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def save(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(contents)
    return folder


def opened(path, roster=None):
    return open_hand_ins(path, syllabus(), roster)


def found(folder, files, roster=None):
    """The download, from a zip file of these and perhaps a roster's text."""
    save(folder, {"all.zip": zipped(files), "roster.csv": (roster or "").encode()})
    with opened(folder / "all.zip", roster and folder / "roster.csv") as (download, _):
        return download


def owners(download):
    return {str(f.place): each.name for each in download.learners for f in each.files}


def doubted(download):
    return {each.name for each in download.learners if each.doubts}
