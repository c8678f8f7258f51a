"""Turn each column into floats, or say why it cannot be done safely."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..numerics.inputs import Array
from . import notation
from .notation import MISSING, NUMBER, OTHER_MARK, SYMBOLS, is_value, plain, proven_mark, without
from .rows import Rows

if TYPE_CHECKING:
    from pandas import Series


@dataclass
class Column:
    values: Array | None = None  # NaN where a row has no number
    problem: str = ""  # why there are no values; it follows the column's name in a sentence
    unit: str = ""  # of a column of dates
    note: str = ""
    ambiguous: bool = False  # it holds numbers, but `decimal` has to say which


def read_columns(rows: Rows, decimal: str | None) -> list[Column]:
    layout = rows.layout
    sample = [cells for cells in layout.sample if len(cells) >= rows.width]
    marks = _marks([cells[j] for cells in sample] for j in layout.numeric if j < rows.width)
    known = decimal or (next(iter(marks)) if len(marks) == 1 else None)
    # pandas cannot have one character as both the separator and the decimal mark.
    frame = rows.frame(None if known == layout.separator else known or ".")
    marks |= _marks(cells for name in frame if _holds_values(cells := _spread(frame[name])))
    usual: str | None = next(iter(marks)) if len(marks) == 1 else None
    if not known and (layout.separator == ";" or "," in marks):
        frame = rows.frame(None)  # here 1.234 may be a thousand, so we need it as it was typed
        marks |= _marks(cells for name in frame if _holds_values(cells := _spread(frame[name])))
        usual = next(iter(marks)) if len(marks) == 1 else None
    # How to read a column that has only values like 1.234, or only values like 1,234.
    if_only = {".": usual, ",": usual}
    if layout.separator == ";":
        if_only[","] = "," if usual == "," else None
    elif not marks:
        if_only["."] = "."
    return [_read_column(frame[name], decimal, if_only) for name in frame]


def _marks(columns: Iterable[list[str]]) -> set[str]:
    found = (proven_mark(without(SYMBOLS, plain(cell)) for cell in cells) for cells in columns)
    return {mark for mark in found if mark}


def _spread(series: "Series") -> list[str]:
    """Some different cells from all along a column that pandas left as text."""
    if series.dtype.kind in "iuf":
        return []
    cells = series.iloc[:: len(series) // 200 + 1].dropna()
    cells = cells if len(cells) > 20 else series.dropna()[:200]
    distinct = dict.fromkeys(plain(str(cell)) for cell in cells.tolist())
    return [cell for cell in distinct if cell not in MISSING]


def _holds_values(cells: list[str]) -> bool:
    return 2 * sum(map(is_value, cells)) >= len(cells) > 0


def _read_column(series: "Series", decimal: str | None, if_only: dict[str, str | None]) -> Column:
    sample = _spread(series)
    if series.dtype.kind in "iuf":
        column = Column(series.to_numpy(float, copy=True))
    elif not _holds_values(sample):
        word = next((cell for cell in sample if not is_value(cell)), None)
        return Column(
            problem=f"holds text such as {word[:40]!r}, not numbers" if word else "is empty"
        )
    else:
        cells = [plain(str(cell)) for cell in series.fillna("").tolist()]
        dated = 2 * sum(map(notation.is_number, sample)) < len(sample)
        column = _read_dates(cells) if dated else _read_numbers(cells, sample, decimal, if_only)
    if column.values is None:
        return column
    column.values[np.isinf(column.values)] = np.nan
    present = column.values[~np.isnan(column.values)]
    if len(present) == 0:
        return Column(problem=f"has no number with decimal={decimal!r}" if decimal else "is empty")
    if 19_000_101 <= present.min() <= present.max() <= 21_001_231 and not (present % 1).any():
        dates = _days([f"{value:.0f}" for value in column.values], "%Y%m%d")  # as in 20240131
        if dates.values is not None and np.isfinite(dates.values).sum() == len(present):
            return dates
    return column


def _read_numbers(
    cells: list[str], sample: list[str], decimal: str | None, if_only: dict[str, str | None]
) -> Column:
    note = ""
    symbol = max(SYMBOLS, key="".join(sample).count)
    if 2 * sum(symbol in cell for cell in sample) > len(sample):
        # A bare 0.5 among percentages could mean 50% or 0.5%, so it is left out.
        cells = [without(symbol, cell) if symbol in cell or symbol != "%" else "" for cell in cells]
        note = f"was read without its {symbol} sign"
    mark = decimal or proven_mark(cell for cell in cells if not cell.isdigit())
    if not mark:
        doubtful = next(filter(notation.TWO_WAYS.fullmatch, cells), None)
        mark = if_only[doubtful[-4]] if doubtful else "."
        if doubtful and not mark:
            used = doubtful[-4]
            return Column(
                problem=f"can be read two ways: {doubtful} is {doubtful.replace(used, '.')} with "
                f"decimal={used!r}, or {doubtful.replace(used, '')} with "
                f"decimal={OTHER_MARK[used]!r}",
                ambiguous=True,
            )
    assert mark
    valid = NUMBER[mark].fullmatch
    text = "\n".join([cell if valid(cell) else "nan" for cell in cells])
    text = text.translate(str.maketrans(mark, ".", OTHER_MARK[mark] + " '"))
    return Column(np.array(text.split("\n"), dtype=float), note=note)


def _read_dates(cells: list[str]) -> Column:
    iso = [cell if notation.ISO_DATE.fullmatch(cell) else "" for cell in cells]
    others = (cell for cell, date in zip(cells, iso, strict=True) if not date)
    unclear = next(filter(notation.OTHER_DATE.fullmatch, others), None)
    # 2011-12 is a month, unless 2012-13 shows that these are school or tax years.
    unclear = unclear or next((date for date in iso if len(date) == 7 and date[5:] > "12"), None)
    if unclear:
        return Column(
            problem=f"holds dates or times such as {unclear!r}, which are read only "
            "in the form 2024-01-31 or 2024-01-31 14:30"
        )
    return _days([date.replace("/", "-").replace(",", ".") for date in iso], "ISO8601")


def _days(cells: list[str], form: str) -> Column:
    import pandas as pd

    times = pd.to_datetime(pd.Series(cells), format=form, utc=True, errors="coerce")
    if times.isna().all():
        return Column(problem="holds dates that are not in the calendar")
    origin = times.min().normalize()
    unit = f"days since {origin.date()}"
    days = ((times - origin) / pd.Timedelta(days=1)).to_numpy(float, copy=True)
    return Column(
        np.asarray(days, float), unit=unit, note=f"holds dates, which were converted to {unit}"
    )
