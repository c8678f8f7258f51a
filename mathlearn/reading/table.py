"""A table as it was understood, and the choice of x and y from it."""

import unicodedata
from collections.abc import Iterable, Sequence
from numbers import Integral
from pathlib import Path

import numpy as np

from ..data import Data
from ..numerics.inputs import Array, as_count, as_numbers
from . import workbook
from .columns import Column, read_columns
from .layout import find_layout
from .notation import MISSING, is_value
from .rows import Rows
from .source import decode, load

Key = str | int  # a column's name, or its position from 0


class FileData(Data):
    """Data from a file. `skipped` maps the line number of each row left out to the reason."""

    skipped: dict[int, str]
    notes: list[str]

    def __repr__(self) -> str:
        report = [super().__repr__()]
        if self.skipped:
            s = "s" * (len(self.skipped) > 1)
            lines = _listed(list(map(str, self.skipped)), 10)
            report.append(f"{len(self.skipped):,} row{s} left out: line{s} {lines}")
        return "\n".join(report + self.notes)


class Table:
    """`names` lists every column, and `numeric_names` those that can be x or y."""

    def __init__(self, rows: Rows, columns: list[Column], notes: list[str]) -> None:
        self._rows, self._notes = rows, notes
        given = rows.layout.names
        self._columns: dict[str, tuple[int, Column]] = {}
        for j, (name, column) in enumerate(zip(given, columns, strict=True)):
            if name or column.problem != "is empty":
                place = f"column {len(self._columns)}"
                name = f"{name} ({place})" if name and given.count(name) > 1 else name or place
                while name in self._columns:
                    name += "'"
                self._columns[name] = j, column
        self.names = list(self._columns)
        # An ambiguous column is offered, so that choosing it brings up the question.
        self.numeric_names = [
            name for name, (_, c) in self._columns.items() if c.values is not None or c.ambiguous
        ]

    def __repr__(self) -> str:
        return f"A table with the columns {_quoted(self.names)}"

    def preview(self, rows: int = 5) -> list[list[str]]:
        """The first rows: numbers as they were parsed, "" for none, dates and text as typed."""
        shown: list[list[str]] = []
        for row in range(len(self._rows.lines)):
            if len(shown) >= rows:
                break
            if row not in self._rows.faults and not self._rows.is_blank(row):
                cells = self._rows.cells(row) + [""] * self._rows.width
                shown.append(
                    [
                        cells[j] if c.values is None or c.unit else _show(c.values[row])
                        for j, c in self._columns.values()
                    ]
                )
        return shown

    def select(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> FileData:
        """The rows that have a number in every chosen column."""
        names = self.choose(x, y)
        values = np.array([self._values(name) for name in names])
        usable = ~np.isnan(values).any(axis=0)
        usable[list(self._rows.faults)] = False
        if usable.sum() < 2:
            raise ValueError(f"Fewer than two rows have numbers for {_quoted(names)}.")
        skipped = self._left_out(names, values, np.flatnonzero(~usable).tolist())
        values = values if usable.all() else values.compress(usable, axis=1)
        for name, column in zip(names[:-1], values, strict=False):
            if column.min() == column.max():
                raise ValueError(f"Column {name!r} is constant, so it cannot serve as x.")
        chosen = [(name, self._columns[name][1]) for name in names]
        labels = [f"{name} ({c.unit})" if c.unit else name for name, c in chosen]
        data = FileData(values[:-1].T, values[-1], labels[:-1], labels[-1])
        data.skipped = skipped
        data.notes = self._notes + [f"Column {name!r} {c.note}." for name, c in chosen if c.note]
        return data

    def choose(self, x: Key | Sequence[Key] | None = None, y: Key | None = None) -> list[str]:
        """The names of the x columns, then that of y."""
        keys = [] if x is None else [x] if isinstance(x, str) or not isinstance(x, Iterable) else x
        xs, ys = [self._find(key) for key in keys], [] if y is None else [self._find(y)]
        if x is not None and not xs:
            raise ValueError("Choose at least one column for x.")
        spare = [name for name in self.numeric_names if name not in xs + ys]
        needed = (not xs) + (not ys)
        if needed and len(spare) != needed:
            others = [name for name in self.names if name not in self.numeric_names]
            why = f"; {others[0]!r} {self._columns[others[0]][1].problem}" if others else ""
            raise ValueError(
                f"Choose x and y: the columns of numbers are {_quoted(self.numeric_names)}"
                f"{why if len(spare) < needed else ''}."
            )
        return (xs or spare[:1]) + (ys or spare[-1:])

    def _find(self, key: Key) -> str:
        position = isinstance(key, Integral) and not isinstance(key, bool)
        if position and -len(self.names) <= int(key) < len(self.names):
            return self.names[int(key)]
        if key in self.names:
            return str(key)
        alike = [name for name in self.names if _fold(name) == _fold(str(key))]
        if len(alike) == 1:
            return alike[0]
        garbled = not "".join(self.names).isascii()
        raise ValueError(
            f"There is no column {key!r}: the columns are {_quoted(self.names)}"
            + (" (positions count from 0)" if position else "")
            + (" (if they look garbled, give encoding=)." if garbled else ".")
        )

    def _values(self, name: str) -> Array:
        column = self._columns[name][1]
        if column.values is None:
            raise ValueError(f"Column {name!r} {column.problem}.")
        return column.values

    def _left_out(self, names: list[str], values: Array, unusable: list[int]) -> dict[int, str]:
        rows, skipped, blank = self._rows, {}, -3
        reasons = [f"no number for {name}" for name in names]
        gaps = np.isnan(values[:, unusable])
        firsts, empties = gaps.argmax(axis=0).tolist(), np.ravel(gaps.all(axis=0)).tolist()
        for row, first, empty in zip(unusable, firsts, empties, strict=True):
            if empty and rows.is_blank(row):
                blank = row
                continue
            if empty and row - blank <= 2 and self._starts_table(row, names, values):
                raise ValueError(
                    f"A second table seems to start on line {rows.lines[row]}: "
                    "save each table in a file of its own."
                )
            skipped[int(rows.lines[row])] = rows.faults.get(row) or reasons[first]
        return skipped

    def _starts_table(self, row: int, names: list[str], values: Array) -> bool:
        """Does this row hold other names than ours, with numbers under them?"""
        cells = self._rows.cells(row)
        if len(cells) != self._rows.width or row in self._rows.faults:
            return False
        words = [cells[self._columns[name][0]] for name in names]
        named = not any(word in MISSING or is_value(word) for word in words)
        follows = np.isfinite(values[:, row + 1 : row + 3]).all(axis=0).any()
        return named and bool(follows) and list(map(_fold, words)) != list(map(_fold, names))


def read_table(
    source: str | Path | bytes,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    header: int | bool | None = None,
    sheet: str | int | None = None,
    missing: float | Sequence[float] = (),
) -> Table:
    """Read a CSV, text or .xlsx file, given as a local path or as its bytes.

    Each option overrides what would be worked out from the file. `decimal` is "." or ",".
    `header` is the number of the line that holds the names, or False if there is none.
    `missing` gives numbers that stand for no value, such as -999.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if separator not in (None, *"\t ,;|:~^"):
        raise ValueError(f"separator must be a tab, a space or one of ,;|:~^, not {separator!r}.")
    if header is not None and header is not False:
        header = as_count(header, "header (a line number, or False)", least=1)
    codes = as_numbers(missing, "missing")
    raw = load(source)
    if workbook.is_workbook(raw):
        text, notes = workbook.sheet_as_text(raw, sheet)
        separator = workbook.SEPARATOR
    elif sheet is not None:
        raise ValueError("sheet= is for .xlsx workbooks, and this file is not one.")
    else:
        text, notes = decode(raw, encoding), []
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    rows = Rows(text, find_layout(text, separator, header))
    del raw, text  # a large file should not be held three times over
    columns = read_columns(rows, decimal)
    for column in columns:
        if codes.size and column.values is not None and not column.unit:
            column.values[np.isin(column.values, codes)] = np.nan
    return Table(rows, columns, notes + rows.layout.notes)


def _fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _show(value: float) -> str:
    return "" if np.isnan(value) else repr(float(value)).removesuffix(".0")


def _quoted(names: list[str]) -> str:
    return _listed(list(map(repr, names)), 80) or "none"


def _listed(items: list[str], most: int) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
