"""One column of the table, read as numbers, as dates or as categories."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..language import tr
from ..numerics.inputs import Array
from .cells import EXACT_POINT, Kind, is_value, kinds
from .dates import read_dates
from .numbers import Numbers

if TYPE_CHECKING:
    from .table import Table

MOST_CATEGORIES = 20
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")  # 20240131


class Reading(NamedTuple):
    values: Array  # NaN for none. A category is its place in `categories`.
    label: str
    notes: list[str] = []
    categories: list[str] = []
    is_amount: bool = False  # so it may hold totals, or codes for no value


class Column:
    """Its cells are read only once it is chosen."""

    def __init__(self, table: "Table", place: int, name: str) -> None:
        self._table, self._layout, self.place, self.name = table, table.layout, place, name

    @cached_property
    def cells(self) -> list[str]:
        return list(compress(self._layout.grid.column(self.place), self._table.is_row))

    @cached_property
    def kind(self) -> Kind:
        if self.place in self._layout.numeric:
            return self._layout.numeric[self.place]
        found = [k for k in kinds(list(filter(None, self.cells))[:300]) if k != "gap"]
        ((usual, count),) = Counter(found or ["gap"]).most_common(1)
        return usual if 2 * count >= len(found) else "text"

    @property
    def is_numeric(self) -> bool:
        return is_value(self.kind)

    @property
    def is_categorical(self) -> bool:
        """Text that repeats a few values."""
        most = min(MOST_CATEGORIES, len(self.cells) - 1)
        return not self.is_numeric and 1 < len(self.reading.categories) <= most

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.cells, self.name)

    @cached_property
    def reading(self) -> Reading:
        name, options = self.name, self._layout.options
        if not self.is_numeric:
            return self._as_categories()
        if self.kind != "date":
            columns = self._table.columns.values()
            others = (c.numbers for c in columns if c is not self and c.is_numeric)
            values = self.numbers.read(options, self._layout.grid.separator, others)
            values[np.isin(values, list(options.missing))] = np.nan
            read = np.flatnonzero(np.isfinite(values))
            if not (len(read) and all(_COMPACT_DATE.fullmatch(self.cells[i]) for i in read)):
                return Reading(values, name, self.numbers.notes, is_amount=True)
        days, first = read_dates(self.cells, name, options.dates)
        label = tr("{name} (days since {first})", name=name, first=first)
        note = tr("Column {name!r} holds dates, which were converted to days since {first}.")
        return Reading(days, label, [note.format(name=name, first=first)])

    def _as_categories(self) -> Reading:
        typed = list(dict.fromkeys(self.cells))
        found = zip(typed, kinds(typed), strict=True)
        keys = {c: fold(c).rstrip(".") for c, kind in found if kind != "gap" or fold(c) == "none"}
        spellings = {keys[cell]: cell.replace(EXACT_POINT, ".") for cell in reversed(keys)}
        order = sorted(spellings, key=lambda key: key.zfill(20) if key.isdigit() else key)
        rank = {key: k for k, key in enumerate(order)}
        values = np.array([rank[keys[c]] if c in keys else np.nan for c in self.cells], float)
        return Reading(values, self.name, categories=[spellings[key] for key in order])


def fold(name: str) -> str:
    """Letter case and spaces make no difference."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
