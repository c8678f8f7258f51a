"""The symbols of lesson 15."""

import numpy as np
from statsmodels.api import OLS

import mathlearn as ml

TRUTH, NOISE, NEW = r"\theta_\text{true}", r"\varepsilon", r"\varepsilon_\text{new}"


def draw(w, rng):
    """Reruns in which the noises have mean 0 and variance σ², and are exactly uncorrelated."""
    sigma, truth, m = rng.uniform(0.5, 2), rng.normal(size=w["X"].shape[1]), w["m"]
    turned = sigma * np.sqrt(m + 1) * np.linalg.qr(rng.normal(size=(m + 1, m + 1)))[0]
    outcomes = [
        {NOISE: noise[:m], NEW: noise[m], "y": w["X"] @ truth + noise[:m]}
        for noise in (*turned, *-turned)
    ]
    return {r"\sigma": sigma, TRUTH: truth, "outcomes": outcomes} | outcomes[0]


def _standardised_pair(w):
    X = ml.design_matrix(w["inputs"][:, :2])[:, 1:]
    return {"X": X, r"\rho": np.corrcoef(X.T)[0, 1], "first index": 1}


def _centred(w):
    x = w["inputs"][:, 0] - w["inputs"][:, 0].mean()
    return {"X": np.column_stack([np.ones(len(x)), x]), "s_x": x.std()}


MEANINGS = {
    "fit": lambda w: OLS(w["y"], w["X"]).fit(),
    "C": lambda w: w["fit"].normalized_cov_params,
    "W": lambda w: np.linalg.pinv(w["X"]),
    "e": lambda w: w["fit"].params - w[TRUTH],
    r"\hat{\sigma}": lambda w: np.sqrt(w["fit"].scale),
    r"\text{SE}": lambda w: w["fit"].bse,
}
DESIGNS = {"two standardised columns": _standardised_pair, "x has mean 0": _centred}
