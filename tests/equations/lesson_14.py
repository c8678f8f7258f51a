"""The symbols of lesson 14."""

import numpy as np
from scipy import optimize, special, stats

DEGREE = None


def draw(w, rng):
    return {
        r"\sigma": rng.uniform(2, 3),
        "w": rng.uniform(1.5, 3),
        r"\tau": rng.uniform(1.2, 2.5),
        r"\varepsilon": rng.normal(0, 3),
    }


def _slope_of(function):
    return lambda r: (function(r + 1e-6) - function(r - 1e-6)) / 2e-6


MEANINGS = {
    "noise": lambda w: stats.norm(scale=w[r"\sigma"]),
    "p()": lambda w: w["noise"].pdf,
    "c": lambda w: w["noise"].pdf(0),
    "L": lambda w: np.exp(w["noise"].logpdf(w["r"]).sum()),
    r"\ell()": lambda w: lambda r: special.huber(w[r"\tau"], r),
    r"\ell'()": lambda w: _slope_of(w[r"\ell()"]),
    r"J_\ell": lambda w: np.mean(w[r"\ell()"](w["r"])),
    r"\nabla J_\ell": lambda w: optimize.approx_fprime(
        w[r"\theta"], lambda theta: w.but({r"\theta": theta})[r"J_\ell"]
    ),
}
ASSUMPTIONS = {
    "Laplace noise": lambda w, rng: {"noise": stats.laplace(scale=w["w"])},
    "one residual": lambda w, rng: {"r": rng.normal(0, 3)},
}
