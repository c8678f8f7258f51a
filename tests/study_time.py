"""How long a lesson takes a beginner who reads English as a second language.

The rates are our estimates; no reader has been timed.   python tests/study_time.py [NN ...]
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass

from equations.grammar import lines
from lessons import LESSONS, MATHS, cells, heading_at, is_live, pictures

MINUTES = {
    "words": 1 / 110,
    "lines of maths": 0.6,
    "lines of code": 0.2,
    "still figures": 1.5,
    "live figures": 3,
}
MINUTES_PER_EXERCISE = 10  # with its hints and its solution
STATED = re.compile(r"About (?P<main>\d+) minutes(?:, or (?P<whole>\d+) with the exercises?)?")


@dataclass(frozen=True)
class Time:
    counts: dict  # of the main path
    main: float
    exercises: float
    deeper: float

    @property
    def sentence(self):
        main, whole = (5 * round(time / 5) for time in (self.main, self.main + self.exercises))
        return f"About {main} minutes" + f", or {whole} with the exercises" * (whole > main) + "."

    def __repr__(self):
        parts = (f"{n} {what} {n * MINUTES[what]:.0f}" for what, n in self.counts.items())
        return f"{self.sentence} Minutes: {', '.join(parts)}; Going deeper {self.deeper:.0f}."


def estimate(lesson):
    every = cells(lesson)
    exercises, recap, deeper = (
        heading_at(lesson, name) for name in ("Exercises", "Recap", "Going deeper")
    )
    main = _count(every[: min(exercises, recap, deeper)] + every[recap:deeper])
    solutions = sum("solution" in cell.metadata.get("tags", []) for cell in every)
    return Time(
        main, _minutes(main), MINUTES_PER_EXERCISE * solutions, _minutes(_count(every[deeper:]))
    )


def _count(some_cells):
    counts = Counter(dict.fromkeys(MINUTES, 0))
    for cell in some_cells:
        if cell.cell_type == "code":
            counts["lines of code"] += sum(map(bool, cell.source.splitlines()))
            counts.update("live figures" if is_live(p) else "still figures" for p in pictures(cell))
        else:
            displayed = filter(None, (found["displayed"] for found in MATHS.finditer(cell.source)))
            counts["lines of maths"] += sum(len([*lines(latex)]) for latex in displayed)
            counts["words"] += len(re.findall(r"\S*\w\S*", MATHS.sub("x", cell.source)))
    return counts


def _minutes(counts):
    return sum(MINUTES[what] * count for what, count in counts.items())


if __name__ == "__main__":
    for lesson in LESSONS:
        if lesson.name.startswith(tuple(sys.argv[1:]) or ""):
            print(lesson.stem, estimate(lesson))
