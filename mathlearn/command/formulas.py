"""Turn Markdown with TeX formulas into HTML with MathML, which a browser draws unaided."""

import re
from collections.abc import Callable
from html import escape

from math_core import LatexError, LatexToMathML

from .course import CourseError

FORMULA = re.compile(
    r"""
      (?P<ticks>`+) .+? (?P=ticks)    # code is left alone
    | \\ [\\$`]                       # and so is an escaped character
    | \$\$ (?P<display> .+? ) \$\$
    | \$ (?P<inline> (?: \\. | [^$\\\n] | \n(?!\s*\n) )+ ) \$    # within one paragraph
    """,
    re.VERBOSE | re.DOTALL,
)
TAG = re.compile(r"\\tag\{([^{}]*)\}")
PLACEHOLDER = re.compile("xLIFTED([0-9]+)x")  # a plain word, which Markdown leaves alone
CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def mathml(tex: str, *, display: bool) -> str:
    # The converter would print the [4pt] of \\[4pt]. The style sheet spaces the rows instead.
    tex = re.sub(r"(?<=\\\\)\[[-\d. ]+[a-z]{2}\]", "", tex)
    try:
        html = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise CourseError(f"Cannot typeset the formula {tex.strip()} ({error}).") from error
    # Chromium sinks a \big bracket that carries a power, unless the bracket has company.
    return re.sub(r"<mo [^>]*minsize[^>]*>[^<]*</mo>", r"<mrow>\g<0><mi></mi></mrow>", html)


def formula_html(formula: re.Match[str]) -> str:
    if formula["inline"]:
        return mathml(formula["inline"], display=False)
    tex = formula["display"]
    line_so_far = formula.string[: formula.start()].rpartition("\n")[2]
    if line_so_far.lstrip().startswith(">"):
        tex = re.sub(r"\n *>", "\n", tex)  # inside a quotation, > starts every line
    # The converter takes no maths inside \text, so the text stops before it and resumes after.
    tex = re.sub(r"(?<!\\)\$([^$]+)\$", r"}{\1}\\text{", tex)
    # The number is set beside the formula, so that a wide formula can never run into it.
    number = "".join(f"<span>({escape(label)})</span>" for label in TAG.findall(tex))
    body = mathml(TAG.sub("", tex), display=True)
    return f'<span class="equation"><span class="formula">{body}</span>{number}</span>'


def with_formulas(markdown: str, to_html: Callable[[str], str]) -> str:
    """Lift the formulas out first, as JupyterLab does: Markdown would misread their *, _ and |."""
    formulas: list[re.Match[str]] = []

    def lift_out(match: re.Match[str]) -> str:
        if not (match["display"] or match["inline"]):
            return match[0]
        formulas.append(match)
        return f"xLIFTED{len(formulas) - 1}x"

    def put_back_as_tex(tag: re.Match[str]) -> str:
        return PLACEHOLDER.sub(lambda place: escape(formulas[int(place[1])][0]), tag[0])

    html = to_html(FORMULA.sub(lift_out, markdown))
    html = re.sub("<[^>]*>", put_back_as_tex, html)  # an attribute such as alt holds only text
    return PLACEHOLDER.sub(lambda place: formula_html(formulas[int(place[1])]), html)
