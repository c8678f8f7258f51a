"""Markdown as safe HTML. nbconvert's parser finds the formulas, and they are marked for later."""

import re
from html import escape
from typing import Any

import nh3
from nbconvert.filters.markdown_mistune import (
    IPythonRenderer,
    MarkdownWithMath,
    MathInlineParser,
)

MARKED = re.compile(r'<span class="tex-(?P<kind>inline|display)">\$(?P<tex>[^<]*)\$</span>')
# A line may break on either side of a picture, which would strand a formula's punctuation.
PUNCTUATED = re.compile(r'[(（“]*<span class="tex-inline">[^<]*</span>[.,:;?!)。，、：；？！）”]*')
TABLE_ROW = re.compile(r"^[ >]*\|.*", re.MULTILINE)
BAR = "\ue000"  # stands for a | inside a formula, which would otherwise end a table's cell
ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    "*": {"class", "id", "title", "lang", "style"},
    "details": {"open"},
}
STYLES = {"text-align", "width", "max-width", "font-weight", "font-style", "white-space"}


def marked(tex: str, kind: str) -> str:
    return f'<span class="tex-{kind}">${escape(tex)}$</span>'


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return marked(body, "inline")

    def block_math(self, body: str) -> str:
        return marked(body, "display")

    def latex_environment(self, name: str, body: str) -> str:
        return marked(rf"\begin{{{name}}}{body}\end{{{name}}}", "display")

    def block_html(self, html: str) -> str:
        """Jupyter sets formulas here too, as in the summary of a folded hint."""
        parser: Any = MathInlineParser()
        parser.rules = [rule for rule in parser.rules if re.search("math|latex|html", rule)]
        return "".join(
            token["raw"] if token["type"] == "text" else self.render_token(token, parser)
            for token in parser(html, {})
        )

    def block_mermaidjs(self, code: str) -> str:
        return self.block_code(code)


def safe(html: str) -> str:
    """As Jupyter does for a notebook that it does not trust: no script, frame or style sheet."""
    return nh3.clean(
        html,
        attributes=ATTRIBUTES,
        filter_style_properties=STYLES,
        url_schemes={"http", "https", "mailto", "data", "attachment"},
        link_rel=None,
    )


def markdown_html(source: str) -> str:
    def hide_bars(row: re.Match[str]) -> str:
        return re.sub(MathInlineParser.INLINE_MATH_TEX, lambda m: m[0].replace("|", BAR), row[0])

    parser = MarkdownWithMath(Renderer(escape=False, exclude_anchor_links=True))
    return safe(parser.render(TABLE_ROW.sub(hide_bars, source)).replace(BAR, "|"))
