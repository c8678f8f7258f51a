"""A data set: inputs, targets, and the names that figures put on their axes."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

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
            raise ValueError(f"x has {n} columns but x_names has {len(names)} names.")
        self.x_names = tuple(map(str, names))
        self.y_name = str(y_name)

    def __repr__(self) -> str:
        return f"{len(self.y):,} rows: {self.y_name} against {', '.join(self.x_names)}"
