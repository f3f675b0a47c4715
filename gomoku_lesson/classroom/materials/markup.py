"""Markdown, Python and formulas as HTML that needs no scripts and no internet."""

import io
import re
from base64 import b64encode
from html import escape

import mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        is_python = info in ("py", "python")
        return python_html(code) if is_python else super().block_code(code)

    def inline_math(self, text: str) -> str:
        return _formula(text)

    def block_math(self, text: str) -> str:
        return f"<p>{_formula(text)}</p>"


# A lesson is the teacher's own, and its pictures have attachment: or data: addresses.
_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=True),
    plugins=["math", "strikethrough", "table", "url"],
)


def markdown_html(text: str) -> str:
    return str(_markdown(text))


def python_html(code: str) -> str:
    return f"<pre>{highlight(code, _LEXER, _FORMATTER)}</pre>"


def _formula(tex: str) -> str:
    """A formula as an SVG image. matplotlib draws it, as MathJax needs the internet."""
    from matplotlib import rc_context
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image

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
