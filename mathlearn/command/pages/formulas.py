"""Set TeX as SVG, so that a formula needs no font and no script from its reader.

MathJax does it, as in JupyterLab. It runs here, at export, in a small JavaScript engine.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path

import quickjs

MATHJAX = ["loader", "core", "adaptors/liteDOM", "input/tex-full", "output/svg"]
MATHJAX += ["output/svg/fonts/tex"]
TAG = re.compile(r"\\tag\{([^{}]*)\}")
CITATION = re.compile(r"(?<![A-Za-z0-9])\(([0-9]+\.[0-9]+[a-z]?)\)")
WORDS = re.compile(r"\\text\{[^{}$]*")
UNUSED = re.compile(r' (?:xmlns(?::xlink)?|focusable|data-(?:c|mml-node|mjx-\w+))="[^"]*"|\n *')


class FormulaError(Exception):
    """MathJax cannot read this TeX."""


@dataclass(frozen=True)
class Formula:
    picture: str  # SVG, whose letters are in `glyphs`
    mathml: str  # for screen readers

    @property
    def html(self) -> str:
        picture = self.picture.replace('role="img"', 'aria-hidden="true"', 1)
        return f'{picture}<span class="spoken">{self.mathml}</span>'


@cache
def _mathjax() -> quickjs.Context:
    engine = quickjs.Context()
    engine.set_max_stack_size(800_000)
    engine.eval("var global = globalThis")
    scripts = [files("mathjax") / f"static/mathjax/es5/{name}.js" for name in MATHJAX]
    for script in [*scripts, Path(__file__).with_name("typeset.js")]:
        engine.eval(script.read_text(encoding="utf-8"))
    return engine


@cache
def typeset(tex: str, *, display: bool) -> Formula:
    result = json.loads(_mathjax().get("typeset")(tex, display))
    if "error" in result:
        raise FormulaError(result["error"])
    return Formula(UNUSED.sub("", result["picture"]), UNUSED.sub("", result["mathml"]))


def inline_html(tex: str) -> str:
    return f'<span class="maths">{typeset(tex, display=False).html}</span>'


def display_html(tex: str, equations: Mapping[str, str]) -> str:
    """`equations` gives the address of each numbered equation, for the reasons that cite one."""

    def link(citation: re.Match[str]) -> str:
        address = equations.get(citation[1])
        return rf"}}\href{{{address}}}{{\text{{{citation[0]}}}}}\text{{" if address else citation[0]

    numbers = TAG.findall(tex)
    # A lone number is set beside the formula, where it stays in view if the formula must scroll.
    beside = numbers if len(numbers) == 1 else []
    tex = WORDS.sub(lambda words: CITATION.sub(link, words[0]), TAG.sub("", tex) if beside else tex)
    formula = typeset(tex, display=True)
    # The picture is hidden from screen readers, so its links take no focus. The MathML has none.
    html = re.sub(r'(<m\w+[^>]*) href="[^"]*"', r"\1", formula.html)
    html = html.replace("<a ", '<a tabindex="-1" ')
    width = re.search(r'width(?:="|: )([\d.]+ex)', formula.picture)
    return (
        '<span class="equation">'
        + "".join(f'<span id="{escape(anchor(number))}"></span>' for number in numbers)
        + f'<span class="formula" style="--width:{width[1] if width else 0}">{html}</span>'
        + "".join(f'<span class="number">({escape(number)})</span>' for number in beside)
        + "</span>"
    )


def anchor(number: str) -> str:
    return f"equation-{number}"


def glyphs(html: str) -> str:
    """The outline of every letter that the formulas in `html` use."""
    used = set(re.findall(r'href="#(MJX-[^"]*)"', html))
    known = re.finditer(r'<path id="([^"]*)".*?</path>', _mathjax().get("glyphs")())
    paths = "".join(sorted(path[0] for path in known if path[1] in used))
    return f'<svg class="glyphs" aria-hidden="true"><defs>{paths}</defs></svg>'
