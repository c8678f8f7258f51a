"""The rows under the header: where each is in the file, and which are out of shape."""

import io
import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .layout import Layout
from .limits import check_shape
from .notation import MISSING, is_value
from .separator import SPACES, count_values, split

if TYPE_CHECKING:
    from pandas import DataFrame

_TOTAL = re.compile(
    r"(grand |sub)?totals?|sum|mean|average|avg|median|summe|gesamt|insgesamt|mittelwert|moyenne"
    r"|[合总總小][计計]|平均[值値]?",
    re.IGNORECASE,
)


class Rows:
    """`lines[i]` is the line number of row i. `faults` maps a row to why it cannot be used."""

    def __init__(self, text: str, layout: Layout) -> None:
        self.layout, self.width = layout, len(layout.names)
        self._body = text.split("\n", layout.start)[-1].encode()
        check_shape(count := self._body.count(b"\n"), self.width)
        self.lines = np.arange(count) + layout.start + 1
        # pandas pads short rows and drops extra cells without a word, so we count the cells.
        masked = self._mask_quotes() if b'"' in self._body else self._body
        self._ends = np.flatnonzero(np.frombuffer(self._body, np.uint8) == ord("\n"))
        self.faults = self._misshapen(masked) | self._comments() | self._totals()

    def cells(self, row: int) -> list[str]:
        return split(self._line(row), self.layout.separator)

    def is_blank(self, row: int) -> bool:
        return not self._line(row).replace(self.layout.separator, "").replace('""', "").strip()

    def frame(self, decimal: str | None) -> "DataFrame":
        """Plain columns as numbers, and the others as text. With no `decimal`, all as text."""
        import pandas as pd

        separator, columns = self.layout.separator, range(self.width)
        marks = list(MISSING | self._stray_words())
        options: dict[str, Any] = {}
        if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
            options["float_precision"] = "round_trip"  # later versions are exact by default
        try:
            frame = pd.read_csv(
                io.BytesIO(separator.join(map(str, columns)).encode() + b"\n" + self._body),
                sep=r"\s+" if separator == SPACES else separator,
                usecols=columns,
                index_col=False,
                decimal=decimal or ".",
                dtype=None if decimal else object,
                na_values={str(j): marks if j in self.layout.numeric else [""] for j in columns},
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                low_memory=False,
                **options,
            )
        except pd.errors.ParserError:
            frame = None
        if frame is None or len(frame) != len(self.lines):
            raise ValueError('The rows cannot be told apart: look for a quote (") left open.')
        return frame

    def _line(self, row: int) -> str:
        return self._body[self._ends[row - 1] + 1 if row else 0 : self._ends[row]].decode()

    def _stray_words(self) -> set[str]:
        """Told these, pandas reads a column with a footer or an odd mark as numbers: far faster."""
        codes = np.frombuffer(self._body, np.uint8)
        letters = (codes > ord(";")) & (codes | 32 != ord("e")) & (codes != ord("|"))
        sample = list(self.layout.sample)
        if np.count_nonzero(letters) < len(self.lines) / 10:
            rows = np.unique(np.searchsorted(self._ends, np.flatnonzero(letters)))
            sample += map(self.cells, rows)
        cells = {row[j] for row in sample for j in self.layout.numeric if j < len(row)}
        return {cell for cell in cells if re.search(r"^\D*$|[^\W\d_]", cell) and not is_value(cell)}

    def _mask_quotes(self) -> bytes:
        """Put each row on one line, and return the rows with a q for each quoted cell."""
        separator = self.layout.separator
        before = rb" \t" if separator == SPACES else re.escape(separator.encode())
        if separator != SPACES and b' "' in self._body:
            self._body = re.sub(rb'(?<![^%s\n]) +"' % before, b'"', self._body)
        quoted = re.compile(rb'"(?<![^%s\n]")[^"]*+(?:""[^"]*+)*+("|\Z)' % before)
        masked = quoted.sub(b"q", self._body)
        if masked.count(b"\n") == len(self.lines):
            return masked
        body, row, seen = bytearray(self._body), 0, 0
        joined: list[int] = []
        for cell in (cell for cell in quoted.finditer(self._body) if b"\n" in cell[0]):
            row += self._body.count(b"\n", seen, cell.start())
            seen = cell.start()
            inner = [split(line, separator) for line in cell[0].decode().split("\n")[1:]]
            if not cell[1] or any(len(c) == self.width and count_values(c) > 1 for c in inner):
                raise ValueError(f'Line {self.lines[row]} opens a quote (") and does not close it.')
            joined += range(row + 1, row + 1 + len(inner))
            body[cell.start() : cell.end()] = cell[0].replace(b"\n", b" ")
        self._body, self.lines = bytes(body), np.delete(self.lines, joined)
        return masked

    def _misshapen(self, masked: bytes) -> dict[int, str]:
        """A row with a cell too many or too few may have its numbers in the wrong columns."""
        separator = self.layout.separator
        counts = filled = _count_cells(masked, separator)
        # Empty cells at the end of a row are harmless, and so is leaving off a last remark.
        needed = self.width if separator == SPACES else max(self.layout.numeric, default=0) + 1
        if separator != SPACES and (counts > self.width).any():
            spare = separator.encode() + b" "
            trimmed = b"\n".join(line.rstrip(spare) for line in masked.split(b"\n"))
            filled = _count_cells(trimmed, separator)
        suspects = np.flatnonzero((filled > self.width) | (counts < needed)).tolist()
        return {
            row: f"too {'few' if counts[row] < needed else 'many'} cells for {self.width} columns"
            for row in suspects
            if counts[row] < needed or separator == SPACES or any(self.cells(row)[self.width :])
        }

    def _comments(self) -> dict[int, str]:
        starts = np.append(0, self._ends + 1)[:-1]
        rows = np.flatnonzero(np.frombuffer(self._body, np.uint8)[starts] == ord("#")).tolist()
        if 2 * len(rows) > len(starts):  # labels such as #1, #2
            return {}
        return {row: "a comment" for row in rows if self.cells(row)[0] not in MISSING}

    def _totals(self) -> dict[int, str]:
        """A first or last row labelled Total or Mean has numbers, but it is not a sample."""
        count = len(self.lines)
        ends = [row for row in {0, *range(count - 10, count)} if 0 <= row < count]
        labels = {row: next(filter(None, self.cells(row)), "").rstrip(":： ") for row in ends}
        return {
            row: f"a summary ({label})"
            for row, label in labels.items()
            if _TOTAL.fullmatch(label) and list(labels.values()).count(label) == 1
        }


def _count_cells(text: bytes, separator: str) -> NDArray[np.intp]:
    """The number of cells on each line."""
    codes = np.frombuffer(text, np.uint8)
    line_end = codes == ord("\n")
    if separator == SPACES:
        gap = line_end | (codes == ord(" ")) | (codes == ord("\t"))
        marks = ~gap & np.append(True, gap[:-1])  # where a cell starts
    else:
        marks = codes == ord(separator)
    between = np.diff(np.flatnonzero(line_end[np.flatnonzero(marks | line_end)]), prepend=-1)
    return between - (separator == SPACES)
