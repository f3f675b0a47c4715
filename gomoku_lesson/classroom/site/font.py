"""Chinese for the pictures, since Python in a browser cannot see the device's fonts."""

import io

from fontTools import subset
from fontTools.ttLib import TTFont

from gomoku_lesson.editions.files import PACKAGE, lesson_files
from gomoku_lesson.figures.painting.fonts import installed_faces

FREE_TO_SHARE = ("Noto Sans CJK SC", "Noto Sans SC", "Noto Sans CJK JP")


def course_font() -> bytes | None:
    """The course's characters from Noto Sans, or None if this computer lacks it."""
    if not (faces := installed_faces(FREE_TO_SHARE)):
        return None
    face = min(faces, key=lambda face: abs(int(face.weight) - 400))
    texts = [*PACKAGE.rglob("*.po"), *lesson_files("zh")]
    # Every name is kept, because two of them are its copyright and its licence.
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], layout_features=[]))
    subsetter.populate(text="".join({c for p in texts for c in p.read_text("utf-8")}))
    data = io.BytesIO()
    number = getattr(face, "index", 0)  # from matplotlib 3.11
    with TTFont(face.fname, fontNumber=number, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.save(data)
    return data.getvalue()
