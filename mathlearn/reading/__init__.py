"""Read a table from a file as it was really saved, and ask where it can be read two ways.

1. One grid: grid.py and workbook.py turn any file into rows of cells.
2. The table is the main run of rows with numbers: layout.py, and header.py for its names.
3. A column is read by its own cells: column.py, with numbers.py and dates.py.
4. A unit is whatever stands beside the number all through a column: cells.py and numbers.py.
5. A summary row is found by arithmetic, and 6. a code for no value by its distance: suspects.py.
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
