"""The names on a line, whether numbers can be names, and whether names line up with the cells."""

import re
from typing import TYPE_CHECKING

import numpy as np

from ..language import tr
from .cells import EXACT_POINT, Row, filled
from .grid import SPACES
from .options import Answers, Question

if TYPE_CHECKING:
    from .layout import Layout


def names_on(layout: "Layout", line: int) -> Row:
    """Without a comment sign. Between spaces, names of several words are set further apart."""
    grid = layout.grid
    names = [" ".join(cell.replace(EXACT_POINT, ".").split()) for cell in grid[line]]
    if grid.separator == SPACES and 0 < line <= len(grid.typed):
        apart = re.split(r"\s{2,}|\t", grid.typed[line - 1].strip().lstrip("#%/ \t"))
        names = names[1:] if names[:1] in (["#"], ["%"], ["//"]) else names
        names = apart if len(apart) == layout.width != len(names) else names
    return [re.sub(r"^(#+|//|% )\s*(?=.)", "", name) for name in names]


def line_up(layout: "Layout", line: int) -> Row:
    """The names on the line, each over its column. One name short is names for the rows."""
    names, answer = names_on(layout, line), layout.options.row_names
    rows = [row for row in _first_rows(layout) if len(row) == layout.width]
    used = max((j + 1 for row in rows for j, cell in enumerate(row) if cell.strip()), default=0)
    labels = [row[0] for row in rows]
    counted = all(map(str.isdigit, labels)) or 0 not in layout.numeric
    labelled = counted and len(set(labels)) == len(labels) and not layout.is_comment(line)
    padded = labelled and used - 1 in layout.numeric and filled(names) == names[: used - 1]
    if answer is None and (len(names) < used or padded):
        split_number = layout.grid.separator == "," and 0 in layout.numeric  # as 1,180.25 would be
        if not labelled or split_number or len(names) != used - 1:
            doubt = tr("Line {line} names only {named} of the {used} cells.")
            answers = {
                tr("The names start at the second column."): {"row_names": True},
                tr("The names start at the first column."): {"row_names": False},
                tr("That line holds no names."): {"header": False},
            }
            raise Question(doubt.format(line=line, named=len(filled(names)), used=used), answers)
        layout.notes.append(tr("The first column has no name, and was read as the rows' names."))
        answer = True
    return ["", *names] if answer else names


def could_be_one_column(layout: "Layout") -> bool:
    """Are the commas perhaps decimal, as in 52,5? Then a lone word above is a name."""
    halves = (re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in _first_rows(layout))
    return layout.grid.separator == "," and all(halves)


@np.errstate(all="ignore")
def numbers_are_names(layout: "Layout") -> bool:
    """Years over other numbers are names. Any other rising row unlike the rest is asked about."""
    columns = [j for j, kind in layout.numeric.items() if kind != "date"]
    table = np.array([[_rough(row[j : j + 1]) for j in columns] for row in _first_rows(layout)])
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
        line = layout.start
        answers: Answers = {tr("It holds names."): {"header": line}}
        answers[tr("It is data.")] = {"header": False}
        raise Question(tr("Line {n} may hold the columns' names.", n=line), answers)
    return False


def _first_rows(layout: "Layout") -> list[Row]:
    return [layout.grid[line] for line in layout.grid.lines(layout.start, 200)]


def _rough(cell: Row) -> float:
    """Near enough to compare sizes, before the decimal mark is known."""
    found = re.search(r"-?\d+(\.\d+)?(e[+-]?\d+)?", re.sub(f"[,{EXACT_POINT}]", ".", "".join(cell)))
    return float(found[0]) if found else np.nan
