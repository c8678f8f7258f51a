"""From displayed LaTeX to statements: chains such as `a = b ≈ c`, parsed into trees."""

import re
from functools import cache

from lark import Lark

GREEK = (
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma"
    "|tau|phi|varphi|psi|omega|ell|Delta|Lambda|Sigma|Phi"
)
_LETTER = rf"(?:[A-Za-z]|\\(?:{GREEK}))"
_WORD = r"\\(?:text|mathrm|mathbf|mathcal)\{(?!if |otherwise)[\w ]+\}"
_INDEX = r"[0-9ijkl]|\{[0-9ijkl]{1,2}\}"
SYMBOL = (
    rf"(?P<letter>\\(?:bar|hat|tilde)\{{{_LETTER}\}}|\\Delta J|\\nabla(?:\^2)? J|{_WORD}|{_LETTER})"
    rf"(?:_(?P<index>{_INDEX})|(?P<kind>_(?:{_LETTER}|{_WORD}|\{{(?:\w+|\\m..|{_WORD})\}})))?"
    r"(?:\^\{\((?P<sample>\w)\)\}|\^\{\[(?P<step>[^]]+)\]\}|(?P<mark>\^\*|\^\\circ|'+))?"
)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", SYMBOL)
_RELATION = r":=|=|<|>|\\leq?(?![a-z])|\\geq?(?![a-z])|\\approx"

_PARSER = Lark(
    rf"""
    start: expression (RELATION expression)+
    ?expression: term | "-" term -> negative | "+" term
        | expression "+" term -> add | expression "-" term -> subtract
    ?term: product | operator | product "\\cdot"? operator -> multiply
    ?product: factor | product "\\cdot"? factor -> multiply
        | product "\\odot" factor -> elementwise | product "/" factor -> divide
    ?operator: "\\sum_{{" SYMBOL "=" expression "}}^{{" expression "}}" term -> sum_between
        | "\\prod_{{" SYMBOL "=" expression "}}^{{" expression "}}" term -> product_between
        | "\\sum_{{i \\in" SYMBOL "}}" term -> sum_over_set
        | "\\sum_i" term -> sum_over_samples
        | "\\sum_j" term -> sum_over_directions
        | "\\lim_{{h \\to 0}}" term -> limit
        | "\\frac{{\\partial}}{{\\partial" SYMBOL "}}" term -> derivative_of
        | "\\nabla" term -> gradient_of
        | PREFIX operator -> call
    ?factor: atom | atom "^\\top" -> transpose | atom "^" exponent -> power
        | PREFIX factor -> call
    ?exponent: DIGIT -> number | LETTER -> symbol | "{{" expression "}}"
    ?atom: NUMBER -> number | SYMBOL -> symbol | "(" expression ")"
        | "(" expression ")" ENTRY -> entry
        | "«" FUNCTION "»(" expression ("," expression)* ")" -> call
        | "\\frac{{" expression "}}{{" expression "}}" -> divide
        | "\\frac{{\\partial" expression "}}{{\\partial" SYMBOL "}}" -> derivative
        | "\\sqrt{{" expression "}}" -> root
        | "\\lVert" expression "\\rVert" -> norm
        | "\\lVert" expression "\\rVert_1" -> sum_of_sizes
        | "\\lvert" expression "\\rvert" -> absolute
        | "\\mathbb{{E}}(" expression ")" -> expectation
        | "\\operatorname{{Var}}(" expression ")" -> covariance
        | "\\operatorname{{Cov}}(" expression ("," expression)? ")" -> covariance
        | "\\underbrace{{" expression _CAPTION
        | "\\begin{{bmatrix}}" row ("\\\\" row)* "\\end{{bmatrix}}" -> matrix
        | "\\begin{{cases}}" case ("\\\\" case)* "\\end{{cases}}" -> cases
    row: expression ("&" expression)*
    case: expression "&" ("\\text{{if }}"? start | "\\text{{otherwise}}")

    RELATION: /{_RELATION}/
    PREFIX: /\\(ln|log|exp|tanh)/
    FUNCTION: /[^»]+/
    SYMBOL: /{_UNNAMED}/
    ENTRY: /_({_INDEX})/
    _CAPTION.2: /\}}_\{{\\text\{{[^}}]*\}}\}}/
    NUMBER: /\d+(\.\d+)?/
    DIGIT: /\d/
    LETTER: /[a-z]/
    %ignore /\s+/
    """,
    parser="lalr",
)

# Other ways to write the same thing.
_SPELLINGS = [
    (r"\\left|\\right|\\[Bb]igg?[lr]?|\\[,;!]|\\q?quad|(?<=\\\\)\[[\w.]+\]|\{,\}|[.,]\s*$", ""),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\times", r"\\cdot"),
    (r"\\mid", ","),
    (r"\\(le|ge)q", r"\\\1"),
    (r"(?<!\^\{)\[((?:\^\{\[[^]]*\]\}|[^][])*)\]", r"(\1)"),  # but not the brackets of a step
    (r"\|([^|]+)\|", r"\\lvert \1\\rvert "),
    (r"\\frac\{d ?([^{}]*)\}\{d ?(?=[\\a-zA-Z])", r"\\frac{\\partial \1}{\\partial "),
    (r"\\partial \}", r"\\partial}"),
]
_NOT_MATHS = re.compile(
    r"\\(begin|end)\{(aligned|gathered)\}|\\tag\{[\d.]+\}|&&.*?(?=\\\\(\[[\w.]+\])?$|$)",
    re.MULTILINE,
)
_BLOCK = r"\\begin\{(?:bmatrix|cases)\}.*?\\end\{(?:bmatrix|cases)\}"
_BREAK = re.compile(rf"{_BLOCK}|(\\\\(?:\[[\w.]+\])?|, \\qquad|\Z)", re.DOTALL)


def maths_only(latex):
    """Blank out reasons, tags and alignment. Every other character keeps its position."""
    return _NOT_MATHS.sub(lambda found: " " * len(found[0]), latex)


def lines(latex):
    """(position, text) of each line, or of each part of a line that `, \\qquad` divides."""
    latex, start = maths_only(latex), 0
    for end in (found for found in _BREAK.finditer(latex) if found[1] is not None):
        text = latex[start : end.start()]
        alone = re.sub(rf"(?s)({_BLOCK})|&", lambda found: found[1] or "", text).strip()
        if alone:
            yield start + len(text) - len(text.lstrip()), alone
        start = end.end()


def statements(latex):
    """The lines, with a long one that was broken in two put together again."""
    whole = []
    for position, text in lines(latex):
        indented = re.match(r"\\q?quad", text)
        text = re.sub(r"^(\\q?quad|\{\}|\s)+", "", text)
        unfinished = whole and not re.search(_RELATION, re.sub(r"_\{\w=", "", whole[-1][1]))
        if unfinished or (whole and indented and not continues(text)):
            whole[-1] = whole[-1][0], f"{whole[-1][1]} {text}"
        else:
            whole.append((position, text))
    return whole


def continues(statement):
    """Whether its left side is the last side of the statement before."""
    return bool(re.match(_RELATION, statement))


@cache
def parse(statement, functions):
    """The sides of a statement, with the relations between them.

    One of `functions` directly before a bracket is called. Any other symbol there multiplies.
    """
    text = statement
    for old, new in _SPELLINGS:
        count = 1
        while count:  # again, for brackets inside brackets
            text, count = re.subn(old, new, text)
    names = "|".join(map(re.escape, sorted(functions, key=len, reverse=True)))
    text = re.sub(rf"({names})(?=\()|\\[A-Za-z]+", lambda f: f"«{f[1]}»" if f[1] else f[0], text)
    parts = _PARSER.parse(text).children
    return parts[::2], [str(relation) for relation in parts[1::2]]
