"""Name a mistake by making it ourselves and getting the learner's numbers, on every input."""

import warnings
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import combinations, product

import numpy as np

from ..numerics.inputs import Array
from .attempt import Attempt
from .exercise import Arguments, Exercise, Function, Mistake
from .values import real_numbers, same_numbers

MOST_AT_ONCE = 3  # mistakes in one function
LEAST_EVIDENCE = 2  # answers that a diagnosis must reproduce; one could be a coincidence

Suspect = tuple[Sequence[Mistake], Sequence[Function]]


def diagnose(exercise: Exercise, attempts: Sequence[Attempt]) -> list[Mistake]:
    """The fewest known mistakes that explain every answer.

    If there are several such explanations, only the mistakes that they share are certain.
    """
    answered = [a for a in attempts if a.numbers is not None]
    # Any number of mistakes end in NaN, so that is no evidence.
    finite = [a for a in answered if a.numbers is not None and np.isfinite(a.numbers).any()]
    wrong = [a for a in finite if not same_numbers(a.numbers, exercise.expected(a.arguments))]
    raised = [a for a in attempts if a.error]  # the mistake must raise on these too
    if min(len(finite), len(wrong) + len(raised)) < LEAST_EVIDENCE:
        return []
    evidence = [*wrong[-1:], *raised, *answered]  # most suspects fail on the first
    for count in range(1, MOST_AT_ONCE + 1):
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            explanations = [
                {mistake.message: mistake for mistake in mistakes}
                for mistakes, imitations in suspects(exercise, count)
                if all(any(_reproduces(each, a) for each in imitations) for a in evidence)
            ]
        if explanations:
            first = explanations[0]
            return [first[text] for text in first if all(text in each for each in explanations)]
    return []


def suspects(exercise: Exercise, count: int) -> Iterator[Suspect]:
    """Each way to make `count` mistakes at once, with functions that make them."""
    for mistake in exercise.mistakes if count == 1 else ():
        wrong = [partial(_on_copies, function) for function in mistake.wrong]
        for imitations in [wrong] if mistake.at_random else [[each] for each in wrong]:
            yield [mistake], imitations
    # Among three at once, mistakes with many forms would multiply into a long wait.
    known = [mistake for mistake in exercise.mistakes if count < 3 or len(mistake.forms) <= 2]
    for group in combinations(known, count):
        if all(a.parts.isdisjoint(b.parts) for a, b in combinations(group, 2)):
            for forms in product(*(mistake.forms for mistake in group)):
                parts = {part: form[part] for form in forms for part in form}
                yield group, [partial(exercise.formula, **parts)]


def outcome(imitation: Function, arguments: Arguments) -> Array | None:
    try:
        return real_numbers(imitation(*arguments))
    except (ValueError, IndexError, TypeError, ArithmeticError):  # it need not run on this input
        return None


def _on_copies(function: Function, *arguments: object) -> object:
    return function(*deepcopy(arguments))


def _reproduces(imitation: Function, attempt: Attempt) -> bool:
    numbers = outcome(imitation, attempt.arguments)
    return numbers is None if attempt.error else same_numbers(attempt.numbers, numbers)
