"""Decide whether a displayed equation is true."""

import re

import numpy as np
from lark import LarkError

from .evaluate import INEQUALITIES, evaluate
from .grammar import continues, parse, statements
from .worlds import world

TRIALS = 8
CONDITION_TRIALS = 80  # an inequality has to be tried on both sides of each of its ends


class UnreadableError(AssertionError):
    pass


def verify(formula):
    """Raise an AssertionError that names the first false line, with its two values."""
    previous, first_world = None, world(formula.lesson, formula.notes, 0)
    for position, text in statements(formula.latex):
        place = f"{formula.place(position)}: {text}\n"
        try:
            sides, relations = parse("0" * continues(text) + text, first_world.functions)
        except LarkError as error:
            raise UnreadableError(f"{place}is not in the notation understood: {error}") from None
        sides = [previous, *sides[1:]] if continues(text) else sides
        previous = sides[-1]
        is_condition = relations[0] in INEQUALITIES and first_world["holds"] is not None
        try:
            with np.errstate(all="ignore"):
                if is_condition:
                    _verify_condition(formula, sides, relations)
                else:
                    _verify_chain(formula, sides, relations)
        except (AssertionError, ValueError, IndexError, KeyError, TypeError) as error:
            raise AssertionError(f"{place}{type(error).__name__}: {error}") from None


def _verify_chain(formula, sides, relations):
    for trial in range(TRIALS):
        w = world(formula.lesson, formula.notes, trial)
        # The left of := is what the helper's own update makes of it.
        first = w.but(w["updated"]) if relations[0] == ":=" else w
        values = [evaluate(sides[0], first), *(evaluate(side, w) for side in sides[1:])]
        for k, relation in enumerate(relations):
            left, right = values[k : k + 2]
            if relation in INEQUALITIES:
                is_true = np.all(INEQUALITIES[relation](np.round(left, 12), np.round(right, 12)))
            else:
                is_true = _agree(left, right, _tolerance(relation, sides[k + 1], left, right))
            if not is_true:
                left, right = (np.round(value, 9).tolist() for value in (left, right))
                raise AssertionError(f"one side is {left} and the next is {right}")


def _verify_condition(formula, sides, relations):
    outcomes = set()
    for trial in range(CONDITION_TRIALS):
        w = world(formula.lesson, formula.notes, trial)
        values = [evaluate(side, w) for side in sides]
        holds = all(INEQUALITIES[r](*values[k : k + 2]) for k, r in enumerate(relations))
        assert holds == w["holds"], f"it is {holds} for {values}, but the helper says {w['holds']}"
        outcomes.add(holds)
    assert outcomes == {True, False}, "the trials never crossed this condition"


def _tolerance(relation, right_side, left, right):
    size = max(np.abs(left).max(), np.abs(right).max())
    if relation != r"\approx":
        return 1e-6 * size + 1e-9
    tokens = list(right_side.scan_values(lambda token: True))
    if all(token.type == "NUMBER" for token in tokens):  # a rounded result: hold it to its digits
        return 0.5 * 10.0 ** -max(len(re.sub(r"^\d+\.?", "", token)) for token in tokens)
    return 1e-3 * size


def _agree(left, right, tolerance):
    zero_vector = np.ndim(right) == 0 and right == 0
    same_shape = zero_vector or np.shape(left) == np.shape(right)
    return same_shape and np.isfinite(tolerance) and np.abs(left - right).max() <= tolerance
