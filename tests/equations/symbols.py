"""What each symbol means. Meanings come from the helper package, never from a lesson's formula."""

import numpy as np

import mathlearn as ml
from mathlearn.numerics.model import penalties, update

THETA, ETA, BETA, LAMBDA = r"\theta", r"\eta", r"\beta", r"\lambda"


class World:
    """Given values, and the symbols that follow from them. A lesson's own meanings come first."""

    def __init__(self, given, own):
        self.given, self.own, self._known = given, own, {}

    def __getitem__(self, name):
        if name in self.given:
            return self.given[name]
        if name not in self._known:
            meaning = self.own.get(name) or MEANINGS.get(name)
            if not meaning:
                raise KeyError(f"the symbol {name} has no meaning in this lesson")
            self._known[name] = meaning(self)
        return self._known[name]

    def but(self, changes):
        return World(self.given | changes, self.own)

    @property
    def functions(self):
        names = [*MEANINGS, *self.own, *self.given]
        return frozenset(name.removesuffix("()") for name in names if name.endswith("()"))

    @property
    def data(self):
        return self["X"], self["y"]

    def descend(self, steps, **options):
        options = {"start": self[THETA], "momentum": self["momentum"]} | options
        return ml.gradient_descent(*self.data, self[ETA], steps, **options)

    def on_rows(self, rows):
        return self["X"][np.array(rows) - 1], self["y"][np.array(rows) - 1]


def _predict(w, *x):
    x = np.hstack(x)
    row = w["features"].matrix(x) if w["degree"] else [x]
    return ml.residuals(row, [0], w[THETA])


def _updated(w):
    X, y = w.on_rows(w["rows in a step"])
    return {THETA: ml.gradient_descent(X, y, w[ETA], 1, start=w[THETA], ridge=w[LAMBDA]).theta}


def _decayed_rates(w):
    path = w.descend(9, decay=w[r"\gamma"]).path
    return [(path[k] - path[k + 1])[0] / ml.gradient(*w.data, path[k])[0] for k in range(9)]


def _momentum_step(w):
    """The matrix by which one update multiplies (error, velocity) in the current direction."""
    X, y = np.sqrt([[w[r"\mu"][w["indices"]["j"]]]]), np.zeros(1)
    columns = [update(X, y, *state[:, None], w[ETA], w[BETA]) for state in np.eye(2)]
    return np.array(columns)[:, :, 0].T


def _swing_sizes(w):
    """S, in a form that no lesson uses."""
    c = w["c[k]"][:, w["indices"]["j"]]
    return np.append(np.nan, c[1:-1] ** 2 - c[2:] * c[:-2])


def _noise_floor(w):
    """The next mean squared error is a straight line in the present one. Find where they agree."""
    from_0, from_1 = (
        np.mean(w.but({THETA: w[r"\theta^*"] + e})[r"e_\text{new}"] ** 2) for e in (0, 1)
    )
    return from_0 / (1 - (from_1 - from_0))


def _fold_losses(w):
    x, y = w["x"], w["y"]
    fits = [(ml.fit(x[a], y[a], w["degree"]), b) for a, b in ml.folds(w["m"], w["K"])]
    return [np.nan, *(ml.loss(f.features.matrix(x[b]), y[b], f.theta) for f, b in fits)]


MEANINGS = {
    r"\pi": lambda w: np.pi,
    r"\exp()": lambda w: np.exp,
    r"\ln()": lambda w: np.log,
    r"\log()": lambda w: np.log,
    r"\tanh()": lambda w: np.tanh,
    r"\cos()": lambda w: np.cos,
    r"\max()": lambda w: np.maximum,
    r"\min()": lambda w: np.minimum,
    r"\operatorname{sign}()": lambda w: np.sign,
    r"\operatorname{diag}()": lambda w: np.diag,
    "I": lambda w: np.eye(w["X"].shape[1]),
    "other worlds": lambda w: [w.but(each) for each in w["outcomes"] or []],
    "m": lambda w: len(w["y"]),
    "n": lambda w: w["X"].shape[1] - 1,
    "d": lambda w: w["degree"],
    "b": lambda w: len(w["B"]),
    "features": lambda w: ml.Features(w["inputs"], w["degree"] or 1, w["scaling"]),
    "X": lambda w: w["features"].matrix(w["inputs"]),
    "x": lambda w: w["inputs"] if w["degree"] else w["X"],
    "z": lambda w: ml.design_matrix(w["inputs"])[:, 1],
    r"\bar{x}": lambda w: ml.Features(w["inputs"]).x_mean,
    "s": lambda w: ml.Features(w["inputs"]).x_spread,
    r"\bar{y}": lambda w: ml.Features(w["y"]).x_mean,
    "s_y": lambda w: ml.Features(w["y"]).x_spread,
    # The model, the loss and the gradient
    r"f_\theta()": lambda w: lambda *x: _predict(w, *x),
    "r": lambda w: ml.residuals(*w.data, w[THETA]),
    "J()": lambda w: lambda *theta: ml.loss(*w.data, np.hstack(theta)),
    "J": lambda w: w["J()"](w[THETA]),
    r"\nabla J()": lambda w: lambda *theta: ml.gradient(*w.data, np.hstack(theta)),
    r"\nabla J": lambda w: w[r"\nabla J()"](w[THETA]),
    r"\Delta J": lambda w: w["J()"](w[THETA] + w[r"\delta"]) - w["J"],
    "updated": _updated,
    r"\eta_E": lambda w: w[ETA] / w["m"],
    # Any two smooth functions, for the rules of differentiation
    "F()": lambda w: lambda t: np.exp(t / 2) + t,
    "G()": lambda w: np.sin,
    "F": lambda w: w["F()"](w["t"]),
    "G": lambda w: w["G()"](w["t"]),
    # The bowl
    "bowl": lambda w: ml.Bowl.of(*w.data),
    r"\theta^*": lambda w: ml.least_squares(*w.data).theta,
    "r^*": lambda w: ml.residuals(*w.data, w[r"\theta^*"]),
    "J^*": lambda w: w["bowl"].least_loss,
    r"\mu": lambda w: w["bowl"].curvatures,
    r"\mu_{\max}": lambda w: w[r"\mu"].max(),
    r"\mu_{\min}": lambda w: w[r"\mu"].min(),
    r"\kappa": lambda w: w["bowl"].condition_number,
    "u": lambda w: w["bowl"].directions,
    "H": lambda w: w["u"].T * w[r"\mu"] @ w["u"],
    "A": lambda w: w["m"] * w["H"],
    "w": lambda w: w["A"] @ w[r"\theta^*"],
    # A run
    r"\theta[k]": lambda w: w.descend(9).path,
    "e[k]": lambda w: w[r"\theta[k]"] - w[r"\theta^*"],
    "c[k]": lambda w: w["e[k]"] @ w["u"].T,
    "v[k]": lambda w: np.diff(w[r"\theta[k]"], axis=0, prepend=w[r"\theta[k]"][:1]),
    r"\eta[k]": _decayed_rates,
    "momentum step": _momentum_step,
    "a": lambda w: np.trace(w["momentum step"]),
    "roots": lambda w: np.real_if_close(np.linalg.eigvals(w["momentum step"])),
    "S[k]": _swing_sizes,
    # One sample at a time
    "g": lambda w: [ml.gradient(*w.on_rows([i + 1]), w[THETA]) for i in range(w["m"])],
    "e": lambda w: w[THETA] - w[r"\theta^*"],
    r"e_\text{new}": lambda w: np.array(
        [ml.step(*w.on_rows([i + 1]), w[THETA], w[ETA]) - w[r"\theta^*"] for i in range(w["m"])]
    ),
    "V": _noise_floor,
    # Validation
    r"J_\text{valid}": lambda w: ml.loss(*w.on_rows(w["B"]), w[THETA]),
    r"J_\text{cv}": lambda w: ml.cross_validate(w["x"], w["y"], w["degree"], count=w["K"]),
    "J_l": _fold_losses,
    # Ridge
    r"J_\lambda()": lambda w: lambda *theta: ml.loss(*w.data, np.hstack(theta), ridge=w[LAMBDA]),
    r"\nabla J_\lambda": lambda w: ml.gradient(*w.data, w[THETA], ridge=w[LAMBDA]),
    r"\theta^\circ": lambda w: ml.least_squares(*w.data, ridge=w[LAMBDA]).theta,
    "D": lambda w: np.diag(penalties(w["X"], 1)),
}
