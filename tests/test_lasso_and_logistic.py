"""The lasso and logistic regression, held to scikit-learn and to plain descent."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from plain import problem
from scipy.optimize import approx_fprime, linprog
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.metrics import log_loss

import mathlearn as ml
from mathlearn.numerics import network
from mathlearn.numerics.lasso import soft_threshold

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeds = st.integers(0, 10**6)


def alike_columns(seed, m, n):
    X, y = problem(seed, m, n)
    x = (X[:, 1:] + 2 * X[:, 1:2]) * np.geomspace(0.01, 100, n) + 50
    return x, y + 3 * X[:, 1]


@given(seeds, st.sampled_from([(30, 1), (40, 6), (10, 25)]), st.sampled_from([0.02, 0.3, 9]))
def test_lasso_matches_scikit_learn(seed, shape, penalty):
    x, y = alike_columns(seed, *shape)
    Z = (x - x.mean(axis=0)) / x.std(axis=0)
    theirs = Lasso(alpha=penalty, tol=1e-13, max_iter=10**6).fit(Z, y)
    ours = ml.fit_lasso(x, y, penalty)
    assert_allclose(ours.coefficients[1:] * x.std(axis=0), theirs.coef_, atol=1e-6)
    assert list(ours.coefficients[1:] == 0) == list(theirs.coef_ == 0)
    assert_allclose(ours.predict(x), theirs.predict(Z), atol=1e-6)
    assert_allclose(ours.coefficients[0] + x @ ours.coefficients[1:], ours.predict(x), atol=1e-6)


def test_lasso_is_where_descent_ends():
    x, y = alike_columns(0, 40, 4)
    X, amounts = ml.design_matrix(x), 0.2 * 0.4 * (np.arange(5) > 0)
    path = ml.descend(
        lambda t: X.T @ (X @ t - y) / 40,
        X[0],
        0.2,
        3000,
        after=lambda t: soft_threshold(t, amounts),
    )
    assert_allclose(ml.fit_lasso(x, y, 0.4).theta, path[-1], atol=1e-9)
    assert_allclose(ml.fit_lasso(x, y, 0).coefficients, ml.fit(x, y).coefficients)


@given(seeds, st.sampled_from([1e-9, 1e-4, 0.2]), st.sampled_from([4, 30]))
def test_lasso_meets_its_conditions_with_redundant_columns(seed, penalty, m):
    x, y = alike_columns(seed, m, 3)
    x = np.column_stack([x, 2020 + x[:, 0], x[:, 1] + x[:, 2], x[:, 0] ** 2, -x[:, 2]])
    theta = ml.fit_lasso(x, y, penalty).theta
    slopes, signs = ml.gradient(ml.design_matrix(x), y, theta)[1:], np.sign(theta[1:])
    assert abs(slopes).max() <= penalty + 1e-8
    assert_allclose(slopes[signs != 0], -penalty * signs[signs != 0], atol=1e-8)


@given(seeds, st.sampled_from([0, 0.05]), st.sampled_from([1, 2]))
def test_logistic_matches_scikit_learn(seed, ridge, degree):
    x, y = alike_columns(seed, 150, 3)
    y, Z = y > 2, ml.design_matrix(x, degree)[:, 1:]
    strength = 1 / (150 * ridge) if ridge else np.inf
    theirs = LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    ours = ml.fit_logistic(x, y, degree, ridge=ridge)
    assert_allclose(ours.theta, np.append(theirs.intercept_, theirs.coef_), atol=1e-6)
    assert ours.loss == pytest.approx(log_loss(y, theirs.predict_proba(Z)))
    powers = ml.design_matrix(x, degree, "none")
    assert_allclose(powers @ ours.coefficients, theirs.decision_function(Z), atol=1e-4)
    assert_allclose(ours.predict(x), theirs.predict_proba(Z)[:, 1], atol=1e-7)


def test_separable_classes_are_refused_just_when_a_linear_program_separates_them():
    rng, verdicts = np.random.default_rng(0), []
    for trial in range(300):
        x = rng.integers(0, 4, (12, 2)) if trial % 2 else rng.lognormal(0, 2, (12, 2))
        y = np.argsort(np.argsort(x[:, 0] + rng.normal(0, 0.7, 12))) > 5
        margins = ml.design_matrix(x) * (2 * y - 1)[:, None]
        separable = (
            linprog(-margins.sum(axis=0), -margins, np.zeros(12), bounds=(-1, 1)).fun < -1e-7
        )
        if separable:
            with pytest.raises(ValueError, match="separable"):
                ml.fit_logistic(x, y)
        fit = ml.fit_logistic(x, y, ridge=0.01 * separable)
        assert np.mean(fit.predict(x)) == pytest.approx(0.5)
        verdicts.append(separable)
    assert 50 < sum(verdicts) < 250


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ml.fit_logistic([1, 2, 3], [1, 1, 1]), "one class"),
        (lambda: ml.fit_logistic([1, 2, 3], [1, 2, 1]), "must be 0 or 1"),
        (lambda: ml.fit_logistic([1, 2, 2, 3], [0, 0, 1, 1]), "separable"),
        (lambda: ml.fit_logistic([[1, 2], [2, 4], [3, 6]], [0, 1, 0]), "many fits tie"),
        (lambda: ml.fit_lasso([1, 2, 3], [1, 2, 1], -1), "penalty"),
    ],
)
def test_what_has_no_answer_gets_a_sentence(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@given(seeds, st.integers(1, 5))
def test_backpropagation_matches_finite_differences(seed, units):
    rng = np.random.default_rng(seed)
    (x, y), params = rng.normal(size=(2, 9)), rng.normal(size=3 * units + 1)
    slopes = approx_fprime(params, lambda p: np.mean((network.predict(p, x) - y) ** 2) / 2)
    assert_allclose(network.gradient(params, np.array([x, x**0]), y), slopes, atol=1e-5)
