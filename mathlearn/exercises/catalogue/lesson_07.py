"""Lesson 07: the learning rate."""

from ...language import to_translate
from ..exercise import Calculation, Exercise, Mistake


def rates(steep: float, gentle: float) -> list[float]:
    """The limit on η, the η that is best in the long run, and the worst factor there."""
    return [2 / steep, 2 / (steep + gentle), (steep - gentle) / (steep + gentle)]


RATES = Calculation(
    rates,
    given=(3, 0.5),
    inputs=lambda rng: (rng.integers(3, 10), rng.integers(1, 5) / 2),
    question=to_translate(
        "H has the eigenvalues {steep} and {gentle}. Find [the limit on η, the η that is "
        "best in the long run, the worst factor at that η]."
    ),
    mistakes=[
        Mistake(
            "The limit (7.6) comes from the largest eigenvalue, not from the smallest.",
            lambda steep, gentle: [2 / gentle, *rates(steep, gentle)[1:]],
        ),
        Mistake(
            "Your limit is where the steep factor is 0. The limit (7.6) is where it reaches −1.",
            lambda steep, gentle: [1 / steep, *rates(steep, gentle)[1:]],
        ),
        Mistake(
            "The worst factor is a size, so give it without its sign.",
            lambda steep, gentle: [*rates(steep, gentle)[:2], -rates(steep, gentle)[2]],
        ),
        Mistake(
            "The last number is κ (7.8). The worst factor is 1 − ημ_min at the η of (7.7).",
            lambda steep, gentle: [*rates(steep, gentle)[:2], steep / gentle],
        ),
    ],
)


def centred_limit(s: float) -> float:
    """The limit on η for a line on a feature with mean 0 and standard deviation s."""
    return 2 / max(1, s**2)


CENTRED_LIMIT = Exercise(
    centred_limit,
    inputs=lambda rng: [rng.integers(3, 9), 0.5, 1, *rng.integers(1, [9, 9, 40, 40]) / 10],
    equation="7.6",
    mistakes=[
        Mistake(
            "H has two eigenvalues. When s is small, the column of ones has the larger one.",
            lambda s: 2 / s**2,
        ),
        Mistake("The average of x² is s², not s.", lambda s: 2 / max(1, s), lambda s: 2 / s),
        Mistake("The limit comes from the larger eigenvalue.", lambda s: 2 / min(1, s**2)),
        Mistake(
            "This is the η that is best in the long run (7.7), not the limit.",
            lambda s: 2 / (1 + s**2),
        ),
    ],
)
