"""Cards and picks. Each list of outcomes is complete, so expectations over it are exact."""

from itertools import product

import numpy as np

import mathlearn as ml

from .symbols import ETA


def draw(w, rng):
    return {"a": rng.uniform(1.5, 3)}


def _cards(*cards):
    return lambda w, rng: {"outcomes": [{"P": card} for card in cards]}


def _pairs(pairs):
    return {"outcomes": [{"P": P, "Q": Q} for P, Q in pairs]}


def _centred(w, rng):
    pairs = np.array([[each["P"], each["Q"]] for each in w["outcomes"]])
    return _pairs(pairs - pairs.mean(axis=0))


def _several_picks(w, rng):
    picks = product(rng.normal(size=3), repeat=w["b"])
    return {"outcomes": [{"P": each[0], "S": sum(each)} for each in picks]}


def _many_runs(w, rng):
    """Each of a few present errors meets each sample, and the helper makes the update."""
    mean = w["y"].mean()
    outcomes = [
        {
            "e": e,
            "P": y - mean,
            r"e_\text{new}": [ml.step([[1]], [y], [mean + e], w[ETA]) - mean] * w["m"],
        }
        for e, y in product(rng.normal(size=3), w["y"])
    ]
    return outcomes[0] | {"outcomes": outcomes}


ASSUMPTIONS = {
    "three cards": _cards(2, 3, 7),
    "four cards": _cards(1, 1, 3, 7),
    "any two quantities": lambda w, rng: _pairs(rng.normal(1, 1, (5, 2))),
    "independent": lambda w, rng: _pairs(product(*rng.normal(1, 1, (2, 3)))),
    "centred": _centred,
    "several picks": _several_picks,
    "many runs": _many_runs,
}
