"""Tell a header made of numbers, such as years or doses, from a first row of data."""

import re

import numpy as np

from .cells import EXACT_POINT
from .options import Answers, Question
from .rows import Row


@np.errstate(all="ignore")
def numbers_are_names(rows: list[Row], columns: list[int], line: int) -> bool:
    """Years over other numbers are names. Any other rising row unlike the rest is asked about."""
    table = np.array([[_rough("".join(row[j : j + 1])) for j in columns] for row in rows])
    first, rest = table[0], table[1:][np.isfinite(table[1:]).all(axis=1)]
    if len(first) < 2 or not len(rest):
        return False
    steps, whole = np.diff(first), not (first % 1).any()
    years = (table >= 1800) & (table <= 2100) & (table % 1 == 0)
    if years[0].all() and abs(steps).max() <= 50 and years[1:].mean() < 0.5:
        return True
    widest_gap = np.diff(np.sort(rest, axis=0), axis=0).max(axis=0, initial=0)
    room = np.maximum(np.ptp(rest, axis=0) / 2, 1.5 * widest_gap)
    far = len(rest) > 1 and (abs(rest - first).min(axis=0) > room).any()
    rounder = whole and (rest % 1).all(axis=0).any()
    labelled = whole and columns[0] > 0  # as in dose,10,20
    counting = (first == range(len(first))).all() or len(steps) > 1 and np.ptp(steps) == 0
    if (steps > 0).all() and (far or rounder or labelled or counting):
        answers: Answers = {"It holds names.": {"header": line}, "It is data.": {"header": False}}
        raise Question(f"Line {line} may hold the columns' names.", answers)
    return False


def _rough(cell: str) -> float:
    """Near enough to compare sizes, before the decimal mark is known."""
    found = re.search(r"-?\d+(\.\d+)?(e[+-]?\d+)?", re.sub(f"[,{EXACT_POINT}]", ".", cell))
    return float(found[0]) if found else np.nan
