"""What one cell holds: a gap, a date, a number with its unit, or text."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from .dates import DATE

GAPS = {"na", "n/a", "n.a", "nan", "null", "none", "missing", "#n/a", "#div/0!", "#value!", ""}
EXACT_POINT = "\u2024"  # looks like a point, and is one under either decimal mark: for workbooks
_PLAIN = str.maketrans("０１２３４５６７８９．％－−–’\xa0\u202f\u2009", "0123456789.%---'   ")
_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)")
_SHAPE = str.maketrans("023456789\0", "1111111110")
PARTS = re.compile(
    r"(?P<sign>[+-]?)(?P<before>[^\d;|\t,+-]{0,12}?)(?P<late_sign>[+-]?)"
    r"(?P<digits>(?:(?<![a-z])[.,])?\d(?:[\d.,' \u2024]*\d)?\.?(?:e[+-]?\d+)?)"
    r"(?P<after>[^\d;|\t]{0,12}(?:(?<=m)\d)?)",
    re.ASCII | re.IGNORECASE,
)
Kind = str | tuple[str, str]  # "gap", "date", "text", or what stands before and after a number
BARE = ("", "")
Row = Sequence[str]


def plain(text: str) -> list[str]:
    """The cells of a text that has one to a line, with ordinary digits and no spaces around."""
    return list(map(str.strip, text.translate(_PLAIN).split("\n")))


def shapes(cells: Sequence[str]) -> list[str]:
    """52.5 and 70.5 have the shape 11.1, and 0.5 has 0.1. A long column has few shapes."""
    return _LEADING_ZERO.sub("\0", "\n".join(cells)).translate(_SHAPE).split("\n")[: len(cells)]


@lru_cache(maxsize=10_000)
def kind(shape: str) -> Kind:
    if shape.lower().strip("?-—.…:* ") in GAPS:
        return "gap"
    if len(shape) < 60 and DATE.fullmatch(shape):
        return "date"
    if len(shape) < 60 and (parts := PARTS.fullmatch(shape)):
        return parts["before"].strip(), re.sub(r"(?<=\w{3})s$", "", parts["after"].strip())
    return "text"


def kinds(cells: Sequence[str]) -> list[Kind]:
    return list(map(kind, shapes(plain("\n".join(cells)))))[: len(cells)]


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def is_value(found: Kind) -> bool:
    return found not in ("gap", "text")


def count_values(cells: Sequence[str]) -> int:
    return sum(map(is_value, kinds(cells)))


def is_label(found: Kind) -> bool:
    """A word before a number, as in "flat 3", is more often a name than a unit."""
    return type(found) is tuple and found[0].strip("#_. ").isalpha()


def as_text(value: float) -> str:
    return "" if math.isnan(value) else repr(float(value)).removesuffix(".0")
