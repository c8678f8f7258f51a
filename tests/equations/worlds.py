"""Random data for an equation, shaped by its lesson and by its cell's `given` and `assume`."""

import json
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np

import mathlearn as ml
from mathlearn.numerics.model import update

from .grammar import GREEK
from .symbols import BETA, ETA, LAMBDA, THETA, World

DEGREES = {"01": 1, "02": 1, "03": 1, "05": 3, "10": 2}  # elsewhere x is a vector of features


def world(lesson, notes, trial):
    assumed = notes.get("assume", [])
    assumed = [assumed] if isinstance(assumed, str) else assumed
    return _world(lesson[:2], json.dumps([notes.get("given", {}), assumed]), trial)


def _own(lesson):
    """What the lesson's own file defines, if it has one."""
    path = Path(__file__).with_name(f"lesson_{lesson}.py")
    return vars(import_module(f".{path.stem}", __package__)) if path.exists() else {}


@cache
def _world(lesson, notes, trial):
    (given, assumed), own = json.loads(notes), _own(lesson)
    designs, assumptions = (
        DESIGNS | own.get("DESIGNS", {}),
        ASSUMPTIONS | own.get("ASSUMPTIONS", {}),
    )
    if unknown := set(assumed) - {*designs, *assumptions}:
        raise KeyError(f"the assumption {unknown} is not known")
    fixed = {
        "\\" * (name in GREEK.split("|")) + name: np.array(value)[()]
        for name, value in given.items()
        if name not in ("x", "m", "n", "degree")
    }

    rng = np.random.default_rng(trial)
    m, n = len(given.get("X", [])) or given.get("m", 7), given.get("n", 3)
    degree = given.get("degree", None if "x" in given else own.get("DEGREE", DEGREES.get(lesson)))
    inputs = np.array(given.get("x", rng.normal(0.7, 1, m if degree else (m, n))), dtype=float)
    y = np.array(given.get("y", rng.normal(1, 2, len(inputs))), dtype=float)
    degree = degree or (1 if inputs.ndim == 1 else None)
    data = {"inputs": inputs, "y": y, "degree": degree, "scaling": "none", "first index": 0}
    w = World(data, own.get("MEANINGS", {}))
    if (inputs == inputs[0]).all():  # one sample, as in a worked update
        w = w.but({"X": np.column_stack([np.ones(len(y)), inputs])})
    if "X" in fixed:
        w = w.but({"X": fixed["X"]})
    for name in filter(designs.get, assumed):
        w = w.but(designs[name](w))

    size, beta = w["X"].shape[1], given.get("beta", rng.uniform(0.1, 0.7))
    first_j = 1 if lesson == "11" else 0  # the intercept has no penalty
    free = {
        "indices": {
            "i": 1 + trial % len(y),
            "j": first_j + trial % (size - first_j),
            "k": 2 + trial % 4,
        },
        THETA: rng.normal(size=size),
        r"\delta": rng.normal(size=size),
        ETA: rng.uniform(0.1, 0.45) * ml.Bowl.of(w["X"], y).eta_limit,
        BETA: beta,
        "momentum": beta if lesson == "09" else 0,
        LAMBDA: rng.uniform(0.2, 2) if lesson == "11" else 0,
        r"\gamma": rng.uniform(0.2, 2),
        "t": rng.uniform(0.5, 2),
        "h": rng.uniform(0.5, 2),
        "B": [2, 5, 6],
        "K": 3,
        "rows in a step": range(1, len(y) + 1),
        "outcomes": None,
        "holds": None,
    }
    if lesson == "02":
        free |= {"a": rng.normal(), "b": rng.normal()}
    w = w.but({name: value for name, value in free.items() if name not in w.own} | fixed)
    if "draw" in own:
        w = w.but(own["draw"](w, rng) | fixed)
    for name in filter(assumptions.get, assumed):
        w = w.but(assumptions[name](w, rng))
    return w


def _may_be_the_last(w, rng):
    w = w.but(
        {THETA: w[r"\theta^*"] + w["u"][0], ETA: rng.uniform(0.05, 1.4) * w["bowl"].eta_limit}
    )
    before, after = w.descend(1).losses
    tol = abs(before - after) * rng.uniform(0.5, 2)
    holds = w.descend(1, tol=tol).status in ("converged", "stalled")
    return {
        r"J_\text{before}": before,
        r"J_\text{after}": after,
        r"\text{tol}": tol,
        "holds": holds,
    }


def _settles(w, rng):
    eta = rng.uniform(0.02, 2) * w["bowl"].eta_limit * (1 + w["momentum"])
    run = w.but({ETA: eta}).descend(3000, start=w[r"\theta^*"] + w["u"][0])
    return {ETA: eta, "holds": run.losses[-1] < run.losses[0]}


def _any_rate(w, rng):
    return {ETA: rng.uniform(0.01, 2) ** 2 / w[r"\mu"][w["indices"]["j"]]}


def _swings(w, rng):
    rate = _any_rate(w, rng)
    return rate | {"holds": np.iscomplexobj(w.but(rate)["roots"])}


def _real_roots(w, rng):
    while np.iscomplexobj(roots := w.but(rate := _any_rate(w, rng))["roots"]):
        pass
    return rate | {r"\rho": roots[0], r"\rho_l": [np.nan, *roots]}


def _even_slope(w, rng):
    velocity = 0 * w[THETA]
    for _ in range(100):
        _, velocity = update(*w.data, w[THETA], velocity, w[ETA], w[BETA])
    return {"v": velocity, "g": w[r"\nabla J"]}


def _held_out(w, rng):
    rest = [i for i in range(1, w["m"] + 1) if i not in w["B"]]
    return {THETA: ml.least_squares(*w.on_rows(rest)).theta}


def _reruns(w, rng):
    """Every pairing of a prediction with a noise, so that the two are exactly independent."""
    t, sigma = w["t"], w.given.get(r"\sigma", rng.uniform(0.5, 2))
    predictions, noises = w.given.get("p", rng.normal(size=4)), rng.normal(size=3)
    noises = sigma * (noises - noises.mean()) / noises.std()
    pairs = product(predictions, noises)
    outcomes = [{"p": p, r"\varepsilon": noise, "y": t + noise} for p, noise in pairs]
    return {"outcomes": outcomes, r"\bar{p}": np.mean(predictions), r"\sigma": sigma}


def _running_mean(w, rng):
    run = w.but({ETA: 1}).descend(5, batch_size=1, shuffle=False, decay=1)
    return {r"\theta[k]": run.path}


def _constant(w):
    return {"X": np.ones((len(w["y"]), 1))}


def _no_intercept(w):
    x = w["inputs"] if w["degree"] else w["inputs"][:, 0]
    return {"X": x[:, None], "x": x, "first index": 1}


# Assumptions about the columns of X.
DESIGNS = {
    "x is standardised": lambda w: {"scaling": "x"},
    "no intercept": _no_intercept,
    "a constant model": _constant,
    "a running mean": _constant,
    "standardised columns without the ones": lambda w: {"X": ml.design_matrix(w["inputs"])[:, 1:]},
}

# Assumptions about everything else. Where one sets "holds", an inequality must agree with it.
ASSUMPTIONS = {
    "at the optimum": lambda w, rng: {THETA: w[r"\theta^*"]},
    "small nudge": lambda w, rng: {r"\delta": 1e-6 * w[r"\delta"], "h": 1e-3},
    "small step downhill": lambda w, rng: {
        ETA: 1e-6,
        r"\delta": ml.step(*w.data, w[THETA], 1e-6) - w[THETA],
    },
    "a step that may be the last": _may_be_the_last,
    "descent settles": _settles,
    "the best learning rate": lambda w, rng: {ETA: w["bowl"].best_eta},
    "a batch of one": lambda w, rng: {"rows in a step": [w["indices"]["i"]]},
    "a mini-batch": lambda w, rng: {"rows in a step": w["B"]},
    "a running mean": _running_mean,
    "real roots": _real_roots,
    "the ball swings": _swings,
    "the best momentum": lambda w, rng: dict(
        zip((ETA, BETA), w["bowl"].best_momentum, strict=True)
    ),
    "an even slope": _even_slope,
    "some rows are held out": _held_out,
    "reruns with fresh noise": _reruns,
    "standardised columns without the ones": lambda w, rng: {THETA: 0 * w[THETA]},
}
