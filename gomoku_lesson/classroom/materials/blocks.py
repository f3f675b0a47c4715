"""The learner's edition of a lesson, with its saved pictures, as pieces of HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.materials.markup import markdown_html, python_html
from gomoku_lesson.editions.answers import TEACHERS_ONLY, learner_source, teacher_source
from gomoku_lesson.editions.files import LessonFile
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import _
from gomoku_lesson.lessons.predictions import MODEL_ANSWERS, known_predictions
from gomoku_lesson.panels import QUIET, marked_up
from gomoku_lesson.source.cells import statements_in
from gomoku_lesson.source.notebooks import notebook_json

CHECK_LINE = re.compile(r"""\n+check\(["']\w+["'], \w+\)\s*$""")
PREDICT = re.compile(r"""(?:from .*\s+)?predict\(["'](\w+)["']\)""")
EXIT_ANSWER = re.compile(r'^exit_answer\("(\w+)"', re.MULTILINE)
# What these show depends on who ran them, and can be an answer.
PERSONAL = re.compile(
    r"\b(check|hint|starter|progress|hand_in|my\.show)\(|watch\(\s*my\."
)
WIDGET_AS_TEXT = re.compile(r"[A-Z]\w+\(.*|<.*>|")
KINDS = {"blockquote": "quotation", "details": "folded", "img": "picture"}
KINDS |= {heading: heading for heading in ("h1", "h2", "h3")}
Json = dict[str, Any]


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a piece of code, a picture, and so on.

    Besides KINDS' values, its kind can be: text, imports, code, output, prediction,
    starter, writing (a place for the learner's words), model (our exit answer) or
    period (where a worksheet's next period starts).
    """

    kind: str
    html: str = ""
    text: str = ""
    tags: tuple[str, ...] = ()  # Its cell's.
    lines_to_write: int = 0  # How much longer than a starter its answer is.
    prediction: Prediction | None = None
    outputs: tuple["Block", ...] = ()  # What a piece of code shows.

    @cached_property
    def question_picture(self) -> str:
        """The picture of its prediction, if it has one."""
        return self.prediction.question_picture_html() if self.prediction else ""


def blocks_of(lesson: LessonFile) -> list[Block]:
    """The lesson as blocks, none of which holds an exercise's answer."""
    blocks = []
    for cell in notebook_json(lesson.read_bytes())["cells"]:
        tags = tuple(cell["metadata"].get("tags", ()))
        if TEACHERS_ONLY in tags or not cell["source"].strip():
            continue
        if cell["cell_type"] == "code":
            found = list(_code_blocks(cell, tags))
        else:
            found = list(_prose_blocks(cell, lesson))
            if "exit-answer" in tags:  # Its first paragraph says to double-click.
                prompts = "".join(block.html for block in found[1:])
                found = [Block("writing", prompts)]
        blocks += [replace(block, tags=tags) for block in found]
    return blocks


def _prose_blocks(cell: Json, lesson: LessonFile) -> Iterator[Block]:
    html = markdown_html(learner_source(cell["source"], ""))
    page = BeautifulSoup(html, "html.parser")
    for image in page.select('img[src^="attachment:"]'):
        name = unquote(str(image["src"]).removeprefix("attachment:"))
        if name not in cell.get("attachments", ()):
            message = _("{lesson}: the picture {name} is missing. Paste it in again.")
            raise ClassroomError(message.format(lesson=lesson.name, name=name))
        kind, data = next(iter(cell["attachments"][name].items()))
        image["src"] = f"data:{kind};base64,{''.join(data)}"
    for heading in page.select("h1, h2, h3"):  # Links name them as Jupyter does.
        heading["id"] = heading.text.replace(" ", "-")
    for part in page.find_all(recursive=False):
        picture = part.select_one(":scope > img:only-child:not(.formula)")
        part = picture if picture and not part.text.strip() else part
        yield Block(KINDS.get(part.name, "text"), str(part), part.text)


def _code_blocks(cell: Json, tags: tuple[str, ...]) -> Iterator[Block]:
    source = cell["source"]
    given = CHECK_LINE.sub("", learner_source(source, "..."))
    asked = PREDICT.fullmatch(source.strip())
    if asked and (prediction := known_predictions().get(asked[1])):
        yield Block("prediction", prediction=prediction)
    elif (answered := EXIT_ANSWER.search(source)) and answered[1] in MODEL_ANSWERS:
        yield Block("writing")
        yield Block("model", marked_up(_(MODEL_ANSWERS[answered[1]])))
    elif "exercise" in tags:
        # Less its two markers.
        longer = teacher_source(source).count("\n") - 2
        longer -= learner_source(source).count("\n")
        yield Block("starter", python_html(given), given, lines_to_write=max(0, longer))
    elif "setup" in tags or all(each.is_import for each in statements_in(given)):
        yield Block("imports", python_html(given), given)
    else:
        # A picture that the learner is to draw shows the goal, and not the way.
        is_given = given == source or "blank_boards(" in given
        is_supplied = is_given and not PERSONAL.search(source)
        shown = map(_output, cell.get("outputs", ()) if is_supplied else ())
        outputs = tuple(filter(None, shown))
        yield Block("code", python_html(given), given, outputs=outputs)


def _output(output: Json) -> Block | None:
    data = output.get("data", {})
    html, png, text = (
        "".join(data.get(kind, ())) for kind in ("text/html", "image/png", "text/plain")
    )
    if html.startswith(f'<div style="{QUIET}">'):  # It says whose functions were used.
        return None
    if image := re.search("<img [^>]+>", html):  # Of a stepper, say, only its board.
        return Block("picture", html if html.startswith("<img") else image[0])
    if html:
        return Block("output", html)
    if png:
        return Block("picture", f'<img alt="" src="data:image/png;base64,{png}">')
    if output.get("name") == "stdout":
        text = "".join(output["text"]).strip("\n")
    elif WIDGET_AS_TEXT.fullmatch(text):
        return None
    return Block("output", f"<pre>{escape(text)}</pre>")
