"""The exact fit on awkward data, held to exact fractions."""

import re
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from plain import problem
from sklearn.linear_model import Ridge

import mathlearn as ml
from mathlearn.numerics.exact import ExactFits
from mathlearn.numerics.formula import NO_FORMULA

pytestmark = pytest.mark.filterwarnings("error")

FAR = np.array([*range(1, 11), 9999.0]), np.append(np.sin(np.arange(1, 11)), 0)
DOSES = np.repeat([0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000], 2)


def skewed(seed, n=1):
    rng = np.random.default_rng(seed)
    return rng.lognormal(0, 2.5, (30, n)).round(3), rng.normal(size=30).round(2)


def raw_powers(x, degree):
    rows = np.reshape(x, (len(x), -1)).tolist()
    powers = range(1, degree + 1)
    return np.array(
        [[Fraction(1)] + [Fraction(v) ** p for p in powers for v in row] for row in rows]
    )


def solved(A, b):
    rows = np.column_stack([A, b])
    for i in range(len(rows)):
        rows[i] /= rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] -= rows[j, i] * rows[i]
    return rows[:, -1]


def by_fractions(x, y, degree):
    """The least loss and the predictions."""
    X, y = raw_powers(x, degree), np.array([Fraction(v) for v in y])
    predictions = X @ solved(X.T @ X, X.T @ y)
    return float(sum((predictions - y) ** 2) / (2 * len(y))), predictions.astype(float)


def evaluate(text, x):
    """What a reader gets by typing the formula into Python."""
    plain = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−×", "-0123456789-*", ",")
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f".0**{power[0]}", text).translate(plain)
    text = re.sub(r"(?<=[x)])\.0", "", text).replace("*10.0**", "e")
    return eval(re.sub(r"(?<=\d) (?=[x(])", "*", text), {"x": x}) + 0 * x


@pytest.mark.parametrize(
    ("x", "y", "degrees"),
    [
        (*FAR, [5, 6, 8, 9]),
        (DOSES, np.cos(np.arange(24)), [4, 8, 11]),
        *[(*skewed(seed), [7, 12]) for seed in range(4)],
        (*skewed(4, n=2), [6]),
        (1.7e15 + np.arange(20), np.cos(np.arange(20) ** 2), [1, 12]),
        (np.arange(5), 1.7e15 + np.array([0, 1, 3, 3, 4]), [1]),
    ],
)
def test_the_loss_is_the_least_on_skewed_x(x, y, degrees):
    fits = ExactFits(x, y, 12)
    for degree in degrees:
        least, predictions = by_fractions(x, y, degree)
        for fit in (ml.fit(x, y, degree), fits.at(degree)):
            assert fit.loss == pytest.approx(least, rel=1e-7, abs=0)
            assert fit.rank == len(fit.coefficients)
            assert_allclose(fit.predict(x), predictions, rtol=1e-15, atol=1e-8)


def test_a_large_offset_does_not_hide_a_slope():
    x = 1.7e15 + np.arange(5)
    assert ml.fit(x, range(5)).coefficients[1] == pytest.approx(1)
    assert ml.fit(x, range(5), ridge=1).coefficients[1] == pytest.approx(0.5)
    assert_allclose(ml.design_matrix(x), ml.design_matrix(range(5)), atol=1e-12)


@pytest.mark.parametrize("offset", [2020, 1e6, 1.7e9])
@pytest.mark.parametrize("degree", [1, 3])
def test_a_shifted_copy_of_a_column_is_redundant(offset, degree):
    u, y = np.random.default_rng(0).random((2, 40))
    alone = ml.fit(u, y, degree)
    for x in (np.column_stack([offset + u, u]), np.column_stack([u, offset + u])):
        fit = ml.fit(x, y, degree)
        assert fit.rank == degree + 1
        assert_allclose(fit.predict(x), alone.predict(u), atol=1e-5)
        if degree == 1:
            assert abs(fit.coefficients[1:]).max() < 1


def test_values_that_differ_only_by_rounding_are_one_x():
    fit = ml.fit([0.3, 0.1 + 0.2, 1], [1, 3, 5], 2)
    assert fit.rank == 2
    assert_allclose(fit.predict([0.3, 1]), [2, 5])


@pytest.mark.parametrize("start", [1, -2, 2000])
def test_tied_polynomials_give_the_shortest_coefficients(start):
    x, y = start + np.arange(5), [1, 3, 2, 5, 4]
    X = raw_powers(x, 7)
    shortest = (X.T @ solved(X @ X.T, y)).astype(float)
    reach = float(x.max()) ** np.arange(8)  # compare whole terms, since they round together
    terms = ml.fit(x, y, 7).coefficients * reach
    assert_allclose(terms, shortest * reach, atol=1e-11 * abs(terms).max())


@pytest.mark.parametrize("options", [{}, {"ridge": 0.1}, {"intercept": False}])
def test_theta_is_the_same_curve(options):
    X, y = problem(m=30, n=2)
    x = np.column_stack([X[:, 1] + 3, np.arange(30) % 2])
    fit = ml.fit(x, y, 3, **options)
    assert_allclose(fit.features.matrix(x) @ fit.theta, fit.predict(x), atol=1e-9)


@pytest.mark.parametrize(
    ("x", "y", "degree"), [(np.arange(1, 6), np.array([1, 3, 2, 5, 4]), 6), (*skewed(0), 9)]
)
def test_cross_validation_agrees_with_fit(x, y, degree):
    misses = [
        np.mean((ml.fit(x[train], y[train], degree).predict(x[valid]) - y[valid]) ** 2) / 2
        for train, valid in ml.folds(len(y))
    ]
    assert ml.cross_validate(x, y, [degree, 12])[0] == pytest.approx(np.mean(misses))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("x", "y", "written"),
    [
        (np.arange(2000.0, 2005), [2, 4, 7, 8, 12], 4),
        (np.arange(1958.0, 2000), np.sin(np.arange(42) / 5), 12),
        (1.7e15 + np.arange(9), np.sin(np.arange(9)), 6),
        (1e-9 * np.arange(-7, 20), 1e7 + np.sin(np.arange(27)), 6),
        (*FAR, 2),
        (DOSES, np.cos(np.arange(24)), 3),
        *[(*skewed(seed), 3) for seed in range(6)],
    ],
)
def test_a_printed_formula_reproduces_the_fit(x, y, written, intercept):
    points = np.append(x, np.linspace(x.min(), x.max(), 50))
    for degree in range(1, 13):
        fit = ml.fit(x, y, degree, intercept=intercept)
        if fit.formula() == NO_FORMULA:
            assert degree > written
        else:
            miss = evaluate(fit.formula(), points) - fit.predict(points)
            assert abs(miss).max() <= 1e-6 * np.ptp(y)


def test_a_curve_that_no_powers_can_hold_gets_a_sentence():
    assert ml.fit(*FAR, 8).formula(left="y = ") == NO_FORMULA


@pytest.mark.parametrize("celsius", [np.arange(0, 101, 10.0), np.linspace(36, 41, 14)])
@pytest.mark.parametrize("degree", [1, 2, 5])
def test_a_formula_has_no_terms_made_of_rounding(celsius, degree):
    assert ml.fit(celsius, 1.8 * celsius + 32, degree).formula() == "32 + 1.8 x"
    assert ml.fit(celsius, -2 * celsius, degree).formula(["C"], left="y = ") == "y = −2 C"


def peak_megabytes(call):
    tracemalloc.start()
    result = call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak / 1e6


@pytest.mark.parametrize("ridge", [0, 0.5])
def test_a_wide_table_costs_little(ridge):
    X, y = problem(m=20, n=4000)
    coefficients, peak = peak_megabytes(lambda: ml.fit(X[:, 1:], y, ridge=ridge).coefficients)
    assert peak < 20
    if ridge:
        spread = X[:, 1:].std(axis=0)
        expected = Ridge(alpha=20 * ridge).fit(X[:, 1:] / spread, y).coef_ / spread
    else:
        expected = (np.linalg.pinv(X) @ y)[1:]
    assert_allclose(coefficients[1:], expected, atol=1e-10)


def test_leave_one_out_holds_one_fold_at_a_time():
    assert peak_megabytes(lambda: sum(len(t) for t, _ in ml.folds(8000, 8000)))[1] < 5
    X, y = problem(m=600, n=1)
    loss, peak = peak_megabytes(lambda: ml.cross_validate(X[:, 1], y, 1, count=600))
    hat = X @ np.linalg.pinv(X)
    assert loss == pytest.approx(np.mean(((y - hat @ y) / (1 - hat.diagonal())) ** 2) / 2)
    assert peak < 1.5  # all the folds together would take 2.9
