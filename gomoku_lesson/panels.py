"""The HTML that checks, hints and notes are shown in. Any text in it stays text."""

import re
from html import escape

# Text keeps the theme's own colour, on a tint faint enough for light and dark themes.
PASSED, WRONG, WAITING = "0,158,115", "213,94,0", "86,150,233"
QUIET = "color:var(--jp-content-font-color2,#616161)"


def panel(headline: str, body_html: str, color: str = WAITING) -> str:
    return (
        f'<div style="border-left:6px solid rgb({color});'
        f"background-color:rgba({color},0.1);padding:0.6em 1em;font-size:1.15em;"
        f'line-height:1.45;overflow-wrap:anywhere"><strong>{escape(headline)}</strong>'
        f"{body_html}</div>"
    )


def paragraph(text: str) -> str:
    # MathJax would take the dollar signs in a learner's line for a formula.
    return f'<div class="mathjax_ignore" style="margin:0.4em 0">{escape(text)}</div>'


def code_block(code: str) -> str:
    return (
        '<pre style="margin:0.5em 0;padding:0.5em 0.8em;font-size:0.9em;'
        "overflow-x:auto;line-height:1.4;background-color:rgba(128,128,128,0.12);"
        f'white-space:pre">{escape(code)}</pre>'
    )


def marked_up(text: str) -> str:
    """The text as HTML, with what stands in `backquotes` as code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", escape(text))
