"""How numbers, dates and missing values are written in a cell."""

import re
from collections.abc import Iterable

MISSING = {"", "?", "??", "-", "--", "---", "–", "—", ".", "..", "...", "…", ":", "*", "**", "***"}
for _word in ("NA", "N/A", "n.a.", "NaN", "null", "None", "missing", "#N/A", "#DIV/0!", "#VALUE!"):
    MISSING |= {_word, _word.lower(), _word.upper()}

SYMBOLS = "$€£¥￥₹%°"
OTHER_MARK = {".": ",", ",": "."}
# Not Unicode's own normal form, which would turn 10² into 102.
_PLAIN = str.maketrans("０１２３４５６７８９．－−’\xa0\u202f\u2009", "0123456789.--'   ")


def _number(mark: str) -> str:
    point, group = re.escape(mark), f"[{OTHER_MARK[mark]} ']"
    # Groups of two before the last are the Indian style: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return rf"[+-]?(?:(?:\d+|{grouped})(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?"


NUMBER = {mark: re.compile(_number(mark), re.ASCII) for mark in ".,"}
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
OTHER_NEGATIVE = re.compile(rf"\([{SYMBOLS}]?\d[\d., ]*[{SYMBOLS}]?\)|\d[\d., ]*-|–\d[\d., ]*")
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?"
ISO_DATE = re.compile(
    rf"\d{{4}}(?:-\d\d|[-/]\d\d?[-/]\d\d?(?:[T ]{_TIME} ?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)", re.ASCII
)
OTHER_DATE = re.compile(
    rf"(?:\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}日?|(?:\d\d?[- ])?(?:jan|feb|mar|apr|may|jun|jul"
    rf"|aug|sep|oct|nov|dec)[a-z]*[-. ]+\d[\d, ]*|{_TIME})(?:[T ]+{_TIME})?(?: ?[AP]M)?",
    re.IGNORECASE,
)


def plain(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_PLAIN)).strip()


def without(symbols: str, cell: str) -> str:
    """-$5 and 5 % without their symbols."""
    sign = "-" if cell.startswith("-") else ""
    return sign + cell.removeprefix(sign).strip(symbols + " ")


def is_number(cell: str) -> bool:
    cell = without(SYMBOLS, plain(cell))
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_value(cell: str) -> bool:
    """A number or a date: what a row of data holds and a row of names does not."""
    return is_number(cell) or bool(ISO_DATE.fullmatch(cell) or OTHER_DATE.fullmatch(cell))


def proven_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells prove. 52,5 and 1.234,5 prove a comma; 1,234 nothing."""
    votes = 0
    for cell in cells:
        votes += bool(NUMBER["."].fullmatch(cell)) - bool(NUMBER[","].fullmatch(cell))
        if abs(votes) == 20:
            break
    return None if votes == 0 else "." if votes > 0 else ","
