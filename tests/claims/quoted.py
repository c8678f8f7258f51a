"""The numbers that a piece of prose quotes, each with the precision that it is written to."""

import re
from typing import NamedTuple

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SCALES = {"%": 0.01, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_POWER = r"10(?:\^\{-?\d+\}|\^\d|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
_NUMBER = re.compile(
    rf"""(?P<about>(?:[Aa]bout|[Rr]oughly|[Nn]ear(?:ly)?|[Aa]round|\\approx|≈)[\s$]+)?
    (?<![\w.])(?P<sign>(?<![)}}])[-−])?
    (?:(?P<lone>{_POWER})
      |(?P<digits>\d+(?:(?:,|\{{,\}})\d{{3}}(?!\d))*(?:\.\d+)?)
       (?:\s*(?:×|\\times|\\cdot)\s*(?P<power>{_POWER})|e(?P<e>-?\d+))?)
    (?:[ \\$]*(?P<scale>{"|".join(_SCALES)}))?""",
    re.VERBOSE,
)


class Quoted(NamedTuple):
    text: str
    start: int
    value: float
    tolerance: float

    def agrees_with(self, value):
        return abs(value - self.value) <= self.tolerance * (1 + 1e-9)

    def is_among(self, values):
        return any(abs(abs(self.value) - abs(v)) <= 1e-12 * abs(v) for v in values)


def numbers(text):
    return [_read(found) for found in _NUMBER.finditer(text)]


def _read(found):
    digits = re.sub(r"[{,}]", "", found["digits"] or "1")
    power = (found["lone"] or found["power"] or "10")[2:].translate(_RAISED).strip("^{}")
    scale = 10.0 ** int(power or found["e"] or 0) * _SCALES.get(found["scale"], 1)
    tolerance = 0.5 / 10 ** len(digits.partition(".")[2])
    if found["about"] and digits.isdigit():  # the zeros of "about 780,000" only hold places
        zeros = len(digits) - len(digits.rstrip("0"))
        tolerance = max(tolerance, min(0.5 * 10**zeros, 0.1 * int(digits)))
    start = found.end("about") if found["about"] else found.start()
    value = float(digits) * scale * (-1 if found["sign"] else 1)
    return Quoted(found.string[start : found.end()], start, value, tolerance * scale)
