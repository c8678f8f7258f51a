"""The value of a parsed expression. Vectors are columns, and shapes must fit as on paper."""

import math
import re
from operator import eq, ge, gt, le, lt

import numpy as np
from lark.visitors import Interpreter

from .grammar import SYMBOL

INEQUALITIES = {"<": lt, r"\le": le, ">": gt, r"\ge": ge}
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
        if tree.children[0] in set(INDICES):
            return self.indices[tree.children[0]]
        name, entry = self.locate(tree.children[0])
        value = self.world[name]
        for position in entry:
            value = value[position]
        return value

    def locate(self, symbol):
        """A symbol's name in the world, and which entry of its value is meant."""
        parts = re.fullmatch(SYMBOL, symbol).groupdict("")
        name = parts["letter"] + parts["kind"] + parts["mark"]
        index, sample, step = parts["index"], parts["sample"], parts["step"]
        if name not in self.world.own:
            sample = sample or "i" * (name in PER_SAMPLE)
            index = index or "j" * (name in PER_DIRECTION)
            name = INDEXED.get(name, name) if index and not step else name
        entry = [self.whole(step)] if step else []
        entry += [self.whole(sample + "-1")] if sample else []
        return name + "[k]" * bool(step), (*entry, *self.positions(index))

    def positions(self, index):
        """Samples are counted from 1, and parameters from 0 unless there is no intercept."""
        first = self.world["first index"]
        return tuple(
            self.whole(letter) - (first if letter.isdigit() else letter == "i")
            for letter in index.strip("_{}")
        )

    def entry(self, tree):
        whole, index = tree.children
        return self.values([whole])[0][self.positions(index)]

    def whole(self, text):
        """An index such as k+1."""
        terms = re.findall(r"([+-]?)(\w)", text)
        total = sum(int(sign + "1") * int(self.indices.get(term, term)) for sign, term in terms)
        if total < 0:
            raise IndexError(f"{text} is out of range")
        return total

    def call(self, tree):
        name, *arguments = tree.children
        return self.world[f"{name}()"](*map(_flat, self.values(arguments)))

    def add(self, tree):
        return np.add(*_same_shape(self.values(tree.children)))

    def subtract(self, tree):
        return np.subtract(*_same_shape(self.values(tree.children)))

    def negative(self, tree):
        return -self.values(tree.children)[0]

    def multiply(self, tree):
        left, right = self.values(tree.children)
        return left @ right if np.ndim(left) and np.ndim(right) else left * right

    def elementwise(self, tree):
        return np.multiply(*_same_shape(self.values(tree.children)))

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

    def absolute(self, tree):
        return np.abs(*self.values(tree.children))

    def sum_of_sizes(self, tree):
        return np.sum(self.absolute(tree))

    def matrix(self, tree):
        return [[_scalar(entry) for entry in self.values(row.children)] for row in tree.children]

    def cases(self, tree):
        for value, *conditions in (case.children for case in tree.children):
            if all(self.is_met(condition) for condition in conditions):
                return self.values([value])[0]
        raise ValueError("none of the cases applies")

    def is_met(self, condition):
        sides, relations = self.values(condition.children[::2]), condition.children[1::2]
        tests = INEQUALITIES | {"=": eq}
        return all(tests[relation](*sides[k : k + 2]) for k, relation in enumerate(relations))

    def terms(self, term, letter, values):
        return [evaluate(term, self.world, self.indices | {letter: v}) for v in values]

    def terms_between(self, tree):
        letter, first, last, term = tree.children
        first, last = map(round, self.values([first, last]))
        return self.terms(term, str(letter), range(first, last + 1))

    def for_each_sample(self, term):
        return self.terms(term, "i", range(1, self.world["m"] + 1))

    def sum_between(self, tree):
        return sum(self.terms_between(tree))

    def product_between(self, tree):
        return math.prod(map(_scalar, self.terms_between(tree)))

    def sum_over_set(self, tree):
        rows, term = tree.children
        return sum(self.terms(term, "i", self.world[str(rows)]))

    def sum_over_samples(self, tree):
        return sum(self.for_each_sample(*tree.children))

    def sum_over_directions(self, tree):
        return sum(self.terms(tree.children[0], "j", range(len(self.world[r"\mu"]))))

    def outcomes(self, term):
        """A term's equally likely values: one for each sample, unless the world lists others."""
        if worlds := self.world["other worlds"]:
            return np.array([evaluate(term, each, self.indices) for each in worlds])
        return np.array(self.for_each_sample(term))

    def expectation(self, tree):
        return self.outcomes(*tree.children).mean(axis=0)

    def covariance(self, tree):
        """Of one term with itself, it is the variance. Of a vector, it is a matrix."""
        values = [self.outcomes(term) for term in tree.children]
        centred = [(each - each.mean(axis=0)).reshape(len(each), -1) for each in values]
        return centred[0].T @ centred[-1] / len(centred[0])

    def limit(self, tree):
        return evaluate(tree.children[0], self.world.but({"h": 1e-8}), self.indices)

    def derivative(self, tree):
        term, variable = tree.children
        return self.slopes(term, *self.locate(variable))

    def derivative_of(self, tree):
        return self.derivative(tree.__class__("derivative", tree.children[::-1]))

    def gradient_of(self, tree):
        return self.slopes(tree.children[0], r"\theta", ())

    def slopes(self, term, name, entry):
        """Central differences, which owe nothing to the formulas being checked.

        By a whole vector or matrix, there is one slope for each of its entries.
        """
        here = np.array(self.world[name], dtype=float)
        if here.ndim > len(entry):
            return [self.slopes(term, name, (*entry, k)) for k in range(here.shape[len(entry)])]
        step = np.zeros_like(here)
        step[entry] = 1e-5
        above, below = (
            evaluate(term, self.world.but({name: here + side * step}), self.indices)
            for side in (1, -1)
        )
        return (above - below) / 2e-5


def _flat(value):
    """A column as NumPy code expects it."""
    return value[:, 0] if np.ndim(value) and value.shape[1] == 1 else value


def _same_shape(values):
    if np.shape(values[0]) != np.shape(values[1]):
        raise ValueError(f"shapes {np.shape(values[0])} and {np.shape(values[1])} cannot be added")
    return values


def _scalar(value):
    if np.ndim(value):
        raise ValueError(f"shape {np.shape(value)} stands where a number is needed")
    return value
