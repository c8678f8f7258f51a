"""The symbols of the lasso."""

import numpy as np

import mathlearn as ml
from mathlearn.numerics.lasso import soft_threshold

from .symbols import ETA, LAMBDA, THETA


def draw(w, rng):
    j = rng.integers(1, w["X"].shape[1]) if w["X"].shape[1] > 1 else 0
    return {"scaling": "columns", LAMBDA: rng.uniform(0.2, 1), "indices": w["indices"] | {"j": j}}


def _one_column(w):
    X = ml.design_matrix(w["inputs"][:, 0])[:, 1:]
    return {"X": X, "x": X[:, 0]}


def _updated(w):
    def shrink(theta):
        return soft_threshold(theta, w[ETA] * w[LAMBDA])

    return {THETA: ml.descend(w[r"\nabla J()"], w[THETA], w[ETA], 1, after=shrink)[-1]}


def _fit_with(wanted):
    """A lasso fit, with j at a parameter of the wanted kind."""

    def assume(w, rng):
        while True:
            y = rng.normal(1, 2, w["m"])
            theta = ml.fit_lasso(w["inputs"], y, w[LAMBDA]).theta
            if len(found := np.flatnonzero(wanted(theta[1:]))):
                indices = w["indices"] | {"j": 1 + rng.choice(found)}
                # The solver's rounding must not decide a λ ≥ |g| that is really an equality.
                return {"y": y, THETA: theta, "indices": indices, LAMBDA: w[LAMBDA] + 1e-10}

    return assume


MEANINGS = {
    r"J_\lambda": lambda w: w["J"] + w[LAMBDA] * np.linalg.norm(w[THETA][1:], 1),
    "a": lambda w: w[r"\theta^*"],
    "K": lambda w: 2 * w["J()"](0),
    "F": lambda w: w["J"] - w["J^*"] + w[LAMBDA] * np.linalg.norm(w[THETA], 1),
    "S()": lambda w: soft_threshold,
    "g": lambda w: w[r"\nabla J"],
    "updated": _updated,
}
DESIGNS = {"one standardised column": _one_column}
ASSUMPTIONS = {
    "to the right of zero": lambda w, rng: {THETA: abs(w[THETA])},
    "to the left of zero": lambda w, rng: {THETA: -abs(w[THETA])},
    "any lowest point": lambda w, rng: {"a": rng.uniform(-2.5, 2.5) * w[LAMBDA]},
    "the fit": _fit_with(np.isfinite),
    "a positive parameter of the fit": _fit_with(lambda theta: theta > 0),
    "a parameter that the fit keeps": _fit_with(lambda theta: theta != 0),
    "a parameter that the fit drops": _fit_with(lambda theta: theta == 0),
}
