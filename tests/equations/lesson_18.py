"""The symbols of a small network. Units count from 1, so entry 0 of w, b, z and a is not used."""

import numpy as np
from scipy.signal import lfilter
from scipy.special import expit
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from .symbols import BETA, ETA, THETA

DEGREE = 1
UNITS = 3


def draw(w, rng):
    values = dict(zip(["w", "b", THETA], rng.normal(0, 0.7, (3, UNITS + 1)), strict=True))
    return values | {"n": UNITS, "indices": w["indices"] | {"j": rng.integers(1, UNITS + 1)}}


def _deltas(w):
    moves = 1e-6 * np.eye(UNITS + 1)
    up, down = ([w.but({"z": w["z"] + s * move})[r"\ell"] for move in moves] for s in (1, -1))
    return np.subtract(up, down).T / 2e-6


def _adam(w, rng):
    beta, gamma = w[BETA], rng.uniform(0.7, 0.9)
    slopes = np.append(0, w.given.get("slopes", rng.normal(size=8)))
    adam = AdamOptimizer([np.zeros(1)], w[ETA], beta, gamma, epsilon=1e-12)
    moves = [adam._get_updates([np.array([slope])])[0] for slope in slopes[1:]]
    return {
        "g[k]": slopes,
        "v[k]": lfilter([1 - beta], [1, -beta], slopes),
        "s[k]": lfilter([1 - gamma], [1, -gamma], slopes**2),
        r"\text{move}": moves[w["indices"]["k"] - 1],
        r"\gamma": gamma,
        r"\varepsilon": 1e-12,
    }


MEANINGS = {
    r"\sigma()": lambda w: expit,
    "p": lambda w: expit(2 * w["t"]),
    "x": lambda w: w["inputs"],
    "z": lambda w: np.polynomial.polynomial.polyval(w["x"], [w["b"], w["w"]]).T,
    "a": lambda w: np.tanh(w["z"]),
    "f": lambda w: w[THETA][0] + w["a"][..., 1:] @ w[THETA][1:],
    "r": lambda w: w["f"] - w["y"],
    r"\ell": lambda w: w["r"] ** 2 / 2,
    "J": lambda w: np.mean(w[r"\ell"]),
    r"\delta": _deltas,
}
ASSUMPTIONS = {
    "one sample": lambda w, rng: {"x": w["x"][0], "y": w["y"][0]},
    "a steady slope": lambda w, rng: {"G": w["t"], "slopes": np.full(8, w["t"])},
    "a run of Adam": _adam,
}
