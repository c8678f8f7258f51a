"""One cell's part of a page: its text or code, and the outputs that are stored with it."""

import re
from base64 import b64encode
from html import escape

from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...language import tr
from .answers import has_tag
from .markdown import markdown_html, safe
from .words import WORDS

PICTURES = ["image/png", "image/jpeg", "image/svg+xml"]


def picture_address(kind: str, content: str) -> str:
    encoded = b64encode(content.encode()).decode() if "svg" in kind else content
    return f"data:{kind};base64,{''.join(encoded.split())}"


def text_html(text: str) -> str:
    return f'<pre class="output">{escape(strip_ansi(text))}</pre>'


def is_live(output: NotebookNode) -> bool:
    return output.get("metadata", {}).get("mathlearn", {}).get("live", False)


def output_html(output: NotebookNode) -> str:
    if output.output_type == "stream":
        return text_html(output.text)
    if output.output_type == "error":
        return text_html(f"{output.ename}: {output.evalue}")
    forms = output.data
    for kind in filter(forms.get, PICTURES):
        about = output.metadata.get(kind, {})
        width = f' width="{escape(str(about["width"]))}"' if "width" in about else ""
        alt, address = about.get("alt", tr(WORDS["figure"])), picture_address(kind, forms[kind])
        return f'<img class="figure" alt="{escape(alt)}"{width} src="{escape(address)}">'
    if "text/html" in forms:
        return f'<div class="output">{safe(forms["text/html"])}</div>'
    if text := forms.get("text/markdown") or forms.get("text/latex"):
        return f'<div class="output">{markdown_html(text)}</div>'
    return text_html(forms.get("text/plain", ""))


def code_html(cell: NotebookNode) -> str:
    is_exercise = has_tag(cell, "exercise")
    code = highlight(cell.source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n")
    outputs = "" if is_exercise else "".join(map(output_html, cell.outputs))
    return (
        f'<div class="cell{" exercise" * is_exercise}" id="cell-{escape(cell.id)}">'
        f'<div class="code"><pre class="highlight">{code}</pre></div>'
        f'<div class="outputs">{outputs}</div></div>'
    )


def prose_html(cell: NotebookNode) -> str:
    pasted = cell.get("attachments", {})

    def attached(match: re.Match[str]) -> str:
        forms = pasted.get(match[1], {})
        return next((f"({picture_address(*form)})" for form in forms.items()), match[0])

    return markdown_html(re.sub(r"\(attachment:([^)]*)\)", attached, cell.source))


def cells_html(cells: list[NotebookNode]) -> str:
    """Raw cells are meant for other converters, and are left out."""
    writers = {"code": code_html, "markdown": prose_html}
    return "\n".join(writers[cell.cell_type](cell) for cell in cells if cell.cell_type in writers)
