"""The loss as a bowl: its curvatures, its bottom, and descent on it in closed form (lesson 07)."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_samples
from .model import penalties

# A direction counts as flat when its singular value is this small beside the largest.
FLAT = 1e-13


class Bowl:
    """J(θ) for one data set, held in a few rows however many samples there are.

    Rotating the residual vector keeps its length, and so keeps J. A QR factorisation finds the
    rotation that leaves only n + 2 rows of [X y] non-zero. Those rows are `X` and `y` here.
    """

    def __init__(self, X: Array, y: Array, m: int) -> None:
        self.X, self.y, self.m = X, y, m

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, ridge: float = 0.0) -> "Bowl":
        X, y = as_samples(X, y)
        rows = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
        bowl = cls(rows[:, :-1], rows[:, -1], len(y))
        return bowl.penalised(penalties(X, ridge)) if ridge else bowl

    def penalised(self, penalty: Array) -> "Bowl":
        """Add ½Σλⱼθⱼ² to J, as one more row for each parameter that asks for θⱼ = 0."""
        X = np.vstack([self.X, np.diag(np.sqrt(self.m * penalty))])
        return Bowl(X, np.append(self.y, np.zeros(len(penalty))), self.m)

    def first(self, columns: int) -> "Bowl":
        """The bowl of a smaller model that uses only the first columns of X."""
        return Bowl(self.X[:, :columns], self.y, self.m)

    def loss(self, thetas: Array) -> Array:
        """J at one θ, or at each row of a table of them."""
        r = thetas @ self.X.T - self.y
        return np.einsum("...i,...i", r, r) / (2 * self.m)

    def excess(self, thetas: Array) -> Array:
        """J − J*, by equation (6.5). Subtracting the two losses would lose its digits."""
        moved = (thetas - self.best) @ self.X.T
        return np.einsum("...i,...i", moved, moved) / (2 * self.m)

    def gradient(self, thetas: Array) -> Array:
        return (thetas @ self.X.T - self.y) @ self.X / self.m

    def bottom(self, units: Array | None = None) -> tuple[Array, int]:
        """The θ of least loss, and the rank of X.

        Where many θ tie, the shortest wins, or the one that makes `units @ θ` shortest.
        """
        # Give the columns equal lengths first, or a column in small units would look dependent.
        lengths = np.linalg.norm(self.X, axis=0)
        lengths[lengths == 0] = 1
        U, s, Vt = np.linalg.svd(self.X / lengths)
        rank = int((s > FLAT * s[0]).sum())
        if rank == len(lengths):
            Q, R = np.linalg.qr(self.X)
            return np.linalg.solve(R, Q.T @ self.y), rank
        theta = Vt[:rank].T @ (U[:, :rank].T @ self.y / s[:rank]) / lengths
        flat = (Vt[rank:] / lengths).T  # moving along these changes no prediction
        for measure in [np.eye(len(theta))] + ([] if units is None else [units]):
            slide = flat @ np.linalg.lstsq(measure @ flat, measure @ theta, rcond=1e-10)[0]
            # In extreme units the slide can be so long that rounding would spoil the fit.
            if np.linalg.norm(slide * lengths) <= 1e5 * np.linalg.norm(theta * lengths):
                theta = theta - slide
        return theta, rank

    @cached_property
    def best(self) -> Array:
        return self.bottom()[0]

    @cached_property
    def rank(self) -> int:
        return self.bottom()[1]

    @cached_property
    def least_loss(self) -> float:
        return float(self.loss(self.best))

    @cached_property
    def _svd(self) -> tuple[Array, Array, Array]:
        return np.linalg.svd(self.X, full_matrices=False)

    @property
    def curvatures(self) -> Array:
        """The eigenvalues μ of H = XᵀX/m, largest first. H is never formed: it loses digits."""
        return self._svd[1] ** 2 / self.m

    @property
    def directions(self) -> Array:
        """The eigenvectors of H, one to a row."""
        return self._svd[2]

    @property
    def eta_limit(self) -> float:
        """Descent settles only if η is below this, equation (7.6)."""
        return float(2 / self.curvatures[0]) if self.curvatures[0] else np.inf

    @property
    def best_eta(self) -> float:
        """Equation (7.7)."""
        return float(2 / (self.curvatures[0] + self.curvatures[-1]))

    @property
    def condition_number(self) -> float:
        """κ, equation (7.8)."""
        return float(self.curvatures[0] / self.curvatures[-1]) if self.curvatures[-1] else np.inf

    @property
    def best_momentum(self) -> tuple[float, float]:
        """The η and β with which momentum settles soonest, equation (9.5)."""
        steep, gentle = np.sqrt(self.curvatures[[0, -1]]).tolist()
        return 4 / (steep + gentle) ** 2, ((steep - gentle) / (steep + gentle)) ** 2

    def stability(self, eta: float, momentum: float = 0.0) -> str:
        """Whether η is "below", "at" or "above" the limit of equation (9.4)."""
        excess = eta / (self.eta_limit * (1 + momentum)) - 1
        return "at" if abs(excess) < 1e-12 else "above" if excess > 0 else "below"

    def theta_after(self, eta: float, steps: ArrayLike, start: Array | None = None) -> Array:
        """Where plain descent is after each number of steps, without a loop: equation (7.9)."""
        U, s, Vt = self._svd
        start = np.zeros(self.X.shape[1]) if start is None else start
        to_go = U.T @ (self.y - self.X @ start)
        distance = np.divide(to_go, s, out=np.zeros_like(s), where=s > 0)
        rates = eta * self.curvatures
        if self.stability(eta) == "at":  # or rounding would decide, over 10⁹ steps, if it grows
            rates[rates > 2 - 1e-11] = 2
        with np.errstate(all="ignore"):
            return start + (_share_covered(rates, np.asarray(steps)) * distance) @ Vt


def _share_covered(rates: Array, steps: Array) -> Array:
    """1 − (1 − ημ)ᵏ for each k and each direction, keeping its digits even when ημ is tiny."""
    k = steps[..., None]
    log_factor = np.where(rates < 1, np.log1p(-rates), np.log(rates - 1))
    size_less_one = np.expm1(k * np.maximum(log_factor, -1000))  # finite, so that k = 0 gives 0
    overshot = (rates > 1) & (k % 2 == 1)
    return np.where(overshot, 2 + size_less_one, -size_less_one)
