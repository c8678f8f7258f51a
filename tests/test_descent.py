from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from plain import descend, problem
from sklearn.linear_model import Ridge, SGDRegressor

import mathlearn as ml

pytestmark = pytest.mark.filterwarnings("error")
seeds = st.integers(0, 10**6)


@given(seeds, st.sampled_from([0, 0.7]))
def test_gradient_matches_finite_differences(seed, ridge):
    X, y = problem(seed)
    theta = np.random.default_rng(seed).normal(size=4)
    slopes = [
        (ml.loss(X, y, theta + h, ridge=ridge) - ml.loss(X, y, theta - h, ridge=ridge)) / 0.002
        for h in 0.001 * np.eye(4)
    ]
    assert_allclose(ml.gradient(X, y, theta, ridge=ridge), slopes, atol=1e-8)


def test_loss_and_step_match_exact_fractions():
    X, y = [[1, 1], [1, 2], [1, 3]], [2, 3, 7]
    assert ml.loss(X, y, [1, 1]) == pytest.approx(Fraction(9, 6))
    assert list(ml.residuals(X, y, [1, 1])) == [0, 0, -3]
    assert list(ml.step(X, y, [1, 1], 0.25)) == [Fraction(5, 4), Fraction(7, 4)]


@given(
    seed=seeds,
    shape=st.sampled_from([(11, 3), (3, 5), (1, 1), (150, 2), (30, 20)]),
    steps=st.integers(0, 90),
    batch_size=st.sampled_from([None, 1, 4, 70]),
    momentum=st.sampled_from([0, 0.6]),
    ridge=st.sampled_from([0, 0.3]),
    decay=st.sampled_from([0, 0.05]),
    from_zero=st.booleans(),
)
def test_every_route_matches_the_plain_loop(seed, shape, steps, from_zero, **options):
    X, y = problem(seed, *shape)
    options |= {"seed": seed, "start": None if from_zero else X[0]}
    run = ml.gradient_descent(X, y, 0.01, steps, **options)
    path, losses = descend(X, y, 0.01, steps, **options)
    assert_allclose(run.path, path, atol=1e-10)
    assert_allclose(run.losses, losses, atol=1e-10)
    assert (run.steps, run.status) == (steps, "out of steps")


@pytest.mark.parametrize(
    "options", [{}, {"momentum": 0.9}, {"batch_size": 4, "momentum": 0.5, "decay": 1e-3}]
)
def test_a_long_run_matches_the_plain_loop(options):
    X, y = problem()
    run = ml.gradient_descent(X, y, 1e-4, 5000, **options)
    assert_allclose(run.path, descend(X, y, 1e-4, 5000, **options)[0], atol=1e-10)


@given(seeds, st.floats(0.01, 1.3))
def test_closed_form_matches_the_loop_on_both_sides_of_the_limit(seed, share):
    X, y = problem(seed)
    X = np.column_stack([X, X[:, 1], 0 * y])  # two flat directions
    bowl = ml.Bowl.of(X, y)
    path, _ = descend(X, y, share * bowl.eta_limit, 25)
    ours = bowl.theta_after(share * bowl.eta_limit, np.arange(26))
    assert_allclose(ours, path, atol=1e-9 * abs(path).max())


def test_closed_form_keeps_its_digits_for_a_billion_tiny_steps():
    with localcontext(prec=60):
        exact = 5 * (1 - (1 - Decimal("1e-18")) ** 10**9)
    assert ml.Bowl.of([[1.0]], [5.0]).theta_after(1e-18, 10**9) == pytest.approx(
        float(exact), 1e-13
    )


@pytest.mark.parametrize("ridge", [0, 0.3])
def test_sgd_matches_scikit_learn(ridge):
    X, y = problem()
    theirs = SGDRegressor(
        alpha=ridge, learning_rate="constant", eta0=0.02, max_iter=7, tol=None, shuffle=False
    ).fit(X[:, 1:], y)
    ours = ml.gradient_descent(X, y, 0.02, 7 * len(y), batch_size=1, shuffle=False, ridge=ridge)
    assert_allclose(ours.theta, np.r_[theirs.intercept_, theirs.coef_])


def test_ridge_descent_and_closed_form_match_scikit_learn():
    X, y = problem()
    theirs = Ridge(alpha=len(y) * 0.4).fit(X[:, 1:], y)
    expected = np.r_[theirs.intercept_, theirs.coef_]
    assert_allclose(ml.gradient_descent(X, y, 0.2, 2000, ridge=0.4).theta, expected)
    assert_allclose(ml.least_squares(X, y, ridge=0.4).theta, expected)


@pytest.mark.parametrize("momentum", [0, 0.5, 0.9])
def test_the_limit_divides_settling_from_diverging(momentum):
    X, y = problem()
    limit = 2 * (1 + momentum) / np.linalg.eigvalsh(X.T @ X / len(y))[-1]
    below = ml.gradient_descent(X, y, 0.99 * limit, 9000, momentum=momentum, tol=1e-12)
    assert below.status == "converged"
    assert_allclose(below.theta, np.linalg.lstsq(X, y)[0], atol=1e-4)
    assert ml.gradient_descent(X, y, 1.01 * limit, 9000, momentum=momentum).status == "diverged"


def test_best_settings_beat_their_neighbours():
    X, y = problem()
    X[:, 1] *= 6
    bowl = ml.Bowl.of(X, y)

    def miss(eta, momentum=0):
        return np.linalg.norm(descend(X, y, eta, 120, momentum=momentum)[0][-1] - bowl.best)

    assert miss(bowl.best_eta) < min(miss(0.8 * bowl.best_eta), miss(1.02 * bowl.best_eta))
    eta, beta = bowl.best_momentum
    assert miss(eta, beta) < min(miss(0.8 * eta, beta), miss(1.02 * eta, beta), miss(eta, 0.9))


@pytest.mark.parametrize("eta", [2, 2.001, 3, 1e6, 1e300])
@pytest.mark.parametrize("options", [{}, {"batch_size": 1}, {"batch_size": 2, "ridge": 0.1}])
def test_a_level_or_rising_loss_is_never_converged(eta, options):
    X = ml.design_matrix([1, 2, 3, 5])
    run = ml.gradient_descent(X, [2, 3, 7, 8], eta, 500, tol=10, **options)
    assert run.status == ("out of steps" if eta == 2 and not options else "diverged")
    assert np.isfinite(run.losses).all()
    assert len(run.losses) == run.steps + 1


def test_a_ball_turning_on_a_slope_is_not_converged():
    run = ml.gradient_descent([[1.0]], [100.0], 0.01, 9000, momentum=0.99, tol=1)
    assert run.status == "converged"
    assert run.losses[-1] < 50


def test_a_history_too_long_to_keep_is_refused_unless_tol_ends_it():
    X, y = problem()
    with pytest.raises(ValueError, match="too long to keep"):
        ml.gradient_descent(X, y, 0.1, 10**9)
    assert ml.gradient_descent(X, y, 0.1, 10**9, tol=1e-6).status == "converged"
