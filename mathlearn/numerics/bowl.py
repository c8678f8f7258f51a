"""The loss as a bowl: its curvatures, its bottom, and descent on it in closed form (lesson 07)."""

from __future__ import annotations  # so that `??` shows short names of types

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_non_negative, as_samples
from .model import penalties
from .shortcuts.closed_form import share_covered
from .solving import Ties, solve


class Bowl:
    """J(θ) for one data set, held in a few rows however many samples there are.

    Rotating the residual vector keeps its length, and so keeps J. A QR factorisation finds the
    rotation that leaves only n + 2 rows of [X y] non-zero. Those rows are `X` and `y` here.
    """

    def __init__(self, X: Array, y: Array, m: int, shrunk: Array) -> None:
        self.X, self.y, self.m = X, y, m
        self.shrunk = shrunk  # 1 for each parameter that ridge would shrink, and 0 for a free one

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, ridge: float = 0.0) -> Bowl:
        X, y = as_samples(X, y)
        rows = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
        return cls(rows[:, :-1], rows[:, -1], len(y), penalties(X, 1)).penalised(ridge)

    def penalised(self, ridge: float) -> Bowl:
        """Add ridge's penalty to J, as one more row for each parameter that asks for θⱼ = 0."""
        if not as_non_negative(ridge, "ridge (λ)"):
            return self
        X = np.vstack([self.X, np.diag(np.sqrt(self.m * ridge * self.shrunk))])
        return Bowl(X, np.append(self.y, 0 * self.shrunk), self.m, self.shrunk)

    def first(self, columns: int) -> Bowl:
        """The bowl of a smaller model that uses only the first columns of X."""
        return Bowl(self.X[:, :columns], self.y, self.m, self.shrunk[:columns])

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

    @cached_property
    def _ties(self) -> Ties:
        return solve(self.X, self.y)

    @cached_property
    def best(self) -> Array:
        """The θ of least loss. Where many tie, the shortest."""
        return self._ties.shortest()

    @property
    def rank(self) -> int:
        return len(self._ties.kept)

    def ridge_theta(self, ridge: float) -> tuple[Array, int]:
        """The θ of least penalised loss and the rank, at a cost that follows the size of X."""
        size, free = len(self.shrunk), int((self.shrunk == 0).sum())
        if not ridge or size <= len(self.X):
            bowl = self.penalised(ridge)
            return bowl.best, bowl.rank
        # The shrunk part of θ is a mix of X's rows, so a few rows leave only a few unknowns.
        Q, R = np.linalg.qr(self.X[:, free:].T)
        X = np.hstack([self.X[:, :free], R.T])
        few = Bowl(X, self.y, self.m, self.shrunk[: X.shape[1]]).penalised(ridge).best
        return np.append(few[:free], Q @ few[free:]), size

    def ridge_thetas(self, lambdas: Array) -> Array:
        """Equation (11.4) for many λ at once. It needs standardised columns and λ ≥ 10⁻⁸."""
        left = self.X.T @ self.X + self.m * lambdas[:, None, None] * np.diag(self.shrunk)
        return np.linalg.solve(left, self.X.T @ self.y)

    @cached_property
    def least_loss(self) -> float:
        return float(self.loss(self.best))

    @cached_property
    def _svd(self) -> tuple[Array, Array, Array]:
        return np.linalg.svd(self.X, full_matrices=False)

    @cached_property
    def curvatures(self) -> Array:
        """The eigenvalues μ of H = XᵀX/m, largest first. H is never formed: it loses digits."""
        curved = self._svd[1][: self.rank] ** 2 / self.m
        return np.append(curved, np.zeros(self.X.shape[1] - self.rank))  # the rest are flat

    @cached_property
    def directions(self) -> Array:
        """The eigenvectors of H, one to a row."""
        return np.linalg.svd(self.X)[2]

    @property
    def eta_limit(self) -> float:
        """Descent settles only if η is below this, equation (7.6)."""
        steepest = self._svd[1][0] ** 2 / self.m
        return float(2 / steepest) if steepest else np.inf

    @property
    def best_eta(self) -> float:
        """Equation (7.7). A flat direction has no say, since the loss never changes along it."""
        return float(2 / (self.curvatures[0] + self.curvatures[self.rank - 1]))

    @property
    def condition_number(self) -> float:
        """κ, equation (7.8)."""
        return float(self.curvatures[0] / self.curvatures[-1]) if self.curvatures[-1] else np.inf

    @property
    def best_momentum(self) -> tuple[float, float]:
        """The η and β with which momentum settles soonest, equation (9.5)."""
        steep, gentle = np.sqrt(self.curvatures[[0, self.rank - 1]]).tolist()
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
        rates = eta * (s**2 / self.m)
        if self.stability(eta) == "at":  # or rounding would decide, over 10⁹ steps, if it grows
            rates[rates > 2 - 1e-11] = 2
        with np.errstate(all="ignore"):
            return start + (share_covered(rates, np.asarray(steps)) * distance) @ Vt
