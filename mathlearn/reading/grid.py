"""From a path or an upload to rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path

from .cells import count_values
from .limits import HEAD, check_bytes, check_shape
from .options import Options, Question
from .rows import BLOCK, Row, Rows
from .workbook import NOT_A_TABLE, is_workbook, read_sheet

SPACES = " "  # stands for any run of spaces and tabs
COMMENT = re.compile(r"#[#\s]|#$|//|% ")
ENCODINGS = ["utf-8", "cp1252", "cp1250", "cp1251", "gbk", "big5", "cp932", "cp949", "utf-16"]
_QUOTED = re.compile(r'"(?<![^,;|\s]")[^"]*+(?:""[^"]*+)*+"')


@dataclass
class Grid:
    rows: Rows
    lines: Sequence[int]  # the line on which each row starts
    separator: str = ""
    head: list[str] = field(default_factory=list)  # the first lines of text, as typed
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)


def open_grid(source: str | Path | bytes, options: Options) -> Grid:
    raw = load(source)
    if is_workbook(raw):
        cells, sheet, sheets = read_sheet(raw, options.sheet)
        blocks = (cells[i : i + BLOCK] for i in range(0, len(cells), BLOCK))
        return Grid(Rows(blocks), range(1, len(cells) + 1), sheet=sheet, sheets=sheets)
    if options.sheet is not None:
        raise ValueError("sheet= is for workbooks, and this file is not one.")
    lines, starts = _decode(raw, options.encoding).split("\n"), [1]
    top = (options.header or 1) - 1
    declared = re.match(r'"?sep=(.)"?\W*$', lines[0])
    separator = options.separator or declared and declared[1]
    separator = separator or _find_separator("\n".join(lines[top : top + HEAD]))
    check_shape(len(lines), len(_cells(lines[len(lines) // 2], separator)))
    rows = Rows(_split(lines, separator, starts))
    grid = Grid(rows, starts[:-1], separator, lines[: top + HEAD])
    if len(rows) < len(lines):
        _check_quotes(grid, lines)
    return grid


def load(source: str | Path | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | Path):
        raise ValueError(f"Give the path of a file, not a value of type {type(source).__name__}.")
    if "://" in str(source):
        raise ValueError("Web addresses are not read: download the file and give its path.")
    try:
        path = Path(source).expanduser()
        if path.exists() and not path.is_file():
            raise ValueError(f"{path} is a folder or a device, not a file.")
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise FileNotFoundError(f"There is no file {path.absolute()}.") from None
    except (OSError, RuntimeError) as error:
        raise ValueError(f"{source} cannot be opened: {error}.") from None


def _decode(raw: bytes, encoding: str | None) -> str:
    """The text, with a single line feed between lines."""
    # Rows of digits would drown the lines that say something about the encoding.
    lines = [] if raw.isascii() else [line for line in raw.splitlines() if not line.isascii()]
    if not encoding and (clues := raw if b"\0" in raw else b"\n".join(lines)):
        import chardet

        if not (encoding := chardet.detect(clues)["encoding"]):
            raise ValueError(NOT_A_TABLE)
    try:
        text = raw.decode(encoding or "ascii")
    except (LookupError, UnicodeError):
        doubt = f"The file is not saved in the encoding {encoding}."
        raise Question(doubt, {f"Try {name}.": {"encoding": name} for name in ENCODINGS}) from None
    if "\0" in text or text.startswith("%PDF"):
        raise ValueError(NOT_A_TABLE)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\n\x1a")


def _split(lines: list[str], separator: str, starts: list[int]) -> Iterator[list[list[str]]]:
    """Blocks of rows, with each cell on one line. Adds to `starts` the line after each row."""
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip(" ") for line in lines]
    reader = csv.reader([line + "\n" for line in lines], delimiter=separator, skipinitialspace=True)
    try:
        while block := list(islice(reader, BLOCK)):
            if starts[-1] + len(block) == reader.line_num + 1 and "\n" not in "".join(block[-1]):
                starts += range(starts[-1] + 1, reader.line_num + 2)
            else:  # a quoted cell runs over several lines
                for row in block:
                    starts.append(starts[-1] + 1 + "".join(row).count("\n"))
                    row[:] = [cell.replace("\n", " ") for cell in row]
            yield block
    except csv.Error:
        raise ValueError('The file has a quote (") that never closes, or a huge cell.') from None


def _cells(line: str, separator: str) -> Row:
    return tuple(next(_split([line], separator, [1]))[0])


def _check_quotes(grid: Grid, lines: list[str]) -> None:
    """A quoted cell may run over several lines, but not over rows of numbers."""
    for i, (start, stop) in enumerate(pairwise([*grid.lines, len(lines) + 1])):
        for line in lines[start : stop - 1]:
            inner = _cells(line.split('"')[0], grid.separator)
            if len(inner) == grid.rows.widths[i - 1] and count_values(inner) > 1:
                raise ValueError(f'Line {start} opens a quote (") and does not close it.')


def usual_width(rows: list[Row]) -> int:
    """The length of the rows that hold most of the values."""
    votes = Counter(len(row) for row in rows if len(row) > 1 for _ in range(count_values(row)))
    return votes.most_common(1)[0][0] if votes else 0


def _find_separator(head: str) -> str:
    lines = _QUOTED.sub(lambda cell: cell[0].replace("\n", " "), head).split("\n")
    lines = [line[:100_000] for line in lines if line.strip(",;\t ") and not COMMENT.match(line)]
    lines = lines[:30] + lines[30:][-30:]

    def score(separator: str) -> float:
        """How many lines split into equal rows of data, or into the names just above them."""
        rows = [_cells(line, separator)[: HEAD + 1] for line in lines]
        if separator == SPACES:  # a comma left in a word, but not as in 52,5, is the separator
            hidden = re.compile(r'^[^"]*(;|,\s|[^\d\s],|,[^\d\s]|\.\d+,\d+\.|,\d+,\d{1,2}\b)')
            rows = [() if hidden.match(lines[i]) else row for i, row in enumerate(rows)]
        width = usual_width(rows)
        data = [i for i, row in enumerate(rows) if len(row) == width and count_values(row)]
        return len(data) + bool(data and data[0] and len(rows[data[0] - 1]) == width)

    scores = {mark: score(mark) if mark in head + " " else 0 for mark in "\t;| ,"}
    # Commas and spaces also occur inside numbers, so the other separators go first.
    rare = max("\t;|", key=scores.__getitem__)
    if scores[rare] and 2 * scores[rare] >= max(scores.values()):
        return SPACES if rare == "\t" and scores[SPACES] > scores[rare] else rare
    return SPACES if scores[SPACES] >= scores[","] else ","
