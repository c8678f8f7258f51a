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
    separator = rows.layout.separator
    full = [cells for cells in rows.layout.sample if len(cells) >= rows.width]
    sample = [[cells[j] for cells in full] for j in rows.layout.numeric]
    marks = _marks(sample)
    known = decimal or _only(marks)
    # pandas cannot have one character as both the separator and the decimal mark.
    frame = rows.frame(None if known == separator else known or ".")
    marks |= _marks(_spread(frame[name]) for name in frame)
    point_in_doubt = separator == ";" or "," in marks or any(map(_looks_grouped, sample))
    if point_in_doubt and not known:
        frame = rows.frame(None)  # 1.234 may be over a thousand, so we need it as it was typed
        marks |= _marks(_spread(frame[name]) for name in frame)
    # The decimal mark for a column that has only values like 1.234, or only values like 1,234.
    if_only = {
        ".": _only(marks) if point_in_doubt else ".",
        ",": None if separator == ";" and "." in marks else _only(marks),
    }
    return [_read_column(frame[name], decimal, if_only) for name in frame]


def _only(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None


def _looks_grouped(cells: list[str]) -> bool:
    """Someone who writes 2.650 with three decimals would not write 987 with none."""
    padded = any(notation.TWO_WAYS.fullmatch(cell) and cell.endswith("0") for cell in cells)
    return padded and any(len(cell) == 3 and cell.isdigit() for cell in cells)


def _marks(columns: Iterable[list[str]]) -> set[str]:
    """The decimal marks that these columns prove."""
    numeric = filter(_holds_values, ([cell for cell in c if cell not in MISSING] for c in columns))
    found = (proven_mark(without(SYMBOLS, plain(cell)) for cell in cells) for cells in numeric)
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
    read = [cell if valid(cell) else "nan" for cell in cells]
    unread = (cell for cell, number in zip(cells, read, strict=True) if number == "nan")
    if negative := next(filter(notation.OTHER_NEGATIVE.fullmatch, unread), None):
        # Leaving out every negative number would bend the fit.
        return Column(problem=f"holds {negative!r}: write negative numbers with a leading -")
    text = "\n".join(read)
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
