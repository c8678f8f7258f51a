"""How large a table may be."""

MAX_BYTES = 200_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000
HEAD = 1_000  # a table has to start within this many lines


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file holds more than the limit of {MAX_BYTES // 10**6} MB.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"The table has more columns than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table has {rows:,} rows of {columns:,} columns, "
            f"more than the limit of {MAX_CELLS:,} cells."
        )
