"""Lesson 16: the lasso."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics import model
from ...numerics.inputs import Array
from ...numerics.lasso import soft_threshold
from ..exercise import Arguments, Calculation, Exercise, Function, Mistake
from .samples import samples


def thresholded(a: Array, lam: float) -> Array:
    return soft_threshold(a, lam)


def one_number_for_each_case(rng: Generator) -> Arguments:
    lam = rng.integers(3, 7) / 2
    beyond = lam + rng.integers(1, 6, 2) / 2
    return rng.permutation([beyond[0], rng.choice([-1, -0.5, 0.5, 1]), -beyond[1]]), lam


THRESHOLDED = Calculation(
    thresholded,
    given=(np.array([4, -0.5, -2.5]), 1.5),
    inputs=one_number_for_each_case,
    question=to_translate(
        "Apply the soft threshold with λ = {lam} to each of the numbers {a}, in that order."
    ),
    equation="16.3",
    mistakes=[
        Mistake("A small number has moved past zero.", lambda a, lam: a - lam * np.sign(a)),
        Mistake(
            "The large numbers have not moved. They go towards zero too.",
            lambda a, lam: a * (abs(a) > lam),
        ),
        Mistake(
            "A negative number has moved away from zero.",
            lambda a, lam: a - lam,
            lambda a, lam: (a - lam) * (abs(a) > lam),
        ),
        Mistake(
            "A number far below zero should stay negative.",
            lambda a, lam: np.maximum(a - lam, 0),
            lambda a, lam: np.maximum(abs(a) - lam, 0),
        ),
    ],
)


def lasso_loss(X: Array, y: Array, theta: Array, lam: float) -> float:
    return model.loss(X, y, theta) + lam * abs(theta[1:]).sum()


def _with_penalty(penalty: Function) -> Function:
    return lambda X, y, theta, lam: model.loss(X, y, theta) + lam * penalty(theta)


LASSO_LOSS = Exercise(
    lasso_loss,
    inputs=samples("X", "y", "theta", "lam"),
    equation="16.1",
    mistakes=[
        Mistake("The intercept should have no penalty.", _with_penalty(lambda t: abs(t).sum())),
        Mistake(
            "Positive and negative parameters cancel. Take the size of each one before you add.",
            _with_penalty(lambda t: t[1:].sum()),
            _with_penalty(lambda t: abs(t[1:].sum())),
        ),
        Mistake(
            "The parameters are squared, as in ridge.",
            _with_penalty(lambda t: t[1:] @ t[1:]),
            _with_penalty(lambda t: t[1:] @ t[1:] / 2),
        ),
        Mistake("The lasso's penalty has no half.", _with_penalty(lambda t: abs(t[1:]).sum() / 2)),
        Mistake(
            "The half in J is missing.",
            lambda X, y, theta, lam: lasso_loss(X, y, theta, lam) + model.loss(X, y, theta),
        ),
    ],
)


def _shrunk(theta: Array, amount: float) -> Array:
    return np.append(theta[0], soft_threshold(theta[1:], amount))


def lasso_step(X: Array, y: Array, theta: Array, eta: float, lam: float) -> Array:
    return _shrunk(model.step(X, y, theta, eta), eta * lam)


LASSO_STEP = Exercise(
    lasso_step,
    inputs=samples("X", "y", "theta", "eta", "lam"),
    equation="16.4",
    mistakes=[
        Mistake(
            "The parameters shrink by the same amount, however small the step is.",
            lambda X, y, theta, eta, lam: _shrunk(model.step(X, y, theta, eta), lam),
        ),
        Mistake(
            "The intercept should not shrink.",
            lambda X, y, theta, eta, lam: soft_threshold(model.step(X, y, theta, eta), eta * lam),
        ),
        Mistake(
            "The soft threshold must come after the ordinary step.",
            lambda X, y, theta, eta, lam: model.step(X, y, _shrunk(theta, eta * lam), eta),
        ),
    ],
)


def _slopes_at_the_mean(X: Array, y: Array) -> Array:
    return X[:, 1:].T @ (y.mean() - y) / len(y)


def emptying_penalty(X: Array, y: Array) -> float:
    return abs(_slopes_at_the_mean(X, y)).max()


EMPTYING_PENALTY = Exercise(
    emptying_penalty,
    inputs=samples("X", "y"),
    equation="16.6",
    mistakes=[
        Mistake("The slopes are not divided by m.", lambda X, y: len(y) * emptying_penalty(X, y)),
        Mistake(
            "The intercept has no penalty, so the empty model does not predict zero.",
            lambda X, y: abs(X[:, 1:].T @ y).max() / len(y),
        ),
        Mistake(
            "This is the gentlest slope, but every column must meet the condition.",
            lambda X, y: abs(_slopes_at_the_mean(X, y)).min(),
        ),
        Mistake(
            "A steep slope counts whether it is positive or negative.",
            lambda X, y: _slopes_at_the_mean(X, y).max(),
            lambda X, y: -_slopes_at_the_mean(X, y).min(),
        ),
    ],
)
