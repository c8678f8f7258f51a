"""What a caller can say about a file, and how the reader asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..language import tr
from ..numerics.inputs import as_count, as_numbers

Key = str | int  # a column's name, or its position from 0
Answers = dict[str, dict[str, Any]]
ALLOWED: dict[str, list] = {
    "decimal": [".", ","],
    "separator": [*"\t ,;|:~^"],
    "dates": ["dmy", "mdy", "ymd"],
    "marked": ["keep", "negative", "skip"],
    "row_names": [True, False],
}


class Question(ValueError):
    """The file can be read in several ways. `answers` maps each way to the options that give it."""

    def __init__(self, doubt: str, answers: Answers) -> None:
        self.doubt, self.answers = doubt, answers
        ways = (f"  {k}={v!r}: {way}" for way, given in answers.items() for k, v in given.items())
        super().__init__("\n".join([tr("{doubt} Give one of these options.", doubt=doubt), *ways]))


@dataclass
class Options:
    """Each overrides what would be worked out from the file. Lines count from 1."""

    encoding: str | None = None
    separator: str | None = None
    sheet: Key | None = None
    header: int | None = None  # the line that holds the names, or False if there is none
    row_names: bool | None = None  # whether the names start at the second column
    decimal: str | None = None
    dates: str | None = None  # the order of day, month and year
    marked: str | None = None  # what to do with numbers such as "9 p" or "(7.5)"
    missing: Any = ()  # numbers that stand for no value
    skip: Any = ()  # lines to leave out
    keep: Any = ()  # lines that are data, whatever they look like
    categories: Any = ()  # columns of numbers that only name groups

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            if (value := getattr(self, name)) not in [None, *allowed]:
                cause = tr("{name} must be one of {allowed}, not {value!r}.")
                raise ValueError(cause.format(name=name, allowed=allowed, value=value))
        if self.header is not None and self.header is not False:
            self.header = as_count(self.header, "header", least=1)
        self.missing = set(np.ravel(as_numbers(self.missing, "missing")).tolist())
        self.skip = {as_count(line, "skip", least=1) for line in np.ravel(self.skip)}
        self.keep = {as_count(line, "keep", least=1) for line in np.ravel(self.keep)}


def listed(items: Iterable[object], most: int = 80) -> str:
    every = list(map(repr, items))
    return ", ".join(every[:most] + ["…"] * (len(every) > most)) or "—"
