import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from plain import problem
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import mathlearn as ml

pytestmark = pytest.mark.filterwarnings("error")
seeds = st.integers(0, 10**6)


@given(seeds, st.integers(1, 3), st.booleans())
def test_fit_matches_scikit_learn(seed, degree, intercept):
    X, y = problem(seed, m=25, n=2)
    x = X[:, 1:] + 1
    powers = np.hstack([x**p for p in range(1, degree + 1)])
    theirs = LinearRegression(fit_intercept=intercept).fit(powers, y)
    ours = ml.fit(x, y, degree, intercept=intercept)
    assert_allclose(ours.coefficients[intercept:], theirs.coef_, atol=1e-8)
    assert_allclose(ours.predict(x[:3]), theirs.predict(powers[:3]), atol=1e-8)
    assert_allclose(ours.predict(x[0]), theirs.predict(powers[:1]), atol=1e-8)


@pytest.mark.parametrize("scaling", ["none", "x", "columns"])
def test_scaling_is_remembered_and_undone(scaling):
    features, theta, new = ml.Features([3, 5, 9, 10], 3, scaling), [2, -1, 0.5, 3], [0, 7, 40]
    in_own_units = np.polynomial.polynomial.polyval(new, features.coefficients(theta))
    assert_allclose(features.matrix(new) @ theta, in_own_units)


@given(seeds)
def test_ties_give_the_shortest_answer_and_the_rank(seed):
    X, y = problem(seed, n=2)
    dependent = np.column_stack([X, 1.8 * X[:, 1] + 32])
    for matrix, targets in [(dependent, y), (problem(seed, n=5)[0][:3], y[:3])]:
        shortest = np.linalg.pinv(matrix, rcond=1e-12) @ targets
        solution, fit = ml.least_squares(matrix, targets), ml.fit(matrix[:, 1:], targets)
        assert_allclose(solution.theta, shortest, atol=1e-8)
        assert_allclose(fit.coefficients, shortest, atol=1e-8)
        assert solution.rank == fit.rank == 3


@given(
    seeds, st.integers(3, 60), st.sampled_from([(1958, 1), (1.7e9, 86400), (0, 1e-9), (0, 1e12)])
)
def test_training_loss_never_rises_with_degree(seed, m, units):
    x, y = units[0] + units[1] * np.arange(m), problem(seed, m)[1]
    losses = [ml.fit(x, y, degree).loss for degree in range(13)]
    assert np.diff(losses).max() <= 1e-9 * losses[0]
    if m <= 13:
        assert losses[-1] <= 1e-9 * losses[0]


def test_a_power_that_is_constant_is_left_out():
    fit = ml.fit([0.1, 0.3] * 3, [1, 5, 2, 6, 3, 7], 4)
    assert fit.rank == 2
    assert_allclose(fit.predict([0.1, 0.3]), [2, 6])


@pytest.mark.parametrize("ridge", [0, 0.05])
def test_cross_validation_matches_a_scikit_learn_pipeline(ridge):
    X, y = problem(m=40, n=1)
    expected = []
    for degree in (1, 4):
        powers = PolynomialFeatures(degree, include_bias=False)
        steps = StandardScaler(), powers, StandardScaler(), Ridge(alpha=32 * ridge)
        scoring = {"cv": ml.folds(40), "scoring": "neg_mean_squared_error"}
        expected.append(-cross_val_score(make_pipeline(*steps), X[:, 1:], y, **scoring).mean() / 2)
    assert_allclose(ml.cross_validate(X[:, 1], y, [1, 4], ridge=ridge), expected)


def test_folds_hold_each_row_out_once():
    splits = ml.folds(23, 4)
    assert sorted(np.concatenate([valid for _, valid in splits])) == list(range(23))
    assert all(sorted([*train, *valid]) == list(range(23)) for train, valid in splits)


def test_cross_validation_survives_a_category_with_one_member():
    y = np.array([9.0, 1, 1, 1])
    assert ml.cross_validate([1, 0, 0, 0], y, 1, count=4) == pytest.approx(8**2 / 2 / 4)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame, lambda v: np.c_[v]])
def test_every_form_of_input_gives_the_same_answer(form):
    x, y = [1990, 1995, 2001, 2004, 2010, 2011, 2017, 2020], [3, 1, 4, 1, 5, 9, 2, 6]
    clean_x, clean_y = np.array(x, float), np.array(y, float)
    clean_x.flags.writeable = clean_y.flags.writeable = False  # so any change to them would raise
    assert_allclose(ml.fit(form(x), form(y), 6).theta, ml.fit(clean_x, clean_y, 6).theta)
    assert_allclose(ml.design_matrix(form(x), 7, "none")[:, 7], clean_x**7)
    X = ml.design_matrix(x)
    runs = [ml.gradient_descent(X, targets, 0.1, 9) for targets in (form(y), clean_y)]
    assert_allclose(runs[0].losses, runs[1].losses)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ml.fit([1, 2, 3], [1, 2]), "x has 3 rows but y has 2"),
        (lambda: ml.fit([1, np.nan, 3], [1, 2, 3]), r"x has a missing \(NaN\).* index 1"),
        (lambda: ml.fit([1, 2], [1, None]), "y has a missing"),
        (lambda: ml.fit([], []), "x has no rows"),
        (lambda: ml.fit([0.1] * 3, [1, 2, 3]), "x is constant"),
        (lambda: ml.fit([[1, 5], [2, 5]], [1, 2]), "Column 1 of x is constant"),
        (lambda: ml.fit([1, 2], [1, 2], -1), "degree must be a whole number"),
        (lambda: ml.fit([1, 2], [1, 2], 1.5), "degree must be a whole number"),
        (lambda: ml.fit([1, 2], [1, 2], ridge=-1), "ridge"),
        (lambda: ml.fit(["a", "b"], [1, 2]), "x must hold only real numbers"),
        (lambda: ml.fit([1j, 2], [1, 2]), "complex"),
        (lambda: ml.fit(np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "masked"),
        (lambda: ml.fit([1, 2], [[1, 2], [3, 4]]), "y must be one column"),
        (lambda: ml.design_matrix([1e30, 2e30], 12, "none"), "too large"),
        (lambda: ml.design_matrix([1, 2], 1, "all"), "scaling must be"),
        (lambda: ml.loss([[1, 2]], [1], [1]), "theta has 1 entries but X has 2"),
        (lambda: ml.gradient_descent([[1]], [1], 0, 5), "eta .* positive"),
        (lambda: ml.gradient_descent([[1]], [1], 0.1, -5), "iterations"),
        (lambda: ml.gradient_descent([[1]], [1], 0.1, 5, momentum=1), "below 1"),
        (lambda: ml.gradient_descent([[1]], [1], 0.1, 5, batch_size=0), "batch_size"),
        (lambda: ml.folds(3, 5), "3 rows cannot be cut into 5 folds"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_mathematics_loads_no_heavy_library():
    script = "import sys, mathlearn; mathlearn.fit([1, 2], [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "matplotlib", "ipywidgets"} & set(loaded)
