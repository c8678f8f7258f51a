"""The value of a parsed expression. Vectors are columns, and shapes must fit as on paper."""

import re

import numpy as np
from lark.visitors import Interpreter

from .grammar import SYMBOL

INDICES = "ijkl"
PER_SAMPLE = {"x", "z", r"e_\text{new}"}  # written without (i), these mean the current sample's
INDEXED = {"x": "X", "J": "J_l", r"\rho": r"\rho_l"}  # an index changes what these mean
PER_DIRECTION = {r"\mu", "c"}  # written without j, these mean the current direction's


def evaluate(tree, world, indices=None):
    return _tidy(_Evaluator(world, indices or world["indices"]).visit(tree))


def _tidy(value):
    value = np.asarray(value, dtype=float)
    return value.item() if value.size == 1 else value.reshape(len(value), -1)


class _Evaluator(Interpreter):
    def __init__(self, world, indices):
        self.world, self.indices = world, indices

    def values(self, trees):
        return [evaluate(tree, self.world, self.indices) for tree in trees]

    def number(self, tree):
        return float(tree.children[0])

    def symbol(self, tree):
        parts = re.fullmatch(SYMBOL, tree.children[0]).groupdict("")
        name, index, sample = (
            parts["letter"] + parts["kind"] + parts["mark"],
            parts["index"],
            parts["sample"],
        )
        if name in set(INDICES):
            return self.indices[name]
        sample = sample or "i" * (name in PER_SAMPLE)
        index = index.strip("{}") or "j" * (name in PER_DIRECTION)
        if parts["step"]:
            value = self.world[name + "[k]"][self.whole(parts["step"])]
        else:
            value = self.world[INDEXED.get(name, name) if index else name]
        if sample:
            value = value[self.whole(sample + "-1")]
        for letter in index:
            value = value[
                self.whole(letter) - (self.world["first index"] if letter.isdigit() else 0)
            ]
        return value

    def whole(self, text):
        """An index such as k+1."""
        terms = re.findall(r"([+-]?)(\w)", text)
        total = sum(int(sign + "1") * int(self.indices.get(term, term)) for sign, term in terms)
        if total < 0:
            raise IndexError(f"{text} is out of range")
        return total

    def call(self, tree):
        name, *arguments = tree.children
        return self.world[f"{name}()"](
            np.concatenate([np.ravel(a) for a in self.values(arguments)])
        )

    def add(self, tree):
        return np.add(*_same_shape(self.values(tree.children)))

    def subtract(self, tree):
        return np.subtract(*_same_shape(self.values(tree.children)))

    def negative(self, tree):
        return -self.values(tree.children)[0]

    def multiply(self, tree):
        left, right = self.values(tree.children)
        return left @ right if np.ndim(left) and np.ndim(right) else left * right

    def divide(self, tree):
        above, below = self.values(tree.children)
        return np.divide(above, _scalar(below))

    def power(self, tree):
        base, exponent = self.values(tree.children)
        if np.ndim(base) and exponent == -1:
            return np.linalg.inv(base)
        return np.power(_scalar(base), _scalar(exponent))

    def root(self, tree):
        return np.sqrt(_scalar(*self.values(tree.children)))

    def transpose(self, tree):
        return np.transpose(*self.values(tree.children))

    def norm(self, tree):
        return np.linalg.norm(*self.values(tree.children))

    def matrix(self, tree):
        return [[_scalar(entry) for entry in self.values(row.children)] for row in tree.children]

    def total(self, term, letter, values):
        return sum(evaluate(term, self.world, self.indices | {letter: v}) for v in values)

    def sum_between(self, tree):
        letter, first, last, term = tree.children
        first, last = map(round, self.values([first, last]))
        return self.total(term, str(letter), range(first, last + 1))

    def sum_over_batch(self, tree):
        return self.total(tree.children[0], "i", self.world["B"])

    def sum_over_directions(self, tree):
        return self.total(tree.children[0], "j", range(len(self.world[r"\mu"])))

    def expectation(self, tree):
        """The mean over equally likely outcomes: samples, unless the world lists others."""
        if outcomes := self.world["outcomes"]:
            return np.mean([evaluate(*tree.children, self.world.but(each)) for each in outcomes])
        m = self.world["m"]
        return self.total(tree.children[0], "i", range(1, m + 1)) / m

    def limit(self, tree):
        return evaluate(tree.children[0], self.world.but({"h": 1e-8}), self.indices)

    def derivative(self, tree):
        term, variable = tree.children
        parts = re.fullmatch(SYMBOL, variable)
        return self.slope(term, parts["letter"], self.whole(parts["index"] or "0"))

    def derivative_of(self, tree):
        return self.derivative(tree.__class__("derivative", tree.children[::-1]))

    def gradient_of(self, tree):
        size = len(self.world[r"\theta"])
        return [self.slope(tree.children[0], r"\theta", j) for j in range(size)]

    def slope(self, term, name, index):
        """A central difference, which owes nothing to the formulas being checked."""
        here = np.atleast_1d(self.world[name])
        nudge = 1e-4 * np.eye(len(here))[index]
        above, below = (
            evaluate(term, self.world.but({name: here + side * nudge}), self.indices)
            for side in (1, -1)
        )
        return (above - below) / 2e-4


def _same_shape(values):
    if np.shape(values[0]) != np.shape(values[1]):
        raise ValueError(f"shapes {np.shape(values[0])} and {np.shape(values[1])} cannot be added")
    return values


def _scalar(value):
    if np.ndim(value):
        raise ValueError(f"shape {np.shape(value)} stands where a number is needed")
    return value
