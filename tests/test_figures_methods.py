"""The figures of lessons 08 to 11, held to the plain functions of the package."""

import numpy as np
import pytest
from lessons import ROOT

import mathlearn as ml
from mathlearn import figures

CLICKS = ml.read_data(ROOT / "data/click.csv")
HUNDREDS = ml.Data(CLICKS.x / 100, CLICKS.y)
YEARS = ml.read_data(ROOT / "data/co2.csv")
SKEWED = ml.Data(np.append(np.arange(1, 30), 9999), np.append(np.sin(np.arange(1, 30)), 0))
DRAGGED = np.column_stack([CLICKS.x, CLICKS.y]) + np.outer(np.arange(20) == 7, [9, 150])


def facts(figure, **values):
    return figure.frame(**values).facts


def test_the_average_arrow_is_a_step_of_batch_descent():
    X, theta = ml.design_matrix(CLICKS.x), np.array([300, 170])
    arrow = figures.sample_steps(CLICKS).frame(theta=theta).marks[0][1]
    np.testing.assert_allclose([arrow.x[0, 1], arrow.y[0, 1]], ml.step(X, CLICKS.y, theta, 0.35))


def test_the_averages_scatter_as_their_band_says():
    figure = figures.averages()
    results = [facts(figure, picks=7, seed=seed)["results"] for seed in range(30)]
    assert np.var(results) == pytest.approx(facts(figure, picks=7)["variance"], rel=0.05)


def test_the_race_counts_the_epochs_of_a_real_run():
    found = facts(figures.race(YEARS), eta=0.01)
    X = ml.design_matrix(YEARS.x, 3)
    excess = ml.gradient_descent(X, YEARS.y, 0.01, 1000).losses - ml.fit(YEARS.x, YEARS.y, 3).loss
    assert found["needed"] == np.argmax(excess <= found["sgd"]) > 1


@pytest.mark.parametrize(("size", "decay"), [(1, False), (5, True), (20, False)])
def test_stochastic_makes_the_helpers_updates(size, decay):
    start, X = [340, 140], ml.design_matrix(CLICKS.x)
    path = facts(figures.stochastic(CLICKS), batch_size=size, decay=decay, start=start)["path"]
    options = {"batch_size": size, "decay": 0.02 * decay, "start": start}
    run = ml.gradient_descent(X, CLICKS.y, 0.1, len(path) - 1, **options)
    np.testing.assert_allclose(path, run.path)


def test_a_batch_size_that_leaves_rows_over_still_lowers_the_floor():
    figure = figures.stochastic(CLICKS)
    floors = [facts(figure, batch_size=size)["floor"] for size in (1, 3, 9, 19)]
    assert floors == sorted(floors, reverse=True)


def test_momentum_follows_the_helper_from_a_dragged_start():
    X, error = ml.design_matrix(HUNDREDS.x, 1, "none"), np.array([40, 70])
    best = ml.least_squares(X, HUNDREDS.y).theta
    found = facts(figures.momentum(HUNDREDS), eta=0.6, beta=0.5, start=error)
    run = ml.gradient_descent(X, HUNDREDS.y, 0.6, 40, start=best + error, momentum=0.5)
    np.testing.assert_allclose(best + found["path"], run.path)


@pytest.mark.parametrize("steps", [5, 40])
def test_no_rate_beats_the_one_that_plain_descent_is_given(steps):
    figure = figures.momentum(HUNDREDS)
    rates = np.linspace(0.01, 0.54, 107)
    tried = [facts(figure, eta=eta, beta=0, iterations=steps)["momentum"][-1] for eta in rates]
    assert facts(figure, iterations=steps)["plain"][-1] == pytest.approx(min(tried), rel=0.02)


def test_momentum_recommends_only_what_can_be_set():
    assert facts(figures.momentum(YEARS))["advice"] is None
    assert facts(figures.momentum(HUNDREDS))["advice"] == pytest.approx((0.743, 0.433), abs=1e-3)


def test_each_regime_names_what_the_helpers_run_does():
    figure, seen = figures.regimes(), set()
    for eta, beta in np.random.default_rng(0).uniform([0.01, 0], [4, 1], (300, 2)) ** [1, 3] * [
        1,
        0.9,
    ]:
        found = facts(figure, eta=eta, beta=beta)
        errors = ml.descend(lambda theta: theta, [1], eta, 150, momentum=beta)[:, 0]
        np.testing.assert_allclose(found["errors"], errors[:31], atol=1e-12)
        changes = np.diff(np.sign(errors[:100])) != 0
        if found["factor"] > 1.02:
            assert found["regime"] == "diverges"
            assert abs(errors[-1]) > 1
        elif found["factor"] < 0.98:
            expected = "zigzags" if changes.all() else "swings" if changes.any() else "creeps"
            assert found["regime"] == expected
        seen.add(found["regime"])
    assert len(seen) == 4


@pytest.mark.parametrize("data", [CLICKS, YEARS, SKEWED])
def test_validation_agrees_with_cross_validate(data):
    expected = ml.cross_validate(data.x, data.y, range(1, 13))
    np.testing.assert_allclose(facts(figures.validation(data))["validation"], expected, rtol=1e-6)


def test_a_dragged_point_changes_every_fit():
    x, y = DRAGGED.T
    found = facts(figures.validation(CLICKS), points=DRAGGED)["validation"]
    np.testing.assert_allclose(found, ml.cross_validate(x, y, range(1, 13)))
    curve = figures.sensitivity(CLICKS).frame(points=DRAGGED, degree=9).marks[0][0]
    np.testing.assert_allclose(curve.y[0], ml.fit(x, y, 9).predict(curve.x[0]))
    forecast = facts(figures.extrapolation(CLICKS, 200), points=DRAGGED, degree=3)["forecast"]
    assert forecast == pytest.approx(ml.fit(x[x <= 200], y[x <= 200], 3).predict([x[-1]])[0])


@pytest.mark.parametrize("figure", [figures.validation, figures.ridge, figures.early_stopping])
def test_x_may_be_constant_in_one_fold_but_not_in_all(figure):
    assert figure(ml.Data([0] * 19 + [1], CLICKS.y)).frame().sentence
    with pytest.raises(ValueError, match="constant"):
        figure(ml.Data([1] * 20, CLICKS.y))


@pytest.mark.parametrize(
    ("x", "y", "degree"),
    [
        (CLICKS.x, 3 + 2 * CLICKS.x, 1),
        (CLICKS.x, 1.7e9 + 0.1 * CLICKS.x**2, 2),
        (np.arange(30) % 3, (np.arange(30) % 3) ** 2 + np.sin(np.arange(30)) / 9, 2),
    ],
)
def test_a_tie_goes_to_the_lowest_degree(x, y, degree):
    assert facts(figures.validation(ml.Data(x, y)))["best"] == degree


def test_the_folds_picture_holds_out_the_helpers_rows():
    held_out = figures.five_folds(20).panels[0].still[1]
    squares = set(zip(held_out.y.mean(1).round(), held_out.x.mean(1).round(), strict=True))
    folds = enumerate(ml.folds(20))
    assert squares == {(5 - fold, row + 1) for fold, (_, valid) in folds for row in valid}


def test_bias_and_variance_match_real_reruns():
    rng, x, grid = np.random.default_rng(1), np.linspace(0, 1, 15), np.linspace(0, 1, 61)
    reruns = np.sin(2 * np.pi * x)[:, None] + rng.normal(0, 0.3, (15, 20000))
    fits = np.vander(grid, 4) @ np.polyfit(x, reruns, 3)
    found = facts(figures.resampled(), degree=3)
    assert found["variance"] == pytest.approx(fits.var(axis=1).mean(), rel=0.03)
    bias = np.mean((fits.mean(axis=1) - np.sin(2 * np.pi * grid)) ** 2)
    assert found["bias"] == pytest.approx(bias, rel=0.03)


def test_the_two_contours_pass_through_the_ridge_solution():
    X = np.linalg.cholesky(2 * np.array([[1, 0.8], [0.8, 1]])).T
    y = X @ [3, -2]
    frame = figures.penalty_contours().frame(lam=0.5, best=(3, -2))
    theta, (oval, circle) = ml.least_squares(X, y, ridge=0.5).theta, frame.marks[0][2:4]
    np.testing.assert_allclose(frame.facts["theta"], theta)
    np.testing.assert_allclose(np.hypot(circle.x, circle.y), np.linalg.norm(theta))
    losses = [ml.loss(X, y, point) for point in zip(oval.x[0], oval.y[0], strict=True)]
    np.testing.assert_allclose(losses, ml.loss(X, y, theta))


@pytest.mark.parametrize(("lam", "degree"), [(1e-8, 12), (0.04, 12), (30, 3)])
def test_ridge_agrees_with_fit_and_cross_validate(lam, degree):
    found = facts(figures.ridge(CLICKS), lam=lam, degree=degree, points=DRAGGED)
    fit = ml.fit(*DRAGGED.T, degree, ridge=lam)
    np.testing.assert_allclose(found["theta"], fit.theta[1:], rtol=1e-4)
    assert found["training"] == pytest.approx(fit.loss, rel=1e-5)
    expected = ml.cross_validate(*DRAGGED.T, degree, ridge=lam)
    assert found["validation"] == pytest.approx(expected, rel=1e-4)


def test_early_stopping_is_a_real_run_in_each_fold():
    losses, x, y = [], CLICKS.x, CLICKS.y
    for train, valid in ml.folds(20):
        X = ml.Features(x[train], 12).matrix(x)
        start = np.append(y[train].mean(), np.zeros(12))
        theta = ml.gradient_descent(X[train], y[train], 0.1, 300, start=start).theta
        losses.append(ml.loss(X[valid], y[valid], theta))
    found = facts(figures.early_stopping(CLICKS), iterations=300)
    assert found["descent"] == pytest.approx(np.mean(losses))
