"""Columns that draw the same curves as the powers of x, but never become alike.

When one x is far from the rest, its high powers dwarf all the others, and rounding wipes out what
tells those columns apart. So we use 1, (x − a), (x − a)(x − b), and so on. Each new node a, b, …
is the x at which the last column is largest, so the next column is zero just there.
This is called the Newton basis at Leja points.
"""

import numpy as np

from .columns import Columns, expand_products
from .inputs import Array
from .solving import Ties, shortest_solution


class Products(Columns):
    def __init__(self, table: Array, degree: int, intercept: bool = True) -> None:
        super().__init__(table, degree, intercept)
        self.nodes, self.scales = np.zeros((2, self.degree, self.n))
        column = np.ones_like(table)
        # With no intercept, every column must be zero at x = 0.
        node = self.x_range[0] if intercept else np.zeros(self.n)
        for k in range(self.degree):
            column *= self._gap(table, node)
            peak = abs(column).argmax(axis=0), np.arange(self.n)
            # Once every x has been a node, the column is zero and needs no scaling.
            self.nodes[k], self.scales[k] = node, np.where(column[peak], abs(column[peak]), 1)
            column /= self.scales[k]
            node = table[peak]
        # Rounding can only hide that one feature is a mix of others, so it takes two to matter.
        self.doubt = self._doubt(table) if self.n > 1 else np.zeros(self.size(self.degree))

    def expansion(self, origin: Array | float = 0.0) -> Array:
        return expand_products(self.nodes - origin, self.scales)

    @np.errstate(all="ignore")  # in extreme units this overflows, and `like` declines the result
    def shortest(self, ties: Ties) -> Array:
        """Among tied fits, the one whose coefficients in x's own units are shortest."""
        size, first = len(ties.theta), int(self.intercept)
        if len(ties.kept) in (0, size):
            return ties.theta
        powers = self._powers_as_columns((size - first) // self.n)
        # The ties obey mixes @ θ = constant. Write that as a rule for the coefficients.
        mixes = ties.mixes[:, first:].reshape(len(ties.kept), -1, self.n)
        rule = np.einsum("rkj,jkp->rpj", mixes, powers[:, 1:, 1:]).reshape(len(mixes), -1)
        if self.intercept:
            ones = ties.mixes[:, :1]
            rule = np.hstack([ones, rule + ones * powers[:, 0, 1:].T.ravel()])
        coefficients = shortest_solution(rule, ties.theta[ties.kept])
        return ties.like(self.multiply_out(powers, coefficients)[-size:])

    def _powers_as_columns(self, degree: int) -> Array:
        """The reverse of `expansion`: entry [j, k, p] is the weight of column k in xⱼᵖ."""
        nodes, scales = self.nodes[:degree].T, self.scales[:degree].T
        powers = np.zeros((self.n, degree + 1, degree + 1))
        powers[:, 0, 0] = 1
        for p in range(degree):  # x times a column is node × that column + scale × the next
            powers[:, :-1, p + 1] = nodes * powers[:, :-1, p]
            powers[:, 1:, p + 1] += scales * powers[:, :-1, p]
        return powers

    def _fill(self, columns: Array, table: Array) -> None:
        """Each column is the one before times (x − node), scaled to be at most 1 on the data."""
        column = np.ones_like(table)
        for k in range(self.degree):
            column *= self._gap(table, self.nodes[k])
            column /= self.scales[k]
            columns[:, k * self.n : (k + 1) * self.n] = column

    def _doubt(self, table: Array) -> Array:
        """How far the rounding of x itself may have moved each column, by the product rule."""
        size, doubt, rounding = np.ones_like(table), np.zeros_like(table), self._rounding(table)
        lengths = []
        for node, scale in zip(self.nodes, self.scales, strict=True):
            gap = abs(self._gap(table, node))
            size, doubt = size * gap / scale, (doubt * gap + size * rounding * (gap > 0)) / scale
            lengths.append(np.linalg.norm(doubt, axis=0))
        return np.append([0.0] * self.intercept, lengths)

    def _gap(self, table: Array, node: Array) -> Array:
        """x − node, where 0.1 + 0.2 and 0.3 count as the same x."""
        gap = table - node
        gap[abs(gap) <= self._rounding(node)] = 0
        return gap

    def _rounding(self, x: Array) -> Array:
        """How far rounding may have moved x: its last digit, unless that is all that varies."""
        low, high = self.x_range
        return np.minimum(1e-15 * abs(x), 1e-5 * (high - low))
