"""Mark a result that was found on paper, and draw fresh numbers to practise on."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .catalogue import EXERCISES
from .diagnosis import outcome, suspects
from .exercise import Arguments, Calculation, Mistake, draw
from .feedback import Feedback, Finding, finding, named
from .values import real_numbers

MOST_DRAWS = 40


def check_result(
    result: Any, exercise: Calculation, seed: int | None, given: Arguments | None
) -> Feedback:
    arguments = given or (exercise.given if seed is None else fresh_numbers(exercise, seed))
    question = [] if seed is None else [Finding("question", exercise.ask(arguments))]
    blanks = _blanks(result)
    if all(blanks):
        return Feedback(exercise.name, "not attempted yet", tuple(question))
    if any(blanks):
        return Feedback(exercise.name, "not right yet", (*question, finding("unfinished")))
    faults = _faults(real_numbers(result), exercise, arguments)
    if faults:
        return Feedback(exercise.name, "not right yet", (*question, *faults))
    # The offer names the exercise, and only the course's own can be found by name.
    can_practise = EXERCISES.get(exercise.name) is exercise and not given
    again = [finding("practise", name=exercise.name, seed=(seed or 0) + 1)] * can_practise
    return Feedback(exercise.name, "passed", (*question, *again))


def fresh_numbers(exercise: Calculation, seed: int) -> Arguments:
    """New numbers on which each mistake gives a result of its own, or as near as we can find."""
    rng = np.random.default_rng(seed)
    drawn: list[tuple[int, Arguments]] = []
    for _ in range(MOST_DRAWS):
        cases = draw(exercise.inputs, rng)
        for position in rng.permutation(len(cases)):
            drawn.append((_confusions(exercise, cases[position]), cases[position]))
            if drawn[-1][0] == 0:
                return cases[position]
    return min(drawn, key=lambda each: each[0])[1]


def wrong_results(exercise: Calculation, arguments: Arguments) -> Iterator[tuple[Mistake, Array]]:
    for (mistake,), imitations in suspects(exercise, 1):
        for imitation in imitations:
            with np.errstate(all="ignore"):
                numbers = outcome(imitation, arguments)
            if numbers is not None:
                yield mistake, numbers


def agrees(numbers: Array, exact: Array) -> bool:
    return numbers.size == exact.size and bool(_right_entries(numbers, exact).all())


def _right_entries(numbers: Array, exact: Array) -> np.ndarray:
    """Right to three significant digits. A whole number must be exact."""
    numbers, exact = numbers.ravel(), exact.ravel()
    with np.errstate(all="ignore"):
        third_digit = 10.0 ** (np.floor(np.log10(abs(exact))) - 2)
        allowed = np.where(_is_whole(exact), 1e-9 * np.maximum(1, abs(exact)), 0.51 * third_digit)
        return (abs(numbers - exact) <= allowed) | (numbers == exact)


def _is_whole(exact: Array) -> np.ndarray:
    return np.isclose(exact, exact.round(), rtol=1e-12, atol=1e-12)


def _confusions(exercise: Calculation, arguments: Arguments) -> int:
    """How poor these numbers are for practice."""
    with np.errstate(all="ignore"):
        expected = outcome(exercise.answer, arguments)
    if expected is None or not np.isfinite(expected).all():
        return 1_000_000
    results = [(None, expected), *wrong_results(exercise, arguments)]
    alike = sum(a is not b and agrees(x, y) for (a, x), (b, y) in combinations(results, 2))
    return alike + agrees(expected, exercise.expected(exercise.given))


def _blanks(result: Any) -> list[bool]:
    """For each entry, whether it is still to be filled in."""
    if isinstance(result, list | tuple):
        return [blank for part in result for blank in _blanks(part)]
    return [result is None or result is ...]


def _faults(numbers: Array | None, exercise: Calculation, arguments: Arguments) -> list[Finding]:
    expected = exercise.expected(arguments).squeeze()
    if numbers is None:
        return [_shape_wanted(expected)]
    faults = [] if numbers.squeeze().shape == expected.shape else [_shape_wanted(expected)]
    if agrees(numbers, expected):
        return faults
    alike = {m.message: m for m, x in wrong_results(exercise, arguments) if agrees(numbers, x)}
    if len(alike) == 1:
        faults += [finding("like_mistake"), named(*alike.values())]
        if not any(mistake.reread for mistake in alike.values()):
            return faults
    elif faults:  # nothing suggests that the formula is at fault
        return faults
    else:
        right = _right_entries(numbers, expected)
        is_near = np.isclose(numbers.ravel(), expected.ravel(), rtol=0.02, atol=0)
        if (right | is_near & ~_is_whole(expected.ravel())).all():
            return [finding("close")]
        positions = ", ".join(map(str, np.flatnonzero(~right) + 1))
        faults = [finding("entries", positions=positions) if right.any() else finding("unknown")]
    return faults + [finding("reread", equation=exercise.equation)] * bool(exercise.equation)


def _shape_wanted(expected: Array) -> Finding:
    if expected.ndim == 2:
        return finding("table_result", rows=expected.shape[0], columns=expected.shape[1])
    return finding("several_results" if expected.ndim else "one_result", count=expected.size)
