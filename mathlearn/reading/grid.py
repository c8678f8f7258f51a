"""From a path or an upload to rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat, zip_longest
from operator import contains
from pathlib import Path

from ..language import tr
from .cells import Row, count_values, filled, plain
from .limits import HEAD, check_bytes, check_shape
from .options import Options, Question
from .workbook import NOT_A_TABLE, WORKBOOK_STARTS, read_sheet

BLOCK = 100
SPACES = " "  # stands for any run of spaces and tabs
COMMENT = re.compile(r"#[#\s]|#$|//|% ")
ENCODINGS = ["utf-8", "cp1252", "cp1250", "cp1251", "gbk", "big5", "cp932", "cp949", "utf-16"]
_QUOTED = re.compile(r'"(?<![^,;|\s]")[^"]*+(?:""[^"]*+)*+"')
_IN_A_WORD = re.compile(r'[^"]*(;|,\s|[^\d\s],|,[^\d\s]|\.\d+,\d+\.|,\d+,\d{1,2}\b)')


class Grid:
    """Rows by line number. Line 0 has no cells, and nor has a line that only continues a cell."""

    separator = sheet = ""
    sheets: Sequence[str] = ()
    typed: Sequence[str] = ()  # the first lines of a text file

    def __init__(self, rows: Iterable[Row]) -> None:
        self.widths: list[int] = []
        self._blocks: list[list[str]] = []  # to save memory, a column of a block is one string
        self._unpack = lru_cache(4)(lambda k: [text.split("\n") for text in self._blocks[k]])
        self.column = lru_cache(2)(self._column)
        remaining = chain([()], rows)
        while block := list(islice(remaining, BLOCK)):
            self.widths += map(len, block)
            self._blocks.append(list(map("\n".join, zip_longest(*block, fillvalue=""))))
            check_shape(len(self) - 1, len(self._blocks[-1]))

    def __len__(self) -> int:
        return len(self.widths)

    def __getitem__(self, line: int) -> Row:
        return [column[line % BLOCK] for column in self._unpack(line // BLOCK)][: self.widths[line]]

    def _column(self, j: int) -> list[str]:
        texts = (block[j] if j < len(block) else "\n" * (BLOCK - 1) for block in self._blocks)
        return plain("\n".join(texts))[: len(self)]

    def is_blank(self, line: int) -> bool:
        return bool(self[line]) and not filled(self[line])

    def lines(self, start: int, count: int) -> list[int]:
        """Those of `count` lines from `start` on which a row starts."""
        return [line for line in range(len(self))[start : start + count] if self.widths[line]]


def open_grid(source: str | Path | bytes, options: Options) -> Grid:
    raw = load(source)
    if raw.startswith(WORKBOOK_STARTS):
        rows, sheet, sheets = read_sheet(raw, options.sheet)
        grid = Grid(rows)
        grid.sheet, grid.sheets = sheet, sheets
        return grid
    if options.sheet is not None:
        raise ValueError(tr("sheet= is for workbooks, and this file is not one."))
    lines, top = _decode(raw, options.encoding).split("\n"), (options.header or 1) - 1
    separator = options.separator or _find_separator("\n".join(lines[top : top + HEAD]))
    check_shape(len(lines), len(_cells(lines[len(lines) // 2], separator)))
    grid = Grid(_split(lines, separator))
    grid.separator, grid.typed = separator, lines[: top + HEAD]
    return grid


def load(source: str | Path | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | Path):
        raise ValueError(tr("Give the path of a file, not a {kind}.", kind=type(source).__name__))
    if "://" in str(source):
        raise ValueError(tr("Web addresses are not read: download the file and give its path."))
    try:
        path = Path(source).expanduser()
        if path.exists() and not path.is_file():
            raise ValueError(tr("{path} is a folder or a device, not a file.", path=path))
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise FileNotFoundError(tr("There is no file {path}.", path=path.absolute())) from None
    except (OSError, RuntimeError) as error:
        raise ValueError(tr("{path} cannot be opened: {why}.", path=source, why=error)) from None


def _decode(raw: bytes, encoding: str | None) -> str:
    """The text, with a single line feed between lines."""
    # Rows of digits would drown the lines that say something about the encoding.
    lines = [] if raw.isascii() else [line for line in raw.splitlines() if not line.isascii()]
    if not encoding and (clues := raw if b"\0" in raw else b"\n".join(lines)):
        import chardet

        if not (encoding := chardet.detect(clues)["encoding"]):
            raise ValueError(tr(NOT_A_TABLE))
    try:
        text = raw.decode(encoding or "ascii")
    except (LookupError, UnicodeError):
        doubt = tr("The file is not saved in the encoding {name}.", name=encoding)
        answers = {tr("Try {name}.", name=name): {"encoding": name} for name in ENCODINGS}
        raise Question(doubt, answers) from None
    if "\0" in text or text.startswith("%PDF"):
        raise ValueError(tr(NOT_A_TABLE))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\n\x1a")


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    """One row for each line. A quoted cell may run over several, but not over rows of numbers."""
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip(" ") for line in lines]
    elif not any(map(contains, lines, repeat('"'))):  # the same cells as csv gives, twice as fast
        yield from map(str.split, lines, repeat(separator))
        return
    reader, done = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for row in reader:
            start, done = done + 1, reader.line_num
            if start == done:
                yield row or [""]
                continue
            yield _cells(" ".join(lines[start - 1 : done]), separator)
            for line in lines[start:done]:
                inner = _cells(line.split('"')[0], separator)
                if len(inner) >= len(row) and count_values(inner) > 1:
                    raise ValueError(tr('Line {n} opens a quote (") and never closes it.', n=start))
                yield []
    except csv.Error:
        cause = tr('Line {n} has a quote (") that never closes, or a huge cell.', n=done + 1)
        raise ValueError(cause) from None


def _cells(line: str, separator: str) -> Row:
    return next(_split([line], separator))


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
            rows = [() if _IN_A_WORD.match(lines[i]) else row for i, row in enumerate(rows)]
        width = usual_width(rows)
        data = [i for i, row in enumerate(rows) if len(row) == width and count_values(row)]
        return len(data) + bool(data and data[0] and len(rows[data[0] - 1]) == width)

    scores = {mark: score(mark) if mark in head + " " else 0 for mark in "\t;| ,"}
    # Commas and spaces also occur inside numbers, so the other separators go first.
    rare = max("\t;|", key=scores.__getitem__)
    if scores[rare] and 2 * scores[rare] >= max(scores.values()):
        return SPACES if rare == "\t" and scores[SPACES] > scores[rare] else rare
    return SPACES if scores[SPACES] >= scores[","] else ","
