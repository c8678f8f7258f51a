"""A table as it was understood, and the choice of x and y from it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral

import numpy as np

from ..data import Data
from ..language import tr, tr_count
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
        n, at = len(self.skipped), listed(self.skipped, 10)
        out = tr_count("{n:,} row left out: line {at}", "{n:,} rows left out: lines {at}", n, at=at)
        return "\n".join([super().__repr__(), *([out] if n else []), *self.notes])


class Table:
    """`names` lists every column. Those in `numeric_names` and `category_names` can be chosen."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.layout = layout = Layout(grid, options)
        if len(grid.sheets) > 1 and options.sheet is None:
            layout.notes.append(tr("Read the sheet {s!r}; sheet= picks another.", s=grid.sheet))
        is_row = np.zeros(len(grid), bool)
        is_row[layout.start : layout.stop] = True
        is_row[list(layout.faults)] = False
        self.lines, self.is_row = np.flatnonzero(is_row), is_row.tolist()
        self._header = [(*names, *[""] * layout.width) for names in layout.header.values()]
        given = max(self._header, key=lambda names: len(set(names)), default=[""] * layout.width)
        self.columns: dict[str, Column] = {}
        for j, name in enumerate(given[: layout.width]):
            # Code chooses columns by these names, so they are the same in every language.
            unnamed = f"column {len(self.columns)}"
            unique = f"{name} ({unnamed})" if given.count(name) > 1 else name
            column = Column(self, j, unique if name else unnamed)
            if name or column.kind != "gap":
                self.columns[column.name] = column
        self.names = list(self.columns)
        self.grouped = list(map(self._find, _as_list(options.categories)))
        for name in self.grouped:
            self.columns[name].kind = "text"

    def __repr__(self) -> str:
        return tr("A table with the columns {names}", names=listed(self.names))

    @property
    def numeric_names(self) -> list[str]:
        return [name for name in self.names if self.columns[name].is_numeric]

    @property
    def category_names(self) -> list[str]:
        return [name for name in self.names if self.columns[name].is_categorical]

    def preview(self, rows: int = 5) -> list[list[str]]:
        """The first rows: numbers as they were read, "" for none, dates and text as typed."""
        shown = {name: column.cells[:rows] for name, column in self.columns.items()}
        for name in self.numeric_names:
            with suppress(ValueError):  # a column in doubt stays as typed
                if (reading := self.columns[name].reading).is_amount:
                    shown[name] = list(map(as_text, reading.values[:rows]))
        return [list(row) for row in zip(*shown.values(), strict=True)]

    def choose(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> list[str]:
        """The names of the x columns, then that of y."""
        xs, ys = list(map(self._find, _as_list(x))), [] if y is None else [self._find(y)]
        if x is not None and not xs:
            raise ValueError(tr("Choose at least one column for x."))
        if not (needed := (not xs) + (not ys)):
            return xs + ys
        spare = [name for name in self.numeric_names if name not in xs + ys]
        if len(spare) > needed:
            spare = [name for name in spare if not is_label(self.columns[name].kind)]
        if len(spare) != needed:
            names = listed(self.numeric_names)
            raise ValueError(tr("Choose x and y: the columns of numbers are {names}.", names=names))
        return (xs or spare[:1]) + (ys or spare[-1:])

    def select(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> FileData:
        """The rows that have a value in every chosen column."""
        names = self.choose(x, y)
        chosen = [self.columns[name] for name in names]
        for column in chosen:
            _check_use(column, as_y=column is chosen[-1])
        skipped = self._left_out(chosen)
        usable = ~np.isin(self.lines, list(skipped))
        if usable.sum() < 2:
            raise ValueError(tr("Fewer than two rows have values for {x}.", x=listed(names)))
        columns: list[tuple[str, Array]] = []
        notes, categories = list(self.layout.notes), {}
        for place, name in enumerate(names, 1):
            reading = self.columns[name].reading
            values = reading.values[usable]
            if values.min() == values.max() and (place < len(names) or reading.categories):
                raise ValueError(tr("Column {x!r} is constant, so there is no fit.", x=name))
            if reading.is_amount:
                ask_about_codes(name, values, self.lines[usable], self.layout.options)
            if reading.categories:
                present = {k: reading.categories[int(k)] for k in np.unique(values)}
                columns += [(f"{name} = {present[k]}", values == k) for k in list(present)[1:]]
                base, *_ = categories[name] = list(present.values())
                note = tr("Column {name!r} became 0/1 columns, with {base!r} as the baseline.")
                notes.append(note.format(name=name, base=base))
            else:
                columns.append((reading.label, values))
                notes += reading.notes
        labels, table = zip(*columns, strict=True)
        data = FileData(np.transpose(table[:-1]), table[-1], labels[:-1], labels[-1])
        data.skipped, data.notes, data.categories = skipped, notes, categories
        return data

    def _left_out(self, chosen: list[Column]) -> dict[int, str]:
        skipped = {line: why for line, why in self.layout.faults.items() if why}
        for column in reversed(chosen):
            why = tr("no number for {name}") if column.is_numeric else tr("no category for {name}")
            lines = self.lines[np.isnan(column.reading.values)].tolist()
            skipped |= dict.fromkeys(lines, why.format(name=column.name))
        amounts = np.array([c.reading.values for c in chosen if c.reading.is_amount])
        totals = summary_lines(amounts, self.lines, self.layout, skipped)
        return dict(sorted((skipped | dict.fromkeys(totals, tr("a summary"))).items()))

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
        names = listed(self.names)
        causes = [tr("There is no column {key!r}: the columns are {names}.", key=key, names=names)]
        if not self._header:
            causes.append(tr("No line of names fits the cells: give its number as header=."))
        if not "".join([str(key), *self.names]).isascii():
            causes.append(tr("If they look garbled, give encoding=."))
        if position:
            causes.append(tr("Positions count from 0."))
        raise ValueError(" ".join(causes))


def _check_use(column: Column, as_y: bool) -> None:
    if column.kind == "gap":
        raise ValueError(tr("Column {name!r} is empty.", name=column.name))
    if column.is_numeric or column.is_categorical and not (as_y and column.reading.categories[2:]):
        return
    cause = tr(
        "Column {name!r} holds text such as {cell!r}, not numbers. "
        "Text can be x if it repeats 2 to {most} categories, and y if it repeats 2."
    )
    raise ValueError(
        cause.format(name=column.name, cell=column.cells[0][:40], most=MOST_CATEGORIES)
    )


def _as_list(keys: Key | Iterable[Key] | None) -> list[Key]:
    if isinstance(keys, str | int) or not isinstance(keys, Iterable):
        return [] if keys is None else [keys]
    return list(keys)
