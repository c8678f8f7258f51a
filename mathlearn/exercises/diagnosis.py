"""Name a mistake by making it ourselves and getting the learner's numbers, on every input."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .attempt import Attempt
from .exercise import Exercise, Mistake

MOST_AT_ONCE = 3  # mistakes in one function
LEAST_EVIDENCE = 2  # wrong answers that a diagnosis must reproduce; one could be a coincidence


def same_numbers(numbers: Array | None, other: Any) -> bool:
    """Equal up to round-off, entry by entry, whatever the two shapes."""
    if numbers is None or numbers.size != np.size(other):
        return False
    return np.allclose(numbers.ravel(), np.ravel(other), rtol=1e-5, atol=1e-6, equal_nan=True)


def diagnose(exercise: Exercise, attempts: Sequence[Attempt]) -> list[str]:
    """The messages of the fewest known mistakes that explain every answer, or none."""
    answered = [a for a in attempts if a.numbers is not None]
    if sum(_is_evidence(exercise, a) for a in answered) < LEAST_EVIDENCE:
        return []
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for mistakes, parts in _suspects(exercise.mistakes):
            if all(_reproduces(exercise, parts, a) for a in answered):
                return list(dict.fromkeys(mistake.message for mistake in mistakes))
    return []


def _is_evidence(exercise: Exercise, attempt: Attempt) -> bool:
    """A wrong answer that says something: any number of mistakes end in NaN, or in nothing."""
    numbers = attempt.numbers
    if numbers is None or not np.isfinite(numbers).any():
        return False
    return not same_numbers(numbers, exercise.answer(*attempt.arguments))


def _suspects(known: Sequence[Mistake]) -> Iterator[tuple[Sequence[Mistake], dict[str, Any]]]:
    """Each form of each mistake, then of each group of mistakes that touch different parts."""
    for count in range(1, MOST_AT_ONCE + 1):
        for group in combinations(known, count):
            if all(a.parts.isdisjoint(b.parts) for a, b in combinations(group, 2)):
                for forms in product(*(mistake.forms for mistake in group)):
                    yield group, {part: form[part] for form in forms for part in form}


def _reproduces(exercise: Exercise, parts: dict[str, Any], attempt: Attempt) -> bool:
    try:
        return same_numbers(attempt.numbers, exercise.formula(*attempt.arguments, **parts))
    except (ValueError, IndexError, TypeError):  # a wrong formula need not run on this input
        return False
