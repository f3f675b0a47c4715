"""The learner's edition of a lesson, with its saved pictures, as pieces of HTML."""

import io
import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape

import nbformat
from bs4 import BeautifulSoup
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook
from nbformat import NotebookNode
from traitlets.config import Config

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.editions.answers import TEACHERS_ONLY, learner_source, teacher_source
from gomoku_lesson.editions.files import LessonFile
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import _
from gomoku_lesson.lessons.predictions import PREDICTIONS
from gomoku_lesson.panels import QUIET

# nbconvert's own templates fetch their scripts from the internet.
CELLS = """
{%- extends "display_priority.j2" -%}
{% block markdowncell %}{{ cell.source | markdown2html }}{% endblock %}
{% block input %}{{ cell.source | highlight_code }}{% endblock %}
{% block stream_stdout %}<pre>{{ output.text | trim("\\n") | e }}</pre>{% endblock %}
{% block execute_result %}
{% block data_priority scoped %}{{ super() }}{% endblock %}
{% endblock %}
{% block data_text %}<pre>{{ output.data["text/plain"] | e }}</pre>{% endblock %}
{% block data_html %}{{ output.data["text/html"] }}{% endblock %}
{% block data_png %}
<img alt="" src="data:image/png;base64,{{ output.data["image/png"] }}">
{% endblock %}
"""
FORMATS = ["text/html", "image/png", "text/plain"]
CHECK_LINE = re.compile(r"""\n+check\(["']\w+["'], \w+\)\s*$""")
PREDICT = re.compile(r"""predict\(["'](\w+)["']\)""")
# What these show depends on who ran them, and can be an answer.
PERSONAL = re.compile(r"\b(check|hint|starter|progress|my\.show)\(")
WIDGET_AS_TEXT = re.compile(r"[A-Z]\w+\(.*|<.*>|")
FORMULA = re.compile(r"\$\$?([^$]+)\$\$?")
KINDS = {"blockquote": "question", "details": "folded", "img": "picture"}
KINDS |= {heading: heading for heading in ("h1", "h2", "h3")}


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a piece of code, a picture, and so on."""

    kind: str  # One of KINDS' values, or text, setup, code, output, starter, writing.
    html: str = ""
    text: str = ""
    lines_to_write: int = 0  # How much longer than a starter its answer is.
    prediction: Prediction | None = None  # With this, `html` is its picture.


def blocks_of(lesson: LessonFile) -> list[Block]:
    """No block holds any of an exercise's answer."""
    notebook = nbformat.v4.to_notebook(json.loads(lesson.read_bytes()))
    cells = [cell for cell in notebook.cells if TEACHERS_ONLY not in _tags(cell)]
    try:
        return [block for cell in cells for block in _blocks(cell, _html_of(cell))]
    except InvalidNotebook as error:
        message = _("{place}: {problem}").format(place=lesson.name, problem=error)
        raise ClassroomError(message) from error


def _html_of(cell: NotebookNode) -> BeautifulSoup:
    """A cell at a time, so that a tag which is left open spoils no other."""
    python = {"language_info": {"name": "python"}}
    notebook = nbformat.from_dict({"cells": [_for_learners(cell)], "metadata": python})
    page = BeautifulSoup(_exporter().from_notebook_node(notebook)[0], "html.parser")
    _typeset_formulas(page)
    for anchor in page.select(".anchor-link"):
        anchor.decompose()
    return page


@cache
def _exporter() -> HTMLExporter:
    return HTMLExporter(
        template_name="base",
        raw_template=CELLS,
        default_preprocessors=[],
        config=Config({"NbConvertBase": {"display_data_priority": FORMATS}}),
    )


def _tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def _for_learners(cell: NotebookNode) -> NotebookNode:
    given = NotebookNode(cell)
    if cell.cell_type != "code":
        given.source = learner_source(cell.source, "")
        return given
    given.source = CHECK_LINE.sub("", learner_source(cell.source, "..."))
    is_supplied = given.source == cell.source and not PERSONAL.search(cell.source)
    given.outputs = [each for each in cell.outputs if is_supplied and _is_shown(each)]
    return given


def _is_shown(output: NotebookNode) -> bool:
    data = output.get("data", {})
    if "text/html" in data:  # The quiet line says whose functions the cell used.
        return not data["text/html"].startswith(f'<div style="{QUIET}">')
    if "text/plain" in data and "image/png" not in data:
        return not WIDGET_AS_TEXT.fullmatch(data["text/plain"])
    return True


def _blocks(cell: NotebookNode, page: BeautifulSoup) -> Iterator[Block]:
    parts = page.find_all(recursive=False)
    if cell.cell_type != "code":
        for part in parts:
            picture = part.select_one(":scope > img:only-child:not(.formula)")
            part = picture if picture and not part.text.strip() else part
            if "exit-answer" not in _tags(cell):
                yield Block(KINDS.get(part.name, "text"), str(part), part.text)
            elif part is not parts[0]:  # The first says to double-click.
                yield Block("writing", str(part), part.text)
    elif "exit-answer" in _tags(cell):
        return
    elif (asked := PREDICT.fullmatch(cell.source)) and asked[1] in PREDICTIONS:
        prediction = PREDICTIONS[asked[1]]
        html = prediction.question_picture_html()
        yield Block("prediction", html, prediction=prediction)
    elif "exercise" in _tags(cell):
        starter = learner_source(cell.source)
        # Less its two markers.
        longer = teacher_source(cell.source).count("\n") - 2 - starter.count("\n")
        yield Block("starter", str(parts[0].pre), parts[0].text, max(0, longer))
    elif cell.source.strip():
        kind = "setup" if "setup" in _tags(cell) else "code"
        yield Block(kind, str(parts[0].pre), parts[0].text)
        for part in parts[1:]:
            yield Block("picture" if part.name == "img" else "output", str(part))


def _typeset_formulas(page: BeautifulSoup) -> None:
    """MathJax would need the internet, and matplotlib knows enough of TeX."""
    for words in page.find_all(string=FORMULA):
        if not words.find_parent(["pre", "code", "style", "script"]):
            pieces = FORMULA.split(words)
            pieces[::2] = map(escape, pieces[::2])
            pieces[1::2] = map(_formula, pieces[1::2])
            words.replace_with(BeautifulSoup("".join(pieces), "html.parser"))


def _formula(tex: str) -> str:
    svg = io.BytesIO()
    try:
        in_full_size = " ".join(tex.replace(r"\frac", r"\dfrac").split())
        with rc_context({"savefig.transparent": True}):
            math_to_image(
                f"${in_full_size}$", svg, FontProperties(size=10), format="svg"
            )
    except ValueError:
        return escape(f"${tex}$")
    points = float(re.findall(rb'height="([\d.]+)pt"', svg.getvalue())[0])
    source = "data:image/svg+xml;base64," + b64encode(svg.getvalue()).decode()
    size = f"height:{points / 10:.2f}em"
    return f'<img class="formula" style="{size}" alt="{escape(tex)}" src="{source}">'
