"""From displayed LaTeX to statements: chains such as `a = b ≈ c`, parsed into trees."""

import re
from functools import cache

from lark import Lark

SYMBOL = (
    r"(?P<letter>\\bar\{\w\}|\\Delta J|\\nabla J|\\text\{tol\}|[A-Za-z]"
    r"|\\(?:beta|delta|eta|gamma|kappa|lambda|mu|rho|sigma|theta|varepsilon))"
    r"(?:_(?P<index>[0-9jl]|\{\d\d\})|(?P<kind>_[yE]|_\\(?:theta|lambda|text\{\w+\})|_\{\\m..\}))?"
    r"(?:\^\{\((?P<sample>\w)\)\}|\^\{\[(?P<step>[^]]+)\]\}|(?P<mark>\^\*|\^\\circ))?"
)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", SYMBOL)

_PARSER = Lark(
    rf"""
    start: expression (RELATION expression)+
    ?expression: term | "-" term -> negative
        | expression "+" term -> add | expression "-" term -> subtract
    ?term: product | operator | product "\\cdot"? operator -> multiply
    ?product: factor | product "\\cdot"? factor -> multiply
    ?operator: "\\sum_{{" SYMBOL "=" expression "}}^{{" expression "}}" term -> sum_between
        | "\\sum_{{i \\in B}}" term -> sum_over_batch
        | "\\sum_j" term -> sum_over_directions
        | "\\lim_{{h \\to 0}}" term -> limit
        | "\\frac{{\\partial}}{{\\partial" SYMBOL "}}" term -> derivative_of
        | "\\nabla" term -> gradient_of
    ?factor: atom | atom "^\\top" -> transpose | atom "^" exponent -> power
    ?exponent: DIGIT -> number | LETTER -> symbol | "{{" expression "}}"
    ?atom: NUMBER -> number | SYMBOL -> symbol | "(" expression ")"
        | FUNCTION "(" expression ("," expression)* ")" -> call
        | "\\frac{{" expression "}}{{" expression "}}" -> divide
        | "\\frac{{\\partial" expression "}}{{\\partial" SYMBOL "}}" -> derivative
        | "\\sqrt{{" expression "}}" -> root
        | "\\lVert" expression "\\rVert" -> norm
        | "\\mathbb{{E}}[" expression "]" -> expectation
        | "\\underbrace{{" expression _CAPTION
        | "\\begin{{bmatrix}}" row ("\\\\" row)* "\\end{{bmatrix}}" -> matrix
    row: expression ("&" expression)*

    RELATION: ":=" | "=" | "<" | "\\le" | "\\approx"
    FUNCTION.2: /(\\nabla J|J_\\lambda|f_\\theta|[JFG])(?=\()/
    SYMBOL: /{_UNNAMED}/
    _CAPTION.2: /\}}_\{{\\text\{{[^}}]*\}}\}}/
    NUMBER: /\d+(\.\d+)?/
    DIGIT: /\d/
    LETTER: /[a-z]/
    %ignore /\s+/
    """,
    parser="lalr",
)

_LOOKS = re.compile(r"\\left|\\right|\\,|(?<=\\\\)\[\w+\]")
_NOT_MATHS = re.compile(r"\\(begin|end)\{aligned\}|\\tag\{[\d.]+\}|&&.*?(?=\\\\$|$)", re.MULTILINE)
_MATRIX = r"\\begin\{bmatrix\}.*?\\end\{bmatrix\}"


def maths_only(latex):
    """Blank out reasons, tags and alignment. Every other character keeps its position."""
    return _NOT_MATHS.sub(lambda found: " " * len(found[0]), latex)


def statements(latex):
    """(position, text) of each statement. One that starts with = continues the one before."""
    latex, start = maths_only(latex), 0
    breaks = [m for m in re.finditer(rf"{_MATRIX}|(\\\\|, \\qquad|\Z)", latex) if m[1] is not None]
    for end in breaks:
        text = latex[start : end.start()]
        text_alone = re.sub(rf"({_MATRIX})|&", lambda found: found[1] or "", text).strip()
        yield start + len(text) - len(text.lstrip()), text_alone
        start = end.end()


@cache
def parse(statement):
    """The sides of a statement, with the relations between them."""
    text = _LOOKS.sub("", statement).replace(r"\dfrac", r"\frac")
    text = re.sub(r"\\frac\{d(\w?)\}\{d(t|\\theta)\}", r"\\frac{\\partial \1}{\\partial \2}", text)
    parts = _PARSER.parse(text.replace(r"\partial }", r"\partial}")).children
    return parts[::2], [str(relation) for relation in parts[1::2]]
