"""R², standard errors and intervals, held to statsmodels and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from plain import problem
from scipy import stats
from statsmodels.regression.linear_model import OLS

import mathlearn as ml
from mathlearn.numerics.student import t_multiplier

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("freedom", [1, 2, 3, 7, 30, 1000, 10**6])
def test_t_matches_scipy(freedom):
    for level in (0.01, 0.5, 0.95, 0.999, 0.99999):
        expected = stats.t.ppf((1 + level) / 2, freedom)
        assert t_multiplier(level, freedom) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("m", "n", "degree"), [(3, 1, 1), (20, 1, 4), (60, 3, 2)])
def test_errors_and_intervals_match_statsmodels(m, n, degree, intercept):
    X, y = problem(m=m, n=n)
    x, new = 3 * X[:, 1:] + 5, 4 * X[:2, 1:]

    def powers(x):
        return np.hstack([x[:, :1] ** 0] * intercept + [x**p for p in range(1, degree + 1)])

    ours, theirs = ml.fit(x, y, degree, intercept=intercept), OLS(y, powers(x)).fit()
    ahead = theirs.get_prediction(powers(new))
    assert ours.r_squared == pytest.approx(theirs.rsquared)
    assert ours.noise**2 == pytest.approx(theirs.scale)
    assert_allclose(ours.standard_errors, theirs.bse)
    assert_allclose(ours.intervals(), theirs.conf_int())
    assert_allclose(ours.line_interval(new, 0.9), ahead.conf_int(alpha=0.1))
    assert_allclose(ours.prediction_interval(new), ahead.conf_int(obs=True))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ml.fit([[1, 2], [2, 4], [3, 6], [5, 10]], [1, 3, 2, 4]).intervals(), "fits tie"),
        (lambda: ml.fit([1, 2], [1, 3]).standard_errors, "through every point"),
        (lambda: ml.fit([1, 2, 3], [1, 3, 2], ridge=1).line_interval(2), "Ridge pulls"),
        (lambda: ml.fit([1, 2, 3], [0.1] * 3).r_squared, "y never changes"),
        (lambda: ml.fit([1, 2, 3], [1, 3, 2]).intervals(95), "such as 0.95"),
    ],
)
def test_what_cannot_be_known_gets_a_sentence(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
