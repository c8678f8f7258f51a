"""A table as it was understood, and the choice of x and y from it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral

import numpy as np

from ..data import Data
from ..numerics.inputs import Array
from .cells import as_text, is_label
from .column import MOST_CATEGORIES, Column, fold
from .grid import Grid
from .layout import Layout
from .options import Key, Options, listed
from .suspects import ask_about_codes, summary_lines


class FileData(Data):
    """Data from a file. `skipped` maps the line number of each row left out to the reason."""

    skipped: dict[int, str]
    notes: list[str]
    categories: dict[str, list[str]]  # by column; the first category has no 0/1 column

    def __repr__(self) -> str:
        count, lines = len(self.skipped), listed(self.skipped, 10)
        one, many = f"1 row left out: line {lines}", f"{count:,} rows left out: lines {lines}"
        left_out = [] if count == 0 else [one if count == 1 else many]
        return "\n".join([super().__repr__(), *left_out, *self.notes])


class Table:
    """`names` lists every column. Those in `numeric_names` and `category_names` can be chosen."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.layout = layout = Layout(grid, options)
        body = np.zeros(len(grid.rows), bool)
        body[layout.start : layout.stop] = True
        body[list(layout.faults)] = False
        self._rows, self.lines, in_body = (
            np.flatnonzero(body),
            np.array(grid.lines, int)[body],
            body.tolist(),
        )
        self._header = [(*names, *[""] * layout.width) for names in layout.header.values()]
        given = max(self._header, key=lambda names: len(set(names)), default=[""] * layout.width)
        self.columns: dict[str, Column] = {}
        for j, name in enumerate(given[: layout.width]):
            column, place = Column(in_body, j, layout, self._marks), len(self.columns)
            if name or column.kind != "gap":
                unique = f"{name} (column {place})" if given.count(name) > 1 else name
                column.name = unique if name else f"column {place}"
                self.columns[column.name] = column
        self.names = list(self.columns)
        self.grouped = list(map(self._find, _as_list(options.categories)))
        for name in self.grouped:
            self.columns[name].kind = "text"
        self.numeric_names = [name for name in self.names if self.columns[name].is_numeric]

    def __repr__(self) -> str:
        return f"A table with the columns {listed(self.names)}"

    @property
    def category_names(self) -> list[str]:
        return [name for name in self.names if self.columns[name].is_categorical]

    def preview(self, rows: int = 5) -> list[list[str]]:
        """The first rows: numbers as they were read, "" for none, dates and text as typed."""
        shown = {name: column.cells[:rows] for name, column in self.columns.items()}
        for name in self.numeric_names:
            with suppress(ValueError):  # a column in doubt stays as typed
                values, label, _ = self.columns[name].reading
                shown[name] = list(map(as_text, values[:rows])) if label == name else shown[name]
        return [list(row) for row in zip(*shown.values(), strict=True)]

    def choose(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> list[str]:
        """The names of the x columns, then that of y."""
        xs, ys = list(map(self._find, _as_list(x))), [] if y is None else [self._find(y)]
        if x is not None and not xs:
            raise ValueError("Choose at least one column for x.")
        spare, needed = [n for n in self.numeric_names if n not in xs + ys], (not xs) + (not ys)
        if len(spare) > needed:
            spare = [name for name in spare if not is_label(self.columns[name].kind)]
        if needed and len(spare) != needed:
            numeric = listed(self.numeric_names)
            raise ValueError(f"Choose x and y: the columns of numbers are {numeric}.")
        return (xs or spare[:1]) + (ys or spare[-1:])

    def select(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> FileData:
        """The rows that have a value in every chosen column."""
        chosen = [self.columns[name] for name in self.choose(x, y)]
        for column in chosen:
            _check_use(column, as_y=column is chosen[-1])
        skipped = self._left_out(chosen)
        usable = ~np.isin(self.lines, list(skipped))
        if usable.sum() < 2:
            raise ValueError(f"Fewer than two rows have values for {listed(self.choose(x, y))}.")
        columns: list[tuple[str, Array]] = []
        notes, categories = list(self.layout.notes), {}
        for place, column in enumerate(chosen, 1):
            name, values = column.name, _values(column)[usable]
            if values.min() == values.max() and (place < len(chosen) or not column.is_numeric):
                raise ValueError(f"Column {name!r} is constant, so there is nothing to fit.")
            if column.is_numeric:
                if _is_amount(column):
                    ask_about_codes(name, values, self.lines[usable], self.layout.options)
                columns.append((column.reading[1], values))
                notes += column.reading[2]
            else:
                present = {k: column.groups[1][int(k)] for k in np.unique(values)}
                columns += [(f"{name} = {present[k]}", values == k) for k in list(present)[1:]]
                base, *_ = categories[name] = list(present.values())
                notes.append(f"Column {name!r} became 0/1 columns, with {base!r} as the baseline.")
        labels, table = zip(*columns, strict=True)
        data = FileData(np.transpose(table[:-1]), table[-1], labels[:-1], labels[-1])
        data.skipped, data.notes, data.categories = skipped, notes, categories
        return data

    def _left_out(self, chosen: list[Column]) -> dict[int, str]:
        skipped = {self.layout.grid.lines[i]: why for i, why in self.layout.faults.items() if why}
        for c in reversed(chosen):
            why = f"no number for {c.name}" if c.is_numeric else f"no category for {c.name}"
            skipped |= dict.fromkeys(self.lines[np.isnan(_values(c))].tolist(), why)
        rows, options = self.layout.rows, self.layout.options
        amounts = np.array([c.reading[0] for c in chosen if _is_amount(c)])
        totals = summary_lines(amounts, lambda i: rows[self._rows[i]], self.lines, skipped, options)
        return dict(sorted((skipped | dict.fromkeys(totals, "a summary")).items()))

    def _marks(self, but: Column) -> set[str]:
        """The decimal marks that the other columns prove."""
        others = (c for c in self.columns.values() if c.is_numeric and c is not but)
        return {mark for column in others if (mark := column.numbers.proven_mark())}

    def _find(self, key: Key) -> str:
        position = isinstance(key, Integral) and not isinstance(key, bool)
        if position and -len(self.names) <= int(key) < len(self.names):
            return self.names[int(key)]
        alike = [name for name in self.names if name == key] or [
            name
            for name, column in self.columns.items()
            if fold(str(key)) in [fold(name), *(fold(row[column.place]) for row in self._header)]
        ]
        if len(alike) == 1:
            return alike[0]
        message = f"There is no column {key!r}: the columns are {listed(self.names)}."
        if not self._header:
            message += " No line of names fits the cells: give its number as header=."
        if not message.isascii():
            message += " If they look garbled, give encoding=."
        raise ValueError(f"{message} Positions count from 0." if position else message)


def _check_use(column: Column, as_y: bool) -> None:
    if column.kind == "gap":
        raise ValueError(f"Column {column.name!r} is empty.")
    if not (column.is_numeric or column.is_categorical and (not as_y or len(column.groups[1]) < 3)):
        raise ValueError(
            f"Column {column.name!r} holds text such as {column.cells[0][:40]!r}, not numbers. "
            f"Text can be x if it repeats 2 to {MOST_CATEGORIES} categories, and y if it repeats 2."
        )


def _values(column: Column) -> Array:
    return column.reading[0] if column.is_numeric else column.groups[0]


def _is_amount(column: Column) -> bool:
    """Numbers, and not dates."""
    return column.is_numeric and column.reading[1] == column.name


def _as_list(keys: Key | Iterable[Key] | None) -> list[Key]:
    if isinstance(keys, str | int) or not isinstance(keys, Iterable):
        return [] if keys is None else [keys]
    return list(keys)
