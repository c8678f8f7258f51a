"""The moving average of the gradients, and the factors by which momentum shrinks an error."""

import numpy as np
from scipy.optimize import brentq

import mathlearn as ml

from .symbols import BETA, ETA, THETA


def _averages(w):
    """As weighted sums of all the earlier gradients."""
    weights = np.tril(w[BETA] ** np.subtract.outer(range(10), range(10)), -1) / w[BETA]
    return (1 - w[BETA]) * weights @ w["g[k]"]


def _real_roots(w, rng):
    """In a stable run, or a diverging direction would drown the others in rounding."""
    while True:
        rate = {ETA: rng.uniform(0.01, 1) * w["bowl"].eta_limit * (1 + w[BETA])}
        if not np.iscomplexobj(roots := w.but(rate)["roots"]):
            amounts = rng.normal(size=len(w[THETA]))
            return rate | {r"\rho": roots[0], r"\rho_l": [np.nan, *roots], "c": amounts}


def _on_the_limit(w, rng):
    """The η at which the helper's update has the eigenvalue −1."""
    return {
        ETA: brentq(
            lambda eta: np.linalg.det(w.but({ETA: eta})["momentum step"] + np.eye(2)), 0, 1e4
        )
    }


MEANINGS = {
    "g[k]": lambda w: np.array([ml.gradient(*w.data, theta) for theta in w[r"\theta[k]"]]),
    r"\bar{g}[k]": _averages,
}
ASSUMPTIONS = {
    "a step against the average": lambda w, rng: {r"\alpha": w[ETA] / (1 - w[BETA])},
    "real roots": _real_roots,
    "on the limit": _on_the_limit,
}
