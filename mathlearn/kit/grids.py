"""A table of numbers as a picture, with a row or a column lit."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.formula import number
from .marks import INK, Mark, Pen, filled

RULES = Pen(INK, 1, opacity=0.35)


def number_grid(
    values: ArrayLike,
    left: float,
    top: float,
    *,
    name: str = "",
    row: int | None = None,
    column: int | None = None,
    pen: Pen = RULES,
    cell: float = 1.0,
) -> list[Mark]:
    """Cells `cell` wide and 1 high, from this corner. A flat list is a column.

    An entry is a number or a text. Give both `row` and `column` to light one cell.
    """
    table = np.array(values, dtype=object)
    table = table.reshape(len(table), -1)
    xs, ys = left + cell * np.arange(table.shape[1] + 1), top - np.arange(len(table) + 1)
    marks: list[Mark] = []
    if row is not None or column is not None:
        x0, x1 = xs[[0, -1] if column is None else [column, column + 1]]
        y0, y1 = ys[[0, -1] if row is None else [row, row + 1]]
        marks.append(filled(pen, 0.28)([x0, x1, x1, x0], [y0, y0, y1, y1]))
    marks += [RULES(xs[:, None], ys[[0, -1]]), RULES(xs[[0, -1]], ys[:, None])]
    for (i, j), entry in np.ndenumerate(table):
        text = entry if isinstance(entry, str) else number(entry, 4)
        marks.append(Pen().label(left + cell * (j + 0.5), top - i - 0.5, text, "on"))
    return marks + ([Pen().label(xs.mean(), top, name, "above")] if name else [])
