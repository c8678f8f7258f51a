from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.oinspect import Inspector
from numpy.testing import assert_allclose
from plain import descend, problem
from sklearn.linear_model import Ridge, SGDRegressor

import mathlearn as ml
from mathlearn.numerics.batches import Batches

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


def by_descend(X, y, eta, steps, *, batch_size, momentum, ridge, decay, seed, start):
    m = len(y)
    batches = enumerate(Batches(m, min(batch_size or m, m), True, seed).take(steps))

    def slope(theta):
        k, rows = next(batches)
        rows = rows[rows < m]
        return ml.gradient(X[rows], y[rows], theta, ridge=ridge) / (1 + decay * k)

    return ml.descend(slope, 0 * X[0] if start is None else start, eta, steps, momentum=momentum)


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
    assert_allclose(run.path, by_descend(X, y, 0.01, steps, **options), atol=1e-10)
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


def test_a_stall_is_not_convergence():
    years = np.arange(2000.0, 2020)
    X, y = ml.design_matrix(years, 1, "none"), 0.2 * (years - 2000)
    for tol in (1e-9, 1e-3, 1):
        assert ml.gradient_descent(X, y, 1e-7, 9000, tol=tol).status == "stalled"
    for tol in (0, 1e-9, 1e-4):
        for targets in (y, y + np.sin(years), 0 * y + 3):
            run = ml.gradient_descent(ml.design_matrix(years), targets, 0.02, 9000, tol=tol)
            assert run.status == "converged"


def test_decay_that_comes_too_late_is_divergence():
    X, y = ml.design_matrix([1, 2, 3]), [1, 2, 3.5]
    run = ml.gradient_descent(X, y, 4, 12, decay=0.1)
    assert run.losses[-1] > 1000 * run.losses[0]
    assert run.status == "diverged"
    assert ml.gradient_descent(X, y, 4, 200, decay=0.1).status == "out of steps"


def test_only_the_first_column_can_be_the_intercept():
    assert list(ml.gradient([[1, 1]], [0], [1, 2], ridge=1)) == [3, 5]
    assert ml.loss([[1, 1]], [0], [1, 2], ridge=1) == 6.5
    assert_allclose(ml.least_squares([[1, 1]], [3], ridge=1).theta, [3, 0], atol=1e-12)


@pytest.mark.parametrize("X", [[[1, 2]], [[1, 2], [2, 4], [0.1, 0.2]]])
def test_a_flat_direction_makes_the_condition_number_infinite(X):
    bowl = ml.Bowl.of(X, np.ones(len(X)))
    assert bowl.condition_number == np.inf
    assert bowl.curvatures[1] == 0
    assert_allclose(X @ bowl.directions[1], 0, atol=1e-12)
    assert_allclose(bowl.theta_after(bowl.best_eta, 1), bowl.best)


def test_descend_adjusts_after_each_step_and_marks_an_overflow():
    path = ml.descend(lambda theta: theta + 4, [4], 0.25, 3, after=lambda t: np.maximum(t, 0))
    assert path.tolist() == [[4], [2], [0.5], [0]]
    assert np.isnan(ml.descend(lambda theta: theta, [1], 1e200, 3)[2:]).all()
    with pytest.raises(ValueError, match="gradient must return one number for each"):
        ml.descend(lambda theta: 1.0, [0, 0], 0.1, 1)


def test_no_signature_spells_out_numpys_types():
    for name in ml.__all__:
        each = getattr(ml, name)
        if getattr(each, "__module__", "").startswith("mathlearn.numerics"):
            assert "numpy" not in Inspector(theme_name="nocolor")._getdef(each, name), name


def test_descend_refuses_a_value_in_place_of_a_function():
    with pytest.raises(ValueError, match="gradient must be a function"):
        ml.descend([1, 2], [0, 0], 0.1, 3)
    with pytest.raises(ValueError, match="after must be a function"):
        ml.descend(lambda theta: theta, [0, 0], 0.1, 3, after=0.5)


def test_errors_are_translated_but_statuses_are_not():
    ml.set_language("zh")
    try:
        with pytest.raises(ValueError, match="必须是正数"):
            ml.step([[1]], [1], [0], -1)
        assert ml.gradient_descent([[1]], [1], 0.5, 100, tol=1e-9).status == "converged"
    finally:
        ml.set_language("en")


@pytest.mark.parametrize("function", [ml.residuals, ml.loss, ml.gradient, ml.step])
def test_the_formulas_have_short_signatures(function):
    assert "\n" not in Inspector(theme_name="nocolor")._getdef(function, f"ml.{function.__name__}")
