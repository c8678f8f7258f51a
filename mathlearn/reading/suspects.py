"""Numbers that are not data: rows that sum up other rows, and codes for no value."""

import re
from collections.abc import Callable, Container, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..language import tr
from ..numerics.inputs import Array
from .cells import Row, as_text, filled, kinds
from .grid import Grid
from .layout import Layout
from .options import Options, Question, listed

Marked = Callable[[int], bool]  # does a label or a gap set this row apart?
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|mean|average|median|[合总總小][计計]|平均)\W*")


@np.errstate(all="ignore")
def summary_lines(values: Array, lines: Array, layout: Layout, skipped: Container) -> list[int]:
    """The lines whose numbers sum up others. Those where that may be chance are asked about.

    `values[j]` is one chosen column, with NaN for no value.
    """
    if not values.size:
        return []
    # A total of rounded or withheld rows does not add up, so its label is enough to ask.
    ends = {i: _label(layout.grid[lines[i]]) for i in (0, *range(len(lines))[-10:])}
    once = [i for i in ends if list(ends.values()).count(ends[i]) == 1]
    found = {i: False for i in once if _TOTAL.fullmatch(ends[i])}
    found |= _summaries(values, partial(_is_set_apart, layout.grid, lines))
    sure = {int(lines[i]): found[i] for i in sorted(found) if lines[i] not in layout.options.keep}
    if asked := [line for line in sure if not sure[line] and line not in skipped]:
        doubt = tr("These lines may be totals or averages: {lines}.", lines=listed(asked, 10))
        answers = {tr("Leave them out."): {"skip": asked}, tr("They are data."): {"keep": asked}}
        raise Question(doubt, answers)
    return list(sure)


def _label(row: Row) -> str:
    return "".join(filled(row)[:1]).strip()


def _is_set_apart(grid: Grid, lines: Array, i: int) -> bool:
    """By its label, or by a gap above it or at its start that its neighbours lack."""
    label, near = _label(grid[lines[i]]), lines[max(0, i - 5) : i + 6]
    others = [len(_label(grid[line])) for k, line in enumerate(lines[:50]) if not i <= k < i + 8]
    long = kinds([label]) == ["text"] and len(label) > 2 * max(others, default=99)
    spaced = [line for line in near if line > lines[0] and grid.is_blank(line - 1)]
    unnamed = [line for line in near if not grid[line][0].strip()]
    gap = spaced == [lines[i]] or lines[i] in unnamed and 2 * len(unnamed) <= len(near)
    return bool(_TOTAL.fullmatch(label) or long or gap)


def _summaries(values: Array, marked: Marked) -> dict[int, bool]:
    """The rows that sum up others, each with whether chance is ruled out."""
    found: dict[int, bool] = {}
    rows = np.flatnonzero(np.isfinite(values).any(axis=0))
    for step in (1, -1):  # a total may stand under its rows, or over them
        totals = list(_totals(values, rows[::step], marked))
        for row, count in totals:
            if marked(row) and count > 1 or count > 2 or len(totals) > 1:
                found[row] = marked(row) or count > 3 and row == rows[::step][-1]
        rows = rows[~np.isin(rows, list(found))]
    for size in range(min(8, len(rows) - 2), 0, -1):  # a block of statistics at the end
        block = rows[-size:].tolist()
        table = np.transpose([_statistics(c) for c in values.take(rows[:-size], axis=1)])
        # By row, by statistic and by column.
        equal: Any = np.array([_equal(values[:, i], table) for i in block])
        apart = marked(block[0]) or marked(block[-1])
        # In a row that is set apart, one column may hold a sum and the next a mean.
        explained = equal.any(axis=1).all() if apart else equal.all(axis=2).any(axis=1).all()
        central = equal[:, :-2].any(axis=1).all(axis=1)  # many a real row is the least or greatest
        if explained and (central[0] or central.any() and marked(block[0])):
            digits = (values[:, block] % 1 > 0).sum()  # whole numbers often match by chance
            if apart and size > 1 or marked(block[0]) or digits and len(rows) - size > 2:
                return found | dict.fromkeys(block, apart or digits > 2)
    return found


def _totals(values: Array, rows: Array, marked: Marked) -> Iterator[tuple[int, int]]:
    """Each row that is the sum of those since the last such row, and how many those are."""
    while count := _next_total(values, rows, marked):
        yield int(rows[count]), count
        rows = rows[count + 1 :]


def _next_total(values: Array, rows: Array, marked: Marked) -> int:
    for reach in (100, len(rows)):  # look nearby first, as there may be many
        part = values.take(rows[:reach], axis=1)
        sums = np.nancumsum(part, axis=1)[:, :-1]
        differs = abs(part[:, 1:] - sums) > 1e-9 * abs(sums)
        for count in np.flatnonzero(~differs.any(axis=0)) + 1:
            # 3 after 1 and 2 is only counting, and a row may repeat the one before.
            row, bend = part[:, count], np.diff(part[:, max(0, count - 2) : count + 1], 2).T
            if np.nansum(abs(row)) and (
                np.any(abs(bend) > 1e-9 * abs(row)) if count > 1 else marked(rows[1])
            ):
                return int(count)
    return 0


def _statistics(column: Array) -> list[float]:
    c = np.sort(column[np.isfinite(column)])
    if len(c) < 2:
        return [np.inf] * 7
    median, spread = (c[len(c) // 2] + c[~(len(c) // 2)]) / 2, c.std()
    return [c.sum(), c.mean(), median, spread, spread / np.sqrt(1 - 1 / len(c)), c[0], c[-1]]


def _equal(row: Array, table: Array) -> Array:
    """Equal, as far as the row's digits go. A small whole number is taken as exact."""
    digits = np.array([len(np.format_float_positional(value).partition(".")[2]) for value in row])
    rounding = np.where((digits > 0) | (abs(row) >= 100), 0.501 * 10.0**-digits, 0)
    return np.isnan(row) | (abs(table - row) <= rounding + 1e-9 * abs(row))


def ask_about_codes(name: str, values: Array, lines: Array, options: Options) -> None:
    for code in _codes(values):
        holding = lines[values == code].tolist()
        if not options.keep.intersection(holding):
            answers = {
                tr("It stands for no value."): {"missing": sorted({code, *options.missing})},
                tr("It is a real value."): {"keep": holding[:1]},
            }
            doubt = tr("In column {name!r}, {code} on line {line} is far from the rest.")
            raise Question(doubt.format(name=name, code=as_text(code), line=holding[0]), answers)


def _codes(column: Array) -> Iterator[float]:
    """Numbers far outside all the rest, which are repeated or are all nines."""
    for sign in (1, -1):
        distinct, counts = np.unique(sign * column, return_counts=True)
        for outside in range(1, min(3, len(distinct) - 1)):  # a file may use two codes
            inner, nearest, furthest = distinct[[outside - 1, outside, -1]].tolist()
            value, gap, span = float(sign * distinct[0]), nearest - inner, furthest - nearest
            if re.fullmatch(r"-?99+(\.9+|\.0)", repr(value)):
                if gap > span or sign > 0 and value < 0 <= nearest:
                    yield value
            elif counts[:outside].min() > 1 and len(distinct) > outside + 2 and gap > 5 * span:
                yield value
