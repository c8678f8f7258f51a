"""Read a table from a file as it was really saved, and ask where it can be read two ways.

grid.py and workbook.py give rows of cells, and layout.py finds the table among them. column.py
reads one column, suspects.py finds numbers that are not data, and table.py picks x and y.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .grid import open_grid
from .options import Key, Options, Question
from .table import FileData, Table

__all__ = ["FileData", "Question", "Table", "read_data", "read_table"]


def read_table(source: str | Path | bytes, **options: Any) -> Table:
    """Read a text file or a workbook, given as a local path or as its bytes. See `Options`."""
    given = Options(**options)
    return Table(open_grid(source, given), given)


def read_data(
    path: str | Path, x: Key | Sequence[Key] | None = None, y: Key | None = None, **options: Any
) -> FileData:
    """Read x (one column or a list) and y, by name or by position from 0. See `Options`."""
    return read_table(path, **options).select(x, y)
