"""One eigenvector u that leaves the intercept alone."""

import numpy as np

import mathlearn as ml

from .symbols import ETA, THETA


def _one_direction(w, rng):
    j = rng.choice(np.flatnonzero(abs(w["u"][:, 0]) < 1e-9))
    start = w[THETA] - (w[THETA] @ w["u"][j]) * w["u"][j]
    return {
        "H": w["H"],
        "u": w["u"][j],
        r"\theta[k]": w.descend(9, start=start).path,
        "indices": w["indices"] | {"j": j},
    }


DESIGNS = {"one direction of standardised columns": lambda w: {"X": ml.design_matrix(w["inputs"])}}
ASSUMPTIONS = {
    "one direction of standardised columns": _one_direction,
    "a gentle direction": lambda w, rng: {ETA: 3e-4 / w[r"\mu"][w["indices"]["j"]]},
}
