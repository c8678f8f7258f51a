"""A data set: inputs, targets, and the names that figures put on their axes."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .language import tr
from .numerics.inputs import as_samples


class Data:
    """`x` is (m,) for one feature and (m, n) for several; `y` is (m,)."""

    def __init__(
        self, x: ArrayLike, y: ArrayLike, x_names: str | Sequence[str] = (), y_name: str = "y"
    ) -> None:
        table, targets = as_samples(x, y, "x")
        n = table.shape[1]
        # Copies, so that changing an array in a later cell leaves earlier figures alone.
        self.x = (table[:, 0] if n == 1 else table).copy()
        self.y = targets.copy()
        unnamed = ["x"] if n == 1 else [f"x{j + 1}" for j in range(n)]
        names = [x_names] if isinstance(x_names, str) else list(x_names) or unnamed
        if len(names) != n:
            raise ValueError(tr("x has {n} columns but x_names has {k} names.", n=n, k=len(names)))
        self.x_names = tuple(map(str, names))
        self.y_name = str(y_name)

    def __repr__(self) -> str:
        x = ", ".join(self.x_names)
        return tr("{m:,} rows: {y} against {x}", m=len(self.y), y=self.y_name, x=x)
