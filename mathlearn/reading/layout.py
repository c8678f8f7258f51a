"""Find the table in the grid: its header, its rows, and the rows that are out of shape."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import compress, count, takewhile

import numpy as np

from .cells import BARE, EXACT_POINT, Kind, is_label, is_value, kinds, shapes
from .grid import COMMENT, SPACES, Grid, usual_width
from .headings import numbers_are_names
from .limits import HEAD
from .options import Answers, Options, Question
from .rows import Row


class Layout:
    """Rows are counted from 0 in the grid. `header` maps each of its rows to the names in it."""

    width: int

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options, self.rows = grid, options, grid.rows
        self.notes: list[str] = []
        if len(grid.sheets) > 1 and options.sheet is None:
            self.notes.append(f"Read the sheet {grid.sheet!r}; sheet= picks another.")
        top = bisect_left(grid.lines, options.header or 0)
        if not any(_filled(self.rows[i]) for i in range(top, len(self.rows))):
            raise ValueError("header= is past the last line." if top else "The file is empty.")
        self._find_columns(top + bool(options.header))
        self.start = top + 1 if options.header else self._first_row()
        header = [top] if options.header else [] if options.header is False else self._find_header()
        self.header = {i: self._line_up(i) for i in header}
        self.width = max([self.width, *map(len, self.header.values())])
        self.faults: dict[int, str] = {}  # why a row is left out; "" if it is blank
        self.stop = self._check_rows()

    def _find_columns(self, top: int) -> None:
        """`numeric` maps each column that mostly holds values to their kind."""
        rows = self.rows.between(top, top + HEAD)
        if self.options.header:  # what follows a blank line may be another table
            rows = rows[:3] + [*takewhile(_filled, rows[3:])]
        rows = rows[:50] + rows[50:][-50:]
        self.width = usual_width(rows)
        found = [kinds(row) for row in rows if len(row) == self.width]
        votes: Counter[tuple[int, Kind]] = Counter()
        weights = [sum(map(is_value, row)) ** 2 for row in found]  # "Samples,6" counts little
        for row, weight in zip(found, weights, strict=True):
            votes.update({cell: weight for cell in enumerate(row) if is_value(cell[1])})
        numeric = dict(sorted(cell for cell in votes if 2 * votes[cell] > sum(weights)))
        self.numeric = {j: k for j, k in numeric.items() if not is_label(k)} or numeric
        if not self.numeric:
            raise ValueError("The file has no rows of numbers in two or more columns.")

    def _count(self, i: int) -> tuple[int, list[str]]:
        """How many values row i has where they belong, and the words that stand there instead."""
        row = self.rows[i]
        found = [(j, k) for j, k in enumerate(kinds(row)) if j in self.numeric and k != "gap"]
        words = [row[j].strip() for j, k in found if k not in (self.numeric[j], BARE)]
        return len(found) - len(words), words

    def _is_names(self, i: int) -> bool:
        """Not the same word twice, as in ND,ND."""
        values, words = self._count(i)
        return not values and len(set(words)) >= min(2, len(self.numeric)) and self._wide(i)

    def _wide(self, i: int) -> bool:
        """Not a title, which has one cell, or in a file of spaces more words than columns."""
        cells = len(_filled(self._names(i)))
        return cells > 1 and (self.grid.separator != SPACES or cells <= self.width)

    def _first_row(self) -> int:
        """The first row of values, unless it stands alone above other names."""
        head = self.rows.between(0, HEAD)
        filled = [i for i, row in enumerate(head) if _filled(row)]
        for least in (min(2, len(self.numeric)), 1):
            for i, after in zip(filled, filled[1:] + filled[-1:], strict=True):
                values, words = self._count(i)
                alone = self._is_names(after) and head[after] not in head[:i]
                whole = len(head[i]) > max(self.numeric) and values >= max(least, len(words) + 1)
                if whole and not alone and not self._remark(i):
                    return i
        raise ValueError(f"No table starts in the first {HEAD:,} lines: give its line as header=.")

    def _remark(self, i: int) -> bool:
        return bool(COMMENT.match("".join(self.rows[i][:1])))

    def _find_header(self) -> list[int]:
        """The text rows directly above the first row."""
        above = [i for i in range(self.start - 1, -1, -1) if _filled(self.rows[i])]
        text = [i for i in above if self._wide(i) and not self._count(i)[0]]
        worded = [i for i in text if self._count(i)[1] and not self._remark(i)]
        names = [i for i in text if self._is_names(i)] or worded
        names = [i for i in names if not self._remark(i)] or names[:1]
        while (i := self.start - 1) in above and i not in names and not self._remark(i):
            if len(self.rows[i]) != self.width or not (self._wide(i) or self._count(i)[0]):
                break
            self.start = i  # a flawed row just above the first good one is still a row
        lined_up = self.start - 1 in names and not self._remark(self.start - 1)
        header = [i for i in names[:1] if lined_up or len(self._names(i)) >= self.width]
        if self.start - 1 not in header:
            first, words = self.start, self._count(self.start)[1]
            amounts = [j for j, kind in self.numeric.items() if kind != "date"]
            below = self.rows.between(first, first + 200)
            if words or numbers_are_names(below, amounts, self.grid.lines[first]):
                self.notes.append(f"Line {self.grid.lines[first]} was read as names.")
                self.start += 1
                return [first]
            halves = all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in below)
            if halves and above and not header and self.grid.separator == ",":
                return [i for i in above[:1] if not self._remark(i)]  # of one column, as in 52,5?
        while header and (i := header[0] - 1) in text and len(self.rows[i]) >= self.width:
            if self._remark(i):
                break
            header.insert(0, i)
        return header

    def _names(self, i: int) -> Row:
        names = [" ".join(cell.replace(EXACT_POINT, ".").split()) for cell in self.rows[i]]
        if self.grid.separator == SPACES and i < len(self.grid.head):
            line = self.grid.head[self.grid.lines[i] - 1].strip().lstrip("#%/ \t")
            apart = re.split(r"\s{2,}|\t", line)  # names of several words, set further apart
            names = names[names[:1] in (["#"], ["%"], ["//"]) :]
            names = apart if len(apart) == self.width != len(names) else names
        return tuple(re.sub(r"^(#+|//|% )\s*(?=.)", "", name) for name in names)

    def _line_up(self, i: int) -> Row:
        """The names in row i, each over its column. If one name is lacking, rows may have names."""
        names, answer = self._names(i), self.options.row_names
        rows = [r for r in self.rows.between(self.start, self.start + 50) if len(r) == self.width]
        used = max((j + 1 for row in rows for j, cell in enumerate(row) if cell.strip()), default=0)
        labels = [row[0] for row in rows]
        counted = all(map(str.isdigit, labels)) or 0 not in self.numeric
        labelled = counted and len(set(labels)) == len(labels) and not self._remark(i)
        padded = labelled and names[0] and _filled(names) == list(names[: used - 1])
        if answer is None and (len(names) < used or padded and used - 1 in self.numeric):
            split_number = self.grid.separator == "," and 0 in self.numeric  # as 1,180.25 would be
            if not labelled or split_number or len(names) != used - 1:
                answers = {
                    "The names start at the second column.": {"row_names": True},
                    "The names start at the first column.": {"row_names": False},
                    "That line holds no names.": {"header": False},
                }
                line, named = self.grid.lines[i], len(_filled(names))
                raise Question(f"Line {line} names only {named} of the {used} cells.", answers)
            self.notes.append("The first column has no name, and was read as the rows' names.")
            answer = True
        return ("", *names) if answer else names

    def _check_rows(self) -> int:
        """Note each row's fault, and return where the table ends."""
        first, last, rows = min(self.numeric), max(self.numeric), self.rows
        needed = self.width if self.grid.separator == SPACES else last + 1
        lines = self.grid.lines
        skipped = {bisect_left(lines, line) for line in self.options.skip if line in lines}
        hashed = {i for i, cell in enumerate(rows.column(0)) if "#" in cell and cell[0] == "#"}
        hashed = hashed if 2 * len(hashed) < len(rows) else set()  # or they are labels: #1, #2
        usual, widths = self.numeric[first], np.array(rows.widths)
        leads = shapes(rows.column(first))
        distinct = list(set(leads))
        unusual = {
            shape for shape, kind in zip(distinct, kinds(distinct), strict=True) if kind != usual
        }
        odd = set(compress(count(), map(unusual.__contains__, leads)))
        odd.update(np.flatnonzero((widths < needed) | (widths > self.width)).tolist())
        for i in sorted(i for i in odd | skipped | hashed if i >= self.start):
            if not _filled(rows[i]):
                self.faults[i] = ""
            elif i in skipped:
                self.faults[i] = "left out by skip="
            elif i in hashed and kinds(rows[i])[0] != "gap":
                self.faults[i] = "a comment"
            elif self._starts_table(i):
                return i
            elif len(rows[i]) < needed:
                self.faults[i] = f"too few cells for {self.width} columns"
            elif _filled(rows[i][self.width :]):
                self.faults[i] = f"too many cells for {self.width} columns"
        return len(rows)

    def _starts_table(self, i: int) -> bool:
        """Other names than ours, with numbers under them."""
        apart = len(self.numeric) > 1 or self.faults.get(i - 1) == ""
        below = range(i + 1, min(i + 3, len(self.rows)))
        if not (apart and self._is_names(i) and any(self._count(k)[0] for k in below)):
            return False
        if i - self.start < 2 or any(self._names(i) == self._names(k) for k in self.header):
            return False
        line = self.grid.lines[i]
        if self.options.header is not None:
            self.notes.append(f"Reading stopped at line {line}, where another table starts.")
            return True
        ours = self.grid.lines[min(self.header)] if self.header else False
        answers: Answers = {
            "Read the first table.": {"header": ours},
            "Read the second table.": {"header": line},
            "It is all one table: leave that line out.": {"skip": [line]},
        }
        raise Question(f"A second table seems to start on line {line}.", answers)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]
