"""The symbols of lesson 13."""

import numpy as np
from sklearn.metrics import mean_squared_error, r2_score

DEGREE = 1


def draw(w, rng):
    return {"a": rng.uniform(0.5, 3), "b": rng.uniform(0.5, 3)}


def _car_from(japan, usa):
    """The prediction for the present sample's horsepower, with as many columns as θ has."""

    def meaning(w):
        power, theta = w["X"][w["indices"]["i"] - 1, 1], w[r"\theta"]
        return theta @ [1, power, japan, usa, power * japan, power * usa][: len(theta)]

    return meaning


def _interactions(w):
    first = w["X"][:, :4]
    return {"X": np.column_stack([first, first[:, 1:2] * first[:, 2:]])}


MEANINGS = {
    r"J_\text{mean}": lambda w: mean_squared_error(w["y"], 0 * w["y"] + w["y"].mean()) / 2,
    "R": lambda w: np.sqrt(r2_score(w["y"], w["X"] @ w[r"\theta"])),
    "s_x": lambda w: np.std(w["inputs"]),
    "s_{xy}": lambda w: np.cov(w["inputs"], w["y"], bias=True)[0, 1],
    r"f_\text{Europe}": _car_from(0, 0),
    r"f_\text{Japan}": _car_from(1, 0),
    r"f_\text{USA}": _car_from(0, 1),
    "e": lambda w: np.e,
}
DESIGNS = {"interactions": _interactions}
