"""The figures of lessons 13 to 15, against scipy, scikit-learn and statsmodels."""

import numpy as np
import pandas as pd
import pytest
from lessons import ROOT
from scipy import optimize, special, stats
from sklearn.linear_model import QuantileRegressor
from statsmodels.formula.api import ols

import mathlearn as ml
from mathlearn import figures
from mathlearn.figures.inference import reruns, robust

CARS = ROOT / "data" / "cars.csv"


@pytest.mark.parametrize("third", [1, 2, 4.5, 8])
def test_the_share_of_area_removed_is_r_squared(third):
    frame = figures.against_the_mean().frame(third=third)
    before, after = (np.sum(np.ptp(m[0].x, axis=1) * np.ptp(m[0].y, axis=1)) for m in frame.marks)
    expected = stats.linregress([1, 2, 3], [2, 3, third]).rvalue ** 2
    assert [1 - after / before, frame.facts["r_squared"]] == pytest.approx([expected] * 2, abs=1e-9)


@pytest.mark.parametrize(
    ("number", "category", "interaction", "formula"),
    [
        ("off", False, True, "1"),
        ("off", True, True, "origin"),
        ("plain", False, False, "horsepower"),
        ("plain", False, True, "horsepower + horsepower:origin"),
        ("ln", True, False, "np.log(horsepower) + origin"),
        ("ln", True, True, "np.log(horsepower) * origin"),
    ],
)
def test_each_choice_of_columns_is_the_model_that_it_names(number, category, interaction, formula):
    origins = ["Europe", "Japan", "USA"]
    cars = ml.read_data(CARS, x=["horsepower", "origin"], y="mpg")
    figure = figures.column_choices(cars, origins)
    frame = figure.frame(number=number, category=category, interaction=interaction)
    expected = ols(f"mpg ~ {formula}", pd.read_csv(CARS)).fit()
    assert frame.facts["r_squared"] == pytest.approx(expected.rsquared, abs=1e-9)
    for origin, curve in zip(origins, frame.marks[0], strict=True):
        heights = expected.predict(pd.DataFrame({"horsepower": curve.x[0], "origin": origin}))
        assert curve.y[0] == pytest.approx(heights.to_numpy())


def test_the_likelihood_is_the_product_of_gaussian_densities():
    expected = stats.norm(-1 + 3.2 * np.arange(1, 4), 1.5).pdf([2, 3, 7]).prod()
    frame = figures.likelihood().frame(slope=3.2, sigma=1.5)
    assert frame.facts["likelihood"] == pytest.approx(expected)


def test_each_line_is_the_best_under_its_loss_wherever_the_point_is():
    figure, rng = figures.outlier(), np.random.default_rng(0)
    for x, y, tau in rng.uniform([0.5, 0.5, 0.3], [16, 20, 2], (60, 3)):
        xs, ys = np.append(robust.NINE_X, x), np.append(robust.NINE_Y, y)
        _, absolute, huber = (
            np.interp(xs, line.x[0], line.y[0]) - ys
            for line in figure.frame(x=x, y=y, tau=tau).marks[0][:3]
        )
        median = QuantileRegressor(alpha=0).fit(xs[:, None], ys).predict(xs[:, None])
        assert abs(absolute).sum() == pytest.approx(abs(median - ys).sum())
        best = optimize.minimize(
            lambda t, xs, ys, tau: special.huber(tau, t[0] + t[1] * xs - ys).sum(),
            [0, 0],
            (xs, ys, tau),
        ).x
        assert huber == pytest.approx(best[0] + best[1] * xs - ys, abs=0.02), (x, y, tau)


@pytest.mark.parametrize("m", reruns.SIZES)
def test_reruns_spread_and_cover_as_the_theory_says(m):
    slopes, intervals = (
        figure().frame(m=m, sigma=3).facts for figure in (figures.slope_reruns, figures.coverage)
    )
    x = slopes["x"]
    assert slopes["spread"] == pytest.approx(3 / (x.std() * np.sqrt(m)), rel=0.05)
    assert intervals["share"] == pytest.approx(0.95, abs=0.015)
    first = ols("y ~ x", pd.DataFrame({"x": x, "y": 2 + x + 3 * reruns._noise()[0, :m]})).fit()
    assert intervals["ends"][0] == pytest.approx(first.conf_int().loc["x"].to_numpy())


@pytest.mark.parametrize("rho", [0, 0.5, 0.99])
def test_collinear_columns_have_the_stated_correlation_and_spread(rho):
    frame = figures.collinear().frame(rho=rho)
    (features,) = frame.marks[0]
    assert np.corrcoef(features.x, features.y)[0, 1] == pytest.approx(rho, abs=1e-9)
    assert frame.facts["spread"] == pytest.approx((40 * (1 - rho**2)) ** -0.5, rel=0.05)
