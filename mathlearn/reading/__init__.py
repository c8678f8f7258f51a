"""Read a table from a file. pandas is imported only when a file is read."""

from collections.abc import Sequence
from pathlib import Path

from ..data import Data


def read_data(path: str | Path, x: str | int | Sequence[str | int] = 0, y: str | int = 1) -> Data:
    """Read the columns `x` and `y`, given by name or position, from a CSV file."""
    import pandas as pd

    with Path(path).open("rb") as file:
        frame = pd.read_csv(file, float_precision="round_trip")
    wanted = [x, y] if isinstance(x, str | int) else [*x, y]
    names = [frame.columns[key] if isinstance(key, int) else key for key in wanted]
    return Data(frame[names[:-1]].to_numpy(float), frame[names[-1]], names[:-1], names[-1])
