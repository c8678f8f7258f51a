"""The symbols of logistic regression."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from statsmodels.discrete.discrete_model import Logit

from .symbols import THETA

_TRUE, _SAID = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [7, 2, 3, 5], axis=1)
_COUNTS = dict(zip(["TN", "FP", "FN", "TP"], confusion_matrix(_TRUE, _SAID).ravel(), strict=True))
_COUNTS |= {"precision": precision_score(_TRUE, _SAID), "recall": recall_score(_TRUE, _SAID)}


def draw(w, rng):
    size = w["X"].shape[1]
    return {
        "y": rng.permutation(w["m"]) % 2.0,
        THETA: rng.normal(0, 0.6, size),
        "indices": w["indices"] | {"k": rng.integers(size)},
    } | {rf"\text{{{name}}}": value for name, value in _COUNTS.items()}


MEANINGS = {
    r"\sigma()": lambda w: expit,
    "u": lambda w: 1 / expit(w["t"]),
    "z": lambda w: w["X"] @ w[THETA],
    "p": lambda w: expit(w["z"]),
    "q": lambda w: np.where(w["y"], w["p"], 1 - w["p"]),
    r"\ell": lambda w: -np.log(w["q"]),
    "r": lambda w: w["p"] - w["y"],
    "model": lambda w: Logit(w["y"], w["X"]),
    "J": lambda w: -w["model"].loglike(w[THETA]) / w["m"],
    r"\nabla J()": lambda w: lambda theta: -w["model"].score(theta) / w["m"],
    "H": lambda w: -w["model"].hessian(w[THETA]) / w["m"],
    "W": lambda w: np.diag(w["model"].pdf(w["z"])),
    "A": lambda w: np.inner(w["X"].T, w["X"].T),
    "updated": lambda w: {THETA: w[THETA] - np.linalg.solve(w["H"], w[r"\nabla J"])},
}
ASSUMPTIONS = {"one sample": lambda w, rng: {"z": rng.normal(), "y": w["y"][0]}}
