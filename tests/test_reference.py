"""Published figures: a textbook's worked run, and NIST's certified coefficients."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mathlearn as ml


@pytest.fixture
def click(shared):
    return np.loadtxt(shared / "reference" / "click.csv", delimiter=",", skiprows=1).T


@pytest.mark.parametrize(
    ("steps", "stopped", "exact", "own_units"),
    [
        (394, [429.000141, 93.446125], [429.15, 93.478768], [231.545758, 1.39551018]),
        (
            796,
            [405.727688, 95.103305, 23.287288],
            [406.044298, 95.081358, 23.105702],
            [308.301320, -0.03888412, 0.00514943],
        ),
    ],
)
def test_the_textbook_run(click, steps, stopped, exact, own_units):
    x, y = click
    X = ml.design_matrix(x, len(exact) - 1, "x")
    run = ml.gradient_descent(X, y, 0.02, 5000, tol=0.0005)
    assert (run.steps, run.status) == (steps, "converged")
    assert_allclose(run.theta, stopped, rtol=0, atol=1e-6)
    assert_allclose(ml.least_squares(X, y).theta, exact, rtol=0, atol=1e-6)
    assert_allclose(ml.fit(x, y, len(exact) - 1).coefficients, own_units, rtol=1e-6)


@pytest.mark.parametrize(
    ("degree", "limits", "least"),
    [
        (1, [8.15e-5, 2, 2], 477.174),
        (2, [2.05e-9, 0.7268, 1.880], 163.893),
        (5, [1.21e-23, 0.02922, 0.6998], 124.572),
        (12, [1.44e-57, 3.27e-6, 0.2371], 45.9229),
    ],
)
def test_largest_stable_eta_and_least_loss(click, degree, limits, least):
    x, y = click
    ours = [
        ml.Bowl.of(ml.design_matrix(x, degree, s), y).eta_limit for s in ("none", "x", "columns")
    ]
    assert_allclose(ours, limits, rtol=4e-3)
    assert ml.fit(x, y, degree).loss == pytest.approx(least, rel=5e-6)


def nist_fits(shared):
    folder = shared / "reference" / "nist"
    for name, case in json.loads((folder / "certified.json").read_text(encoding="utf-8")).items():
        table = np.loadtxt(folder / f"{name}.csv", delimiter=",", skiprows=1)
        degree = case["degree"] or 1  # Longley has six features and no powers
        fit = ml.fit(table[:, :-1], table[:, -1], degree, intercept=case["intercept"])
        yield name, case, fit


def test_nist_certified_digits(shared):
    digits = {}
    for name, case, fit in nist_fits(shared):
        worst = abs(fit.coefficients / np.array(case["theta"], dtype=float) - 1).max()
        digits[name] = -np.log10(max(worst, 1e-15))
    assert len(digits) == 11
    assert min(digits.values()) >= 7
    assert digits["Filip"] >= 12
    assert np.mean(list(digits.values())) >= 11.6


def test_nist_certified_r_squared_and_noise(shared):
    for _, case, fit in nist_fits(shared):
        assert fit.r_squared == pytest.approx(float(case["r2"]), rel=1e-11)
        assert fit.noise == pytest.approx(float(case["residual_sd"]), rel=1e-10, abs=1e-9)
