"""Read a column of numbers by its own cells: their unit, and their decimal mark."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

import numpy as np

from ..language import tr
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
_PLAIN = re.compile(r"-?[01]+(\.[01]+)?(e[+-]?[01]+)?")  # Python reads these as they stand
_NEGATIVE = re.compile(r"\([^\w]*\d.*\)|\d-$")  # perhaps: (7.5) or 7.5-


class Numbers:
    """The cells of a column, sorted by shape. `unit` stands before and after most of them."""

    def __init__(self, cells: list[str], name: str) -> None:
        self.cells, self.name, self.shapes = cells, name, shapes(cells)
        self.notes: list[str] = []
        counts = Counter(self.shapes)
        self.is_plain = all(map(_PLAIN.fullmatch, counts))
        self.parts = {s: p for s in counts if type(kind(s)) is tuple and (p := PARTS.fullmatch(s))}
        units: Counter[Kind] = Counter({BARE: 0})
        for shape in self.parts:
            units[kind(shape)] += 0 if _NEGATIVE.search(shape) else counts[shape]
        self.unit = units.most_common(1)[0][0]
        self.digits = {s: p["digits"] for s, p in self.parts.items() if kind(s) == self.unit}
        self.only: dict[str, list[str]] = {".": [], ",": []}  # what just one mark can read
        for shape, digits in self.digits.items():
            marks = [mark for mark in OTHER if NUMBER[mark].fullmatch(digits.removesuffix("."))]
            if len(marks) == 1:
                self.only[marks[0]] += [digits] * counts[shape]
        self.likelier = max(OTHER, key=lambda mark: len(self.only[mark]))
        self.lead = len(self.only[self.likelier]) - len(self.only[OTHER[self.likelier]])
        # One cell proves nothing, since it may be a typing error.
        self.proven = self.likelier if self.lead >= min(2, len(cells) / 2) else None

    def read(self, options: Options, separator: str, others: Iterable["Numbers"]) -> Array:
        """The values, NaN where there is none. The other columns may settle a tie."""
        mark = options.decimal or self._mark(separator, others)
        places: dict[str, tuple[str, slice]] = {}  # each shape's sign, and where its digits are
        for shape in [*self.digits, *self._marked(options.marked)]:
            parts = self.parts[shape]
            negative = options.marked == "negative" and _NEGATIVE.search(shape)
            sign = "-" if negative or "-" in parts["sign"] + parts["late_sign"] else ""
            if NUMBER[mark].fullmatch(parts["digits"].removesuffix(".")):
                places[shape] = sign, slice(*parts.span("digits"))
        texts = self.cells
        if not (self.is_plain and mark == "."):
            found = zip(self.cells, map(places.get, self.shapes), strict=True)
            text = "\n".join([at[0] + cell[at[1]] if at else "nan" for cell, at in found])
            marks = str.maketrans(mark + EXACT_POINT, "..", OTHER[mark] + " '")
            texts = text.translate(marks).split()
        if mark == "," and any("." in self.parts[shape]["digits"][:-1] for shape in places):
            self._note(tr("In column {name!r}, a point was read as a mark of thousands."))
        if "%" in self.unit:  # as a workbook stores it
            texts = [str(Decimal(number) / 100) for number in texts]
            self._note(tr("Column {name!r} holds percentages: 5% was read as 0.05."))
        elif self.unit != BARE:
            self._note(tr("Column {name!r} was read without its unit, as in {cell!r}."))
        values = np.fromiter(map(float, texts), float)
        return np.where(np.isinf(values), np.nan, values)

    def _mark(self, separator: str, others: Iterable["Numbers"]) -> str:
        """The decimal mark. It is in doubt where a cell such as 1.234 can be read with either."""
        doubtful = [shape for shape, digits in self.digits.items() if TWO_WAYS.fullmatch(digits)]
        if not doubtful:
            if self.lead or not self.only["."]:
                return self.likelier
            doubt = tr("Column {name!r} has decimal points as often as decimal commas.")
            ways = {tr("Read the points."): ".", tr("Read the commas."): ","}
            raise Question(doubt.format(name=self.name), {w: {"decimal": ways[w]} for w in ways})
        # 1.234 is over a thousand beside 950,5 or 1.180,25, but 3,5 may be a slip for 3.5.
        shape = min(doubtful, key=lambda shape: self.digits[shape][-4] == self.likelier)
        used = self.digits[shape][-4]
        large = any(re.match(r"\d{3}|\d+\D\d+\D", digits) for digits in self.only[OTHER[used]])
        if self.proven == used or large and self.likelier != used:
            return self.likelier
        if not self.only[OTHER[used]]:
            marks = {column.proven for column in others if column.proven}
            if len(marks) == 1 and marks != {separator} and not self.only[used]:
                self._note(tr("The decimal mark of {name!r} was taken from the other columns."))
                return marks.pop()
            hundreds = any(re.fullmatch(r"1\d\d", digits) for digits in self.digits.values())
            if used == "." and not (separator == ";" or "," in marks or hundreds):
                return "."
            if used == separator and re.search("[$£¥￥₹]", self.unit[0]):  # no money has 3 decimals
                return "."
        digits = self._example(shape)[slice(*self.parts[shape].span("digits"))]
        ways = {digits.replace(used, "."): used, digits.replace(used, ""): OTHER[used]}
        doubt = tr("The number {digits} in column {name!r} can be read two ways.")
        answers = {tr("It is {n}.", n=value): {"decimal": mark} for value, mark in ways.items()}
        raise Question(doubt.format(digits=digits, name=self.name), answers)

    def _marked(self, answer: str | None) -> list[str]:
        """Numbers with a flag, brackets or another unit. To drop them all could bend the fit."""
        flag = re.compile(r" [a-z]{1,4}|\*+" if self.unit == BARE else r" ?[^\W\d]{1,4}", re.I)
        odd = [s for s in self.parts if s not in self.digits]
        odd = [s for s in odd if _NEGATIVE.search(s) or flag.fullmatch(self.parts[s]["after"])]
        if odd and not answer:
            doubt = tr("Column {name!r} has numbers unlike the rest, as {cell!r}.")
            answers = {tr("Read the numbers as they stand."): {"marked": "keep"}}
            answers[tr("Leave those rows out.")] = {"marked": "skip"}
            if _NEGATIVE.search(odd[0]):
                answers[tr("They are negative.")] = {"marked": "negative"}
            raise Question(doubt.format(name=self.name, cell=self._example(odd[0])), answers)
        return [] if answer == "skip" else odd

    def _example(self, shape: str) -> str:
        return self.cells[self.shapes.index(shape)]

    def _note(self, note: str) -> None:
        usual = [*self.digits, *self.shapes][0]
        self.notes.append(note.format(name=self.name, cell=self._example(usual)))
