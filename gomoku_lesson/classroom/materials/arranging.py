"""Which of a lesson's blocks go on which slide, and which go on its worksheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from gomoku_lesson.classroom.materials.blocks import Block
from gomoku_lesson.language import text_width

TASKS = ("prediction", "starter", "question")
MOST_LETTERS = 330  # Of prose in one idea.
MOST_CODE_LINES = 18  # On a slide.
SHORT_CODE_LINES = 8  # A worksheet has room for these.
OPENING_BLOCKS = 3  # The title, the lesson's question and a paragraph.
# A paragraph, a sentence and a cell about what only Jupyter can do.
ABOUT_CELLS = re.compile("<code>(check|predict)</code>")
ABOUT_HINTS = re.compile(r"(?:(?<=<p>)|(?<=[.。]))[^.。<]*<code>hint\(.*?[.。]")
LIVE_BOARD = re.compile(r"^(play|replay|explore_\w+)\(", re.MULTILINE)
BLANK = '<span class="o">...</span>'


@dataclass
class Idea:
    """One slide or, if the browser finds that it does not fit, several."""

    heading: Block
    blocks: list[Block] = field(default_factory=list)

    def takes(self, block: Block) -> bool:
        """An idea is a little prose, and then what it speaks of."""
        kinds = {each.kind for each in self.blocks}
        if not kinds or block.kind in ("output", "picture", "writing"):
            return True
        if block.kind in ("code", "starter"):
            return kinds == {"text"} and self.heading.kind != "h1"
        letters = sum(text_width(each.text) for each in [*self.blocks, block])
        is_brief = letters <= MOST_LETTERS or self.heading.kind == "h3"
        return kinds <= {"text", "folded"} and block.kind == "text" and is_brief


def ideas(blocks: list[Block], title: str) -> list[Idea]:
    """The lesson in its own order, so that nothing is shown before it is asked."""
    section = Block("h2", text=title)
    found = [Idea(section)]
    parts = [part for block in _without_set_up(blocks) for part in _in_parts(block)]
    for block, following in _with_next(parts):
        idea = found[-1]
        last = idea.blocks[-1].kind if idea.blocks else None
        if block.kind in ("h1", "h2", "h3"):
            section = section if block.kind == "h3" else replace(block, kind="h2")
            found.append(Idea(block))
        elif idea.takes(block):
            idea.blocks.append(block)
        else:
            has_ended = idea.heading.kind == "h1" or last == "starter"
            found.append(Idea(section if has_ended else idea.heading, [block]))
            # A remark on a picture is read beside it.
            if (last, block.kind) == ("picture", "text") and following.kind != "code":
                found[-1].blocks.insert(0, idea.blocks.pop())
    return [idea for idea in found if idea.blocks or idea.heading.kind == "h1"]


def on_paper(blocks: list[Block]) -> list[Block]:
    """Each task, and what leads up to it. What follows one could give it away."""
    kept: list[Block] = []
    lead_up: list[Block] = []
    is_after_task = False
    for block in _for_a_pencil(_without_set_up(blocks)):
        is_opening = bool(lead_up) and lead_up[0].kind == "h1"
        if is_opening and block.kind in ("h2", "prediction", "question"):
            kept, lead_up = kept + lead_up[:OPENING_BLOCKS], []
        if block.kind in ("h1", "h2"):
            lead_up, is_after_task = [block], False
        elif block.kind == "h3":
            section = takewhile(lambda each: each.kind != "h3", lead_up)
            lead_up, is_after_task = [*section, block], False
        elif block.kind in (*TASKS, "writing"):
            # The recap would answer the exit question.
            kept += [block] if block.kind == "question" else [*lead_up, block]
            lead_up, is_after_task = [], True
        elif not is_after_task:
            lead_up.append(block)
    return kept


def _in_parts(block: Block) -> list[Block]:
    """Long code is cut at its blank lines."""
    if block.kind != "code":
        return [block]
    first, *others = re.sub("</?pre>", "", block.html).strip("\n").split("\n\n")
    parts = [first]
    for lines in others:
        joined = f"{parts[-1]}\n\n{lines}"
        fits = joined.count("\n") < MOST_CODE_LINES
        parts[-1:] = [joined] if fits else [parts[-1], lines.lstrip("\n")]
    return [replace(block, html=f"<pre>{part}</pre>") for part in parts]


def _for_a_pencil(blocks: list[Block]) -> Iterator[Block]:
    """Supplied code is kept only where it is short and prints something."""
    left_out = ["folded"]
    for block, following in _with_next(blocks):
        html = block.html
        if block.kind == "text":
            html, left_out = ABOUT_HINTS.sub("", html), ["folded"]
            if html == "<p></p>" or ABOUT_CELLS.search(html):
                continue
        elif block.kind == "code":
            is_long = block.text.count("\n") > SHORT_CODE_LINES
            left_out = ["folded", *["picture"] * bool(LIVE_BOARD.search(block.text))]
            left_out += ["code", "output"] * (is_long or following.kind != "output")
        elif block.kind == "starter":
            html = re.sub(rf"\n +{re.escape(BLANK)}\n(?=</pre>)", "", html)
            html = html.replace(BLANK, '<span class="blank">...</span>')
        if block.kind not in left_out:
            yield replace(block, html=html)


def _without_set_up(blocks: list[Block]) -> list[Block]:
    """The set-up cell, and the paragraph that says to run it, are only for Jupyter."""
    return [
        block
        for block, following in _with_next(blocks)
        if block.kind != "setup" and (block.kind, following.kind) != ("text", "setup")
    ]


def _with_next(blocks: list[Block]) -> Iterator[tuple[Block, Block]]:
    return pairwise([*blocks, Block("end")])
