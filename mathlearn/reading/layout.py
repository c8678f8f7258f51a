"""Find the table in the grid. Its columns of numbers give every line a role, and the roles give
the header, the first row and the last."""

from collections import Counter
from itertools import chain, compress, count, pairwise, takewhile

import numpy as np

from ..language import tr
from .cells import BARE, Kind, Row, filled, is_label, is_value, kind, kinds, shapes
from .grid import COMMENT, SPACES, Grid, usual_width
from .header import could_be_one_column, line_up, names_on, numbers_are_names
from .limits import HEAD
from .options import Answers, Options, Question


class Layout:
    """`header` maps lines to their names. The rows run from `start` up to `stop`, and `faults`
    says why some of them are left out, with "" for a blank one."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        self.notes: list[str] = []
        self.faults: dict[int, str] = {}
        top = options.header or 0
        if not any(filled(grid[line]) for line in range(len(grid))):
            raise ValueError(tr("The file is empty."))
        if top and not (top < len(grid) and filled(grid[top])):
            raise ValueError(tr("There are no names on line {n}, which header= gives.", n=top))
        head = grid.lines(top + 1, HEAD)
        if top:  # what follows a blank line may be another table
            head = head[:3] + [*takewhile(lambda line: filled(grid[line]), head[3:])]
        self.width, self.numeric = _find_columns([grid[k] for k in head[:50] + head[50:][-50:]])
        self.start = top + 1 if top else self._first_row()
        lines = self._find_header() if options.header is None else [top] if top else []
        self.header = {line: line_up(self, line) for line in lines}
        self.width = max([self.width, *map(len, self.header.values())])
        self.stop = self._check_rows()

    def _words(self, line: int) -> tuple[list[str], int]:
        """The words that stand where values belong, and how many values do."""
        row = self.grid[line]
        found = [(j, k) for j, k in enumerate(kinds(row)) if j in self.numeric and k != "gap"]
        words = [row[j].strip() for j, k in found if k not in (self.numeric[j], BARE)]
        return words, len(found) - len(words)

    def _role(self, line: int) -> str:
        """A line is data, flawed (a few values), names, text (such as ND,ND), or a title."""
        (words, values), enough = self._words(line), min(2, len(self.numeric))
        if values:
            whole = self.grid.widths[line] > max(self.numeric)
            return "data" if whole and values >= enough and values > len(words) else "flawed"
        cells = len(filled(names_on(self, line)))
        if cells < 2 or self.grid.separator == SPACES and cells > self.width:
            return "title"
        return "names" if len(set(words)) >= enough else "text"

    def is_comment(self, line: int) -> bool:
        return bool(COMMENT.match("".join(self.grid[line][:1]).lstrip()))

    def _first_row(self) -> int:
        """The first row of data, unless it stands alone above new names, as export details do."""
        grid = self.grid
        lines = (line for line in grid.lines(1, HEAD) if filled(grid[line]))
        for line, after in pairwise(chain(lines, [0])):
            is_data = self._role(line) == "data" and not self.is_comment(line)
            earlier = (grid[k] for k in range(line))
            if is_data and (self._role(after) != "names" or grid[after] in earlier):
                return line
        raise ValueError(tr("No table starts in the first {n:,} lines: give header=.", n=HEAD))

    def _find_header(self) -> list[int]:
        """The nearest names above the first row, with the text rows directly above them."""
        grid, above = self.grid, self.grid.lines(1, self.start - 1)[::-1]
        while above and self._is_full(above[0], "flawed", "text"):
            self.start = above.pop(0)  # a poor row just above the first good one is still a row
        names = self._nearest_names(above)
        if not names or names != above[0]:
            if self._words(self.start)[0] or numbers_are_names(self):
                self.notes.append(tr("Line {n} was read as names.", n=self.start))
                self.start += 1
                return [self.start - 1]
            if not names:
                title = [line for line in above if filled(grid[line])][:1]
                return [k for k in title if not self.is_comment(k) and could_be_one_column(self)]
        higher = above[above.index(names) + 1 :]
        return sorted([names, *takewhile(lambda k: self._is_full(k, "names", "text"), higher)])

    def _nearest_names(self, above: list[int]) -> int | None:
        """Names in a comment come last. They, and names further off, must cover every column."""
        found = [line for line in above if self._role(line) == "names"]
        if not (line := min(found, key=self.is_comment, default=None)):
            return None
        touching = line == above[0] and not self.is_comment(line)
        return line if touching or len(names_on(self, line)) >= self.width else None

    def _is_full(self, line: int, *roles: str) -> bool:
        """Has the line one of these roles, and a cell for every column?"""
        width, role = self.grid.widths[line], self._role(line)
        fits = width == self.width or width > self.width and role == "names"
        return fits and role in roles and not self.is_comment(line)

    def _unlike_data(self, needed: int) -> set[int]:
        """Nearly every row of a long file is plainly in shape. These are the others."""
        first, widths = min(self.numeric), np.array(self.grid.widths)
        leads = shapes(self.grid.column(first))
        unusual = {shape for shape in set(leads) if kind(shape) != self.numeric[first]}
        odd = compress(count(), map(unusual.__contains__, leads))
        return {*odd, *np.flatnonzero((widths < needed) | (widths > self.width)).tolist()}

    def _check_rows(self) -> int:
        """Note each row's fault, and return where the table ends."""
        grid = self.grid
        needed = self.width if grid.separator == SPACES else max(self.numeric) + 1
        hashed = {k for k, cell in enumerate(grid.column(0)) if "#" in cell and cell[0] == "#"}
        hashed = hashed if 2 * len(hashed) < len(grid) - 1 else set()  # or they are labels: #1, #2
        odd = self._unlike_data(needed) | hashed | self.options.skip
        for line in sorted(line for line in odd if self.start <= line < len(grid)):
            if not filled(row := grid[line]):
                self.faults[line] = ""
            elif line in self.options.skip:
                self.faults[line] = tr("left out by skip=")
            elif line in hashed and kinds(row)[0] != "gap":
                self.faults[line] = tr("a comment")
            elif self._starts_table(line):
                return line
            elif len(row) < needed:
                self.faults[line] = tr("too few cells for {n} columns", n=self.width)
            elif filled(row[self.width :]):
                self.faults[line] = tr("too many cells for {n} columns", n=self.width)
        return len(grid)

    def _starts_table(self, line: int) -> bool:
        """Other names than ours, with numbers under them."""
        apart = len(self.numeric) > 1 or self.grid.is_blank(line - 1)
        if not apart or line < self.start + 2 or self._role(line) != "names":
            return False
        repeated = any(names_on(self, line) == names_on(self, ours) for ours in self.header)
        if repeated or not any(self._words(k)[1] for k in self.grid.lines(line, 9)[1:3]):
            return False
        if self.options.header is None:
            answers: Answers = {
                tr("Read the first table."): {"header": min(self.header, default=False)},
                tr("Read the second table."): {"header": line},
                tr("It is all one table: leave that line out."): {"skip": [line]},
            }
            raise Question(tr("A second table seems to start on line {n}.", n=line), answers)
        self.notes.append(tr("Reading stopped at line {n}, where another table starts.", n=line))
        return True


def _find_columns(rows: list[Row]) -> tuple[int, dict[int, Kind]]:
    """The table's width, and the kind of each column that mostly holds values."""
    width, total = usual_width(rows), 0
    votes: Counter[tuple[int, Kind]] = Counter()
    for row in (row for row in rows if len(row) == width):
        values = [(j, k) for j, k in enumerate(kinds(row)) if is_value(k)]
        votes.update(dict.fromkeys(values, len(values) ** 2))  # so "Samples,6" counts little
        total += len(values) ** 2
    if not (numeric := dict(sorted(cell for cell in votes if 2 * votes[cell] > total))):
        raise ValueError(tr("The file has no rows of numbers in two or more columns."))
    return width, {j: k for j, k in numeric.items() if not is_label(k)} or numeric
