"""Find the table in the text: its separator, its names and the line where its rows start."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from .limits import check_shape
from .notation import MISSING, is_value
from .separator import SPACES, count_values, find_separator, records, split, usual_width

HEAD, TAIL = 1_000, 30  # the lines that are examined at each end of the file
_COMMENT = re.compile(r'[\s"]*(#[#\s]|#$|//|% )')
_QUOTED = re.compile(r'"(?<![^,;|\s]")[^"]*+(?:""[^"]*+)*+"')
_YEAR = re.compile(r"(1[89]|20)\d\d|2100")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[°%$€£].?|units?|[kcmµμn]?(m[23²³]?|[gsl]|mol|V|A|N|J|Wh?|Pa|Hz)(/\w+)?"
    r"|K|h|min|sec|days?|years?|EUR|USD|GBP|-?"
)
Row = tuple[int, list[str]]  # the index of a line, and its cells


@dataclass
class Layout:
    separator: str
    names: list[str]  # one for each column, "" where the file gives none
    start: int  # how many lines come before the rows
    numeric: list[int]  # the columns that hold numbers or dates in the sample
    sample: list[list[str]]  # rows from both ends of the table
    notes: list[str] = field(default_factory=list)


def find_layout(text: str, separator: str | None, header: int | bool | None) -> Layout:
    top = header - 1 if header else 0
    head = _first_lines(text, top + HEAD)[top:]
    if header and not head:
        raise ValueError(f"header={header} is past the end of the file.")
    tail = text[-200_000:].split("\n")[1:-1][-TAIL:] if len(head) == HEAD else []
    if separator is None and head and (declared := re.match(r'"?sep=(.)"?\W*$', head[0])):
        separator = declared[1]
    lines = _sample_lines(head + tail)
    separator = separator or find_separator(lines)
    sample = [split(line, separator) for line in lines]
    check_shape(1, max(map(len, sample), default=0))
    width = usual_width(sample)
    numeric = _numeric_columns([cells for cells in sample if len(cells) == width])
    if not numeric:
        raise ValueError("The file has no rows of numbers in two or more columns.")

    layout = Layout(separator, [""] * width, top, numeric, sample)
    rows = [(i, cells) for i, cells in records(head, separator) if any(cells)]
    found = (0, rows[0][1]) if header and rows else None
    if not header:
        first = _first_data(rows, numeric)
        found = _find_header(rows, first, head, layout) if header is None else None
        # Without a header, flawed rows just above the first good one are still rows.
        while first and _is_flawed_data(rows[first - 1][1], width):
            first -= 1
        layout.start = rows[first][0]
    if found:
        line, cells = found
        names = _as_names(cells, head[line], layout)
        _check_names(names, top + line + 1, layout)
        layout.names, layout.numeric = names, [j for j in numeric if j < len(names)]
        below = (i for i, _ in rows if i > line and not _COMMENT.match(head[i]))
        layout.start = top + next(below, len(head))
    return layout


def _first_lines(text: str, count: int) -> list[str]:
    lines: list[str] = []
    start = 0  # not text.split, which would copy all the rest
    while len(lines) < count and (end := text.find("\n", start)) >= 0:
        if end - start > 100_000:
            raise ValueError("The file has a line longer than the limit of 100,000 characters.")
        lines.append(text[start:end])
        start = end + 1
    return lines


def _sample_lines(lines: list[str]) -> list[str]:
    """The first and last lines that hold something, with each quoted cell on one line."""
    text = _QUOTED.sub(lambda cell: cell[0].replace("\n", " "), "\n".join(lines))
    lines = [line for line in text.split("\n") if line.strip(",;\t ") and not _COMMENT.match(line)]
    return lines if len(lines) <= 2 * TAIL else lines[:TAIL] + lines[-TAIL:]


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    """Rows vote by how many values they hold, so that "Samples,6" above the table counts little."""
    votes: Counter[int] = Counter()
    for cells in rows:
        values = list(map(is_value, cells))
        weight = sum(values) ** 2
        for j, cell in enumerate(cells):
            votes[j] += 2 * weight if values[j] else 0 if cell in MISSING else -weight
    return sorted(+votes)


def _pick(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[j] if j < len(cells) else "" for j in columns]


def _first_data(rows: list[Row], numeric: list[int]) -> int:
    """The first row that is all there, or failing that the first with any value."""
    whole = (k for k, (_, cells) in enumerate(rows) if _is_data(cells, numeric))
    partial = (k for k, (_, cells) in enumerate(rows) if any(map(is_value, _pick(cells, numeric))))
    first = next(chain(whole, partial), None)
    if first is None:
        raise ValueError(f"No table starts in the first {HEAD:,} lines: give its line as header=.")
    return first


def _is_data(cells: list[str], numeric: list[int]) -> bool:
    if len(cells) <= numeric[-1] or _COMMENT.match(cells[0]):
        return False
    present = [cell for cell in _pick(cells, numeric) if cell not in MISSING]
    return len(present) >= min(2, len(numeric)) and all(map(is_value, present))


def _is_flawed_data(cells: list[str], width: int) -> bool:
    values = count_values(cells)
    like_data = values == len(cells) or len(cells) == width and (values or set(cells) <= MISSING)
    return bool(like_data) and not _COMMENT.match(cells[0])


def _find_header(rows: list[Row], first: int, head: list[str], layout: Layout) -> Row | None:
    """The row of names above rows[first], which is the first good row of data."""
    numeric, width = layout.numeric, len(layout.names)

    def is_comment(k: int) -> bool:
        return bool(_COMMENT.match(head[rows[k][0]]))

    def touches_next(k: int) -> bool:
        return k + 1 < len(rows) and rows[k][0] + 1 == rows[k + 1][0]

    def has_names(k: int) -> bool:
        names = _as_names(rows[k][1], head[rows[k][0]], layout)
        words = [name for name in _pick(names, numeric) if name not in MISSING]
        if layout.separator == SPACES and len(names) > width or any(map(is_value, words)):
            return False
        if len(names) < width and (is_comment(k) or not touches_next(k)):
            return False  # a title or a remark that happens to hold a separator
        if is_comment(k) and is_comment(k + 1) and len(rows[k + 1][1]) != len(rows[k][1]):
            return not any(map(str.isalnum, head[rows[k + 1][0]]))  # names may be underlined
        if len(names) == 1 and layout.separator == ",":  # one column of numbers such as 52,5?
            return all(is_value(",".join(cells)) for _, cells in rows[first : first + TAIL])
        return bool(words) and sum(map(bool, names)) >= 2

    above = [k for k in range(first) if has_names(k)]
    best = max(above, key=lambda k: (len(rows[k][1]) >= width, not is_comment(k), k), default=-1)
    names = _pick(rows[best][1], numeric)
    certain = above and touches_next(best) and not is_comment(best) and all(names)
    if not (certain and len(set(names)) == len(names)):
        for k in range(first, best, -1):
            below = [cells for _, cells in rows[k + 1 : k + TAIL]]
            if not is_comment(k) and _has_years(rows[k][1], below, numeric):
                line = rows[k][0] + 1
                layout.notes.append(f"Line {line} was read as names; header=False makes it data.")
                return rows[k]
    if best - 1 in above and touches_next(best - 1) and all(map(_UNIT.fullmatch, names)):
        best -= 1  # that was a row of units under the names
    return rows[best] if above else None


def _has_years(cells: list[str], below: list[list[str]], numeric: list[int]) -> bool:
    """Are these names like 2019, 2020, over columns that do not hold years themselves?"""
    columns = [j for j in numeric if j < len(cells) and is_value(cells[j])]
    years = _pick(cells, columns)
    if len(cells) <= numeric[-1] or not years or not all(map(_YEAR.fullmatch, years)):
        return False
    steps = [abs(int(a) - int(b)) for a, b in zip(years, years[1:], strict=False)]
    holds_years = (
        all(_YEAR.fullmatch(row[j]) for row in below if j < len(row) and is_value(row[j]))
        for j in columns
    )
    return all(step <= 50 for step in steps) and not all(holds_years)


def _as_names(cells: list[str], line: str, layout: Layout) -> list[str]:
    names = [" ".join(cell.split()) for cell in cells]
    if layout.separator == SPACES and len(names) != len(layout.names):
        line = line.strip().lstrip("#%/ \t")
        spaced = re.split(r"\s{2,}|\t", line)  # names of several words, set further apart
        return spaced if len(spaced) == len(layout.names) else split(line, SPACES)
    if names and (bare := re.sub(r"^(#+|//|% )\s*", "", names[0])) and names[0] not in MISSING:
        names[0] = bare
    return names


def _check_names(names: list[str], line: int, layout: Layout) -> None:
    """More cells than names: perhaps 1,180.25 was cut in two, and no column can be trusted."""
    data = [cells for cells in layout.sample if any(map(is_value, cells))]
    if 2 * sum(any(cells[len(names) :]) for cells in data) > len(data):
        raise ValueError(
            f"Line {line} names only {len(names)} of the {len(layout.names)} cells in a row: "
            "name every column and put quotes around cells that hold the separator, "
            "or use header=False if that line is a title."
        )
