"""Read a table from a file as it was really saved.

source.py and workbook.py make text, layout.py finds the table in it, rows.py splits the rows,
columns.py makes numbers (notation.py says what they look like) and table.py picks x and y.
The libraries that they use are imported only when a file is read.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .table import FileData, Key, Table, read_table

__all__ = ["FileData", "Table", "read_data", "read_table"]


def read_data(
    path: str | Path, x: Key | Sequence[Key] | None = None, y: Key | None = None, **options: Any
) -> FileData:
    """Read x (one column or a list) and y, by name or by position from 0, from a local file.

    The options are those of `read_table`: encoding, decimal, separator, header, sheet, missing.
    """
    return read_table(path, **options).select(x, y)
