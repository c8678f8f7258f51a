"""How large a table may be."""

from ..language import tr

MAX_BYTES = 200_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000
HEAD = 1_000  # a table has to start within this many lines


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(tr("The file holds more than the limit of {n} MB.", n=MAX_BYTES // 10**6))


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(tr("The table has more columns than the limit of {n:,}.", n=MAX_COLUMNS))
    if rows * columns > MAX_CELLS:
        cause = tr("The table has {m:,} rows of {n:,} columns, over the limit of {most:,} cells.")
        raise ValueError(cause.format(m=rows, n=columns, most=MAX_CELLS))
