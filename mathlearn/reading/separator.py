"""Split lines into cells, and find the character that separates them."""

import csv
from collections import Counter
from collections.abc import Iterator

from .limits import check_shape
from .notation import is_number, is_value

SPACES = " "  # stands for any run of spaces and tabs


def records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the index of its first line. A quoted cell may run over several lines."""
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip(" ") for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            yield start, [cell.strip() for cell in cells]
            start = reader.line_num
    except csv.Error:
        raise ValueError("The file has a quote that never closes, or a huge cell.") from None


def split(line: str, separator: str) -> list[str]:
    return next(records([line], separator))[1]


def count_values(cells: list[str]) -> int:
    return sum(map(is_value, cells))


def usual_width(rows: list[list[str]]) -> int:
    """The length of the rows that hold most of the values."""
    votes: Counter[int] = Counter()
    for cells in rows:
        votes[len(cells)] += count_values(cells) if len(cells) > 1 else 0
    return max(+votes, key=votes.__getitem__, default=0)


def find_separator(lines: list[str]) -> str:
    text = "".join(lines)
    scores = {mark: _score(lines, mark) if mark in text else 0 for mark in "\t;|,"}
    scores[SPACES] = _score(lines, SPACES) if " " in text or "\t" in text else 0
    # Commas and spaces also occur inside numbers, so the other separators go first.
    rare = max("\t;|", key=scores.__getitem__)
    if scores[rare] and 2 * scores[rare] >= max(scores.values()):
        only_aligns = rare == "\t" and scores[SPACES] > scores[rare]
        return SPACES if only_aligns else rare
    return SPACES if scores[SPACES] >= scores[","] else ","


def _score(lines: list[str], separator: str) -> int:
    """How many lines split into equal rows of data, or into the names just above them."""
    rows = [split(line, separator) for line in lines]
    if separator == SPACES:  # a comma or semicolon left inside a word is the real separator
        rows = [
            [] if _hides_separator(line) else row for line, row in zip(lines, rows, strict=True)
        ]
    else:
        check_shape(1, max(map(len, rows), default=0))
    width = usual_width(rows)
    data = [i for i, row in enumerate(rows) if len(row) == width and any(map(is_value, row))]
    return len(data) + bool(data and data[0] and len(rows[data[0] - 1]) == width)


def _hides_separator(line: str) -> bool:
    words = " ".join(line.split('"')[::2]).replace("\t", " ").split(" ")
    return any(
        ";" in word or "," in word and (word.endswith(",") or not is_number(word)) for word in words
    )
