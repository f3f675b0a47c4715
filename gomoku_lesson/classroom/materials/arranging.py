"""Which of a lesson's blocks go on which slide, and which go on its worksheet.

The author decides, with the tags that docs/contributor/lessons.md explains.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from gomoku_lesson.classroom.materials.blocks import Block
from gomoku_lesson.classroom.materials.markup import python_html
from gomoku_lesson.language import text_width

TASKS = ("prediction", "starter", "writing")
PROSE = ("text", "quotation", "picture")  # What a Markdown cell can say of a task.
MOST_LETTERS = 330  # Of prose on one slide.
MOST_CODE_LINES = 18  # On a slide.
BLANK = '<span class="o">...</span>'


@dataclass
class Slide:
    """A heading and its blocks. The browser splits a slide that does not fit."""

    heading: Block
    blocks: list[Block] = field(default_factory=list)

    def has_room_for(self, block: Block) -> bool:
        """A slide is a little prose, and then the code that it speaks of."""
        if block.kind == "output" or not self.blocks:
            return True
        if any(each.kind != "text" for each in self.blocks) or "stop" in block.tags:
            return False
        if block.kind in ("code", "starter"):
            return self.heading.kind != "h1"
        letters = sum(text_width(each.text) for each in [*self.blocks, block])
        is_brief = letters <= MOST_LETTERS or self.heading.kind == "h3"
        return block.kind == "text" and is_brief


def slides(blocks: list[Block], title: str) -> list[Slide]:
    """The lesson in its own order, so that nothing is shown before it is asked."""
    section = heading = Block("h2", text=title)
    found = [Slide(heading)]
    for above, block in pairwise([Block("start"), *_without_set_up(blocks)]):
        if block.kind in ("h1", "h2", "h3"):
            section = section if block.kind == "h3" else replace(block, kind="h2")
            heading = section if block.kind == "h1" else block
            found.append(Slide(block))
        elif "caption" in block.tags:
            found[-1].blocks.append(block)
        elif any(each.kind == "picture" for each in [block, *block.outputs]):
            has_words = above.kind == "text" and "caption" not in above.tags
            words = [found[-1].blocks.pop()] if has_words else []
            found += [Slide(heading, each) for each in _with_pictures(block, words)]
        elif block.html or block.prediction:
            for part in [*_in_parts(block), *block.outputs]:
                if not found[-1].has_room_for(part):
                    found.append(Slide(heading))
                found[-1].blocks.append(part)
            heading = section if block.kind == "starter" else heading
    return [slide for slide in found if slide.blocks or slide.heading.kind == "h1"]


def _with_pictures(block: Block, words: list[Block]) -> Iterator[list[Block]]:
    """A slide for any long code, then one for each picture. All repeat the words."""
    if block.kind == "code" and "\n" in block.text.strip():
        first, *others = _in_parts(block)
        yield from [[*words, first], *([part] for part in others)]
    printed = [each for each in block.outputs if each.kind == "output"]
    for picture in [block, *block.outputs]:
        if picture.kind == "picture":
            yield [*words, *printed, picture]


def _in_parts(block: Block) -> list[Block]:
    """Long code is cut at its blank lines."""
    if block.kind != "code":
        return [block]
    first, *others = block.text.split("\n\n")
    parts = [first]
    for lines in others:
        joined = f"{parts[-1]}\n\n{lines}"
        fits = joined.count("\n") < MOST_CODE_LINES
        parts[-1:] = [joined] if fits else [parts[-1], lines]
    return [Block("code", python_html(part), part) for part in parts]


def on_paper(blocks: list[Block]) -> list[Block]:
    """Each task with its own words, what is tagged for paper, and their headings."""
    kept: list[Block] = []
    headings_wanted = {"h1"}
    task_below = None  # While only its own words stand between.
    for block in reversed(_without_set_up(blocks)):
        is_task = block.kind in TASKS and "screen" not in block.tags
        if block.kind in ("h1", "h2", "h3"):
            kept += [block] * (block.kind in headings_wanted)
            headings_wanted -= {block.kind, "h3"}
        elif "stop" in block.tags:  # The next period starts a page, if it has tasks.
            kept += [Block("period")] * (bool(kept) and kept[-1].kind != "period")
        elif (task_below, block.kind) == ("writing", "quotation"):
            kept.append(block)  # The exit question: its heading is the recap's.
        elif "screen" not in block.tags and (
            is_task
            or {"paper", "recall"} & set(block.tags)
            or (task_below == "starter" and block.kind in PROSE)
        ):
            kept += reversed(_for_a_pencil(block))
            headings_wanted |= {"h2", "h3"} if block.kind != "writing" else set()
        if block.kind not in PROSE or task_below == "writing":
            task_below = block.kind if is_task else None
    return kept[::-1]


def _for_a_pencil(block: Block) -> list[Block]:
    if block.kind == "starter":
        html = re.sub(rf"\n +{re.escape(BLANK)}\n(?=</pre>)", "", block.html)
        html = html.replace(BLANK, '<span class="blank">...</span>')
        return [replace(block, html=html)]
    if block.kind == "code" and re.search(r"(?m)^def ", block.text):
        return [block, *block.outputs]  # A task may speak of the function.
    pictures = [each for each in block.outputs if each.kind == "picture"]
    return pictures or [block, *block.outputs]


def _without_set_up(blocks: list[Block]) -> list[Block]:
    """Without the imports, and the paragraph that says to run the set-up."""
    return [
        block
        for block, below in pairwise([*blocks, Block("end")])
        if block.kind != "imports"
        and not (block.kind == "text" and "setup" in below.tags)
    ]
