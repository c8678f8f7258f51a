"""A matrix product, one row and one column at a time (lessons 04 and 06)."""

import numpy as np
from numpy.typing import ArrayLike

from ...kit import Figure, Frame, Panel, Pen, number_grid, whole
from ...language import tr
from ...numerics.formula import number
from ...numerics.inputs import as_table
from ..panels import ACCENT, CURRENT, RIVAL

MOST_ROWS = 6  # and columns


def matrix_product(
    left: ArrayLike, right: ArrayLike, names: tuple[str, str, str] = ("A", "B", "AB")
) -> Figure:
    """A flat list counts as a column. The result is filled in up to the chosen entry."""
    A, B = as_table(left, "left"), as_table(right, "right")
    if A.shape[1] != len(B):
        raise ValueError(
            tr(
                "The left side needs as many columns as the right side has rows, but their "
                "shapes are {left} and {right}.",
                left=A.shape,
                right=B.shape,
            )
        )
    if max(*A.shape, *B.shape) > MOST_ROWS:
        raise ValueError(
            tr("This figure has room for at most {most} rows and columns.", most=MOST_ROWS)
        )
    result = A @ B
    rows, columns = result.shape
    second, third = len(B) + 1.1, len(B) + columns + 2.1  # the left edges of those two grids
    height = max(rows, len(B))
    middle = height / 2 + 0.1
    top = middle + rows / 2

    def draw(row: int = 1, column: int = 1) -> Frame:
        i, j = row - 1, column - 1
        so_far = result.astype(object)
        so_far.flat[i * columns + j + 1 :] = "?"
        grids = [
            number_grid(A, 0.1, top, name=names[0], row=i, pen=CURRENT),
            number_grid(B, second, middle + len(B) / 2, name=names[1], column=j, pen=RIVAL),
            number_grid(so_far, third, top, name=names[2], row=i, column=j, pen=ACCENT),
        ]
        terms = (f"{_factor(a)} · {_factor(b)}" for a, b in zip(A[i], B[:, j], strict=True))
        working = f"{' + '.join(terms)} = {number(result[i, j], 4)}"
        sentence = (
            tr(
                "Row {row} times column {column}: {working}.",
                row=row,
                column=column,
                working=working,
            )
            if columns > 1
            else tr("Row {row} times {name}: {working}.", row=row, name=names[1], working=working)
        )
        return Frame([grids], sentence, facts={"entry": result[i, j], "result": result})

    signs = [
        Pen().label(second - 0.5, middle, "×", "on"),
        Pen().label(third - 0.5, middle, "=", "on"),
    ]
    counts = {"row": (tr("row"), rows), "column": (tr("column"), columns)}
    return Figure(
        tr("A matrix product. One row on the left and one column on the right give one entry."),
        [Panel.blank(third + columns + 0.1, height + 0.8, signs, pixels=44 * height + 40)],
        draw,
        **{name: whole(label, 1, 1, n) for name, (label, n) in counts.items() if n > 1},
    )


def _factor(value: float) -> str:
    return f"({number(value, 4)})" if np.signbit(value) else number(value, 4)
