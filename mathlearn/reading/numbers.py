"""Read a column of numbers by its own cells: their unit, and their decimal mark."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

import numpy as np

from ..numerics.inputs import Array
from .cells import BARE, EXACT_POINT, PARTS, Kind, kind, shapes
from .options import Options, Question

OTHER = {".": ",", ",": "."}
NUMBER = {  # Groups of two before the last are the Indian style: 12,34,567.
    mark: re.compile(
        rf"(\d*|1\d{{0,2}}([{group} ']\d{{3}})+|1\d?([{group} ']\d\d)+[{group} ']\d{{3}})"
        rf"([{mark}{EXACT_POINT}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, group in OTHER.items()
}
TWO_WAYS = re.compile(r"1\d{0,2}[.,]\d{3}")
_PLAIN = re.compile(r"-?[01]+(\.[01]+)?")  # Python reads a column of these as it stands
MARKED = {"keep": "Read the numbers as they stand.", "skip": "Leave those rows out."}


class Numbers:
    """The cells of a column, sorted by shape. `unit` stands before and after most of them."""

    def __init__(self, cells: list[str], name: str) -> None:
        self.cells, self.name, self.shapes = cells, name, shapes(cells)
        counts = Counter(self.shapes)
        self.parts = {s: p for s in counts if type(kind(s)) is tuple and (p := PARTS.fullmatch(s))}
        units: Counter[Kind] = Counter({BARE: 0})
        for shape in self.parts:
            units[kind(shape)] += 0 if _like_negative(shape) else counts[shape]
        self.unit = units.most_common(1)[0][0]
        self.digits = {s: p["digits"] for s, p in self.parts.items() if kind(s) == self.unit}
        self.only: dict[str, list[str]] = {".": [], ",": []}  # what just one mark can read
        for shape, digits in self.digits.items():
            marks = [mark for mark in OTHER if NUMBER[mark].fullmatch(digits.removesuffix("."))]
            if len(marks) == 1:
                self.only[marks[0]] += [digits] * counts[shape]
        self.likelier = max(OTHER, key=lambda mark: len(self.only[mark]))

    def proven_mark(self) -> str | None:
        """One cell proves nothing, since it may be a typing error."""
        votes, against = len(self.only[self.likelier]), len(self.only[OTHER[self.likelier]])
        return self.likelier if votes >= min(2, len(self.cells) / 2) + against else None

    def read(
        self, options: Options, separator: str, others: Callable[[], set[str]]
    ) -> tuple[Array, list[str]]:
        """The values, NaN where there is none, and notes. `others` gives other columns' marks."""
        mark, notes = (options.decimal, []) if options.decimal else self._mark(separator, others)
        places: dict[str, tuple[str, slice]] = {}  # each shape's sign, and where its digits are
        for shape in [*self.digits, *self._marked(options.marked)]:
            parts = self.parts[shape]
            minus = "-" in parts["sign"] + parts["late_sign"]
            minus |= options.marked == "negative" and _like_negative(shape)
            if NUMBER[mark].fullmatch(parts["digits"].removesuffix(".")):
                places[shape] = "-" * minus, slice(*parts.span("digits"))
        texts = self.cells
        if not (mark == "." and all(map(_PLAIN.fullmatch, set(self.shapes)))):
            found = zip(self.cells, map(places.get, self.shapes), strict=True)
            text = "\n".join([at[0] + cell[at[1]] if at else "nan" for cell, at in found])
            marks = str.maketrans(mark + EXACT_POINT, "..", OTHER[mark] + " '")
            texts = text.translate(marks).split()
        if mark == "," and any("." in self.parts[shape]["digits"][:-1] for shape in places):
            notes.append(f"In column {self.name!r}, a point was read as a mark of thousands.")
        if "%" in self.unit:  # as a workbook stores it
            texts = [str(Decimal(number) / 100) for number in texts]
            notes.append(f"Column {self.name!r} holds percentages: 5% was read as 0.05.")
        elif self.unit != BARE:
            example = self._example(next(iter(self.digits)))
            notes.append(f"Column {self.name!r} was read without its unit, as in {example!r}.")
        values = np.array(texts, dtype=float)
        return np.where(np.isinf(values), np.nan, values), notes

    def _mark(self, separator: str, others: Callable[[], set[str]]) -> tuple[str, list[str]]:
        doubtful = [shape for shape, digits in self.digits.items() if TWO_WAYS.fullmatch(digits)]
        if not doubtful:
            if len(self.only["."]) != len(self.only[","]) or not self.only["."]:
                return self.likelier, []
            doubt = f"Column {self.name!r} has decimal points as often as decimal commas."
            answers = {"Read the points.": {"decimal": "."}, "Read the commas.": {"decimal": ","}}
            raise Question(doubt, answers)
        # 1.234 is over a thousand beside 950,5 or 1.180,25, but 3,5 may be a slip for 3.5.
        shape = min(doubtful, key=lambda shape: self.digits[shape][-4] == self.likelier)
        used = self.digits[shape][-4]
        large = any(re.match(r"\d{3}|\d+\D\d+\D", digits) for digits in self.only[OTHER[used]])
        if self.proven_mark() == used or large and self.likelier != used:
            return self.likelier, []
        if not self.only[OTHER[used]]:
            marks = others()
            if len(marks) == 1 and marks != {separator} and not self.only[used]:
                note = f"The decimal mark of column {self.name!r} was taken from the other columns."
                return marks.pop(), [note]
            hundreds = any(re.fullmatch(r"1\d\d", digits) for digits in self.digits.values())
            if used == "." and not (separator == ";" or "," in marks or hundreds):
                return ".", []
            if used == separator and re.search("[$£¥￥₹]", self.unit[0]):  # no money has 3 decimals
                return ".", []
        digits = self._example(shape)[slice(*self.parts[shape].span("digits"))]
        ways = {digits.replace(used, "."): used, digits.replace(used, ""): OTHER[used]}
        raise Question(
            f"The number {digits} in column {self.name!r} can be read two ways.",
            {f"It is {value}.": {"decimal": mark} for value, mark in ways.items()},
        )

    def _marked(self, answer: str | None) -> list[str]:
        """Numbers with a flag, brackets or another unit. To drop them all could bend the fit."""
        flag = re.compile(r" [a-z]{1,4}|\*+" if self.unit == BARE else r" ?[^\W\d]{1,4}", re.I)
        odd = [s for s in self.parts if s not in self.digits]
        odd = [s for s in odd if _like_negative(s) or flag.fullmatch(self.parts[s]["after"])]
        if odd and not answer:
            ways = MARKED | ({"negative": "They are negative."} if _like_negative(odd[0]) else {})
            raise Question(
                f"Column {self.name!r} has numbers unlike the rest, as {self._example(odd[0])!r}.",
                {way: {"marked": option} for option, way in ways.items()},
            )
        return [] if answer == "skip" else odd

    def _example(self, shape: str) -> str:
        return self.cells[self.shapes.index(shape)]


def _like_negative(shape: str) -> bool:
    return bool(re.search(r"\([^\w]*\d.*\)|\d-$", shape))
