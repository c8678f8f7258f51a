"""One column of the table, read as numbers, as dates or as categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import compress

import numpy as np

from ..numerics.inputs import Array
from .cells import EXACT_POINT, Kind, is_value, kinds, plain
from .dates import read_dates
from .layout import Layout
from .numbers import Numbers

MOST_CATEGORIES = 20
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")  # 20240131


class Column:
    """Its cells are read only once it is chosen."""

    def __init__(self, body: list[bool], place: int, layout: Layout, marks: Callable) -> None:
        self._body, self._layout, self._marks = body, layout, marks
        self.place, self.name = place, ""
        self.kind = layout.numeric.get(place) or self._usual_kind()

    def _usual_kind(self) -> Kind:
        found = [k for k in kinds(list(filter(None, self.cells))[:300]) if k != "gap"]
        ((usual, count),) = Counter(found or ["gap"]).most_common(1)
        return usual if 2 * count >= len(found) else "text"

    @cached_property
    def cells(self) -> list[str]:
        return plain(list(compress(self._layout.rows.column(self.place), self._body)))

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.cells, self.name)

    @cached_property
    def reading(self) -> tuple[Array, str, list[str]]:
        """The values with NaN for none, their label for an axis, and notes."""
        name, options = self.name, self._layout.options
        if self.kind != "date":
            separator = self._layout.grid.separator
            values, notes = self.numbers.read(options, separator, lambda: self._marks(self))
            values[np.isin(values, list(options.missing))] = np.nan
            read = np.flatnonzero(np.isfinite(values))
            if not (len(read) and all(_COMPACT_DATE.fullmatch(self.cells[i]) for i in read)):
                return values, name, notes
        days, first = read_dates(self.cells, name, options.dates)
        note = f"Column {name!r} holds dates, which were converted to days since {first}."
        return days, f"{name} (days since {first})", [note]

    @cached_property
    def groups(self) -> tuple[Array, list[str]]:
        """Each row's category as a number with NaN for none, and the categories in order."""
        typed = list(dict.fromkeys(self.cells))
        found = zip(typed, kinds(typed), strict=True)
        typed = [cell for cell, kind in found if kind != "gap" or cell.lower() == "none"]
        keys = {cell: fold(cell).rstrip(".") for cell in typed}
        spellings = {keys[cell]: cell.replace(EXACT_POINT, ".") for cell in reversed(typed)}
        order = sorted(spellings, key=lambda key: key.zfill(20) if key.isdigit() else key)
        rank = {key: k for k, key in enumerate(order)}
        number = {cell: rank[keys[cell]] for cell in typed}
        values = np.array([number.get(cell, np.nan) for cell in self.cells], float)
        return values, [spellings[key] for key in order]

    @property
    def is_numeric(self) -> bool:
        return is_value(self.kind)

    @property
    def is_categorical(self) -> bool:
        """Text that repeats a few values."""
        most = min(MOST_CATEGORIES, len(self.cells) - 1)
        return not self.is_numeric and 1 < len(self.groups[1]) <= most


def fold(name: str) -> str:
    """Letter case and spaces make no difference."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
