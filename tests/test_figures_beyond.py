"""The figures of lessons 16 to 18, against plain loops and other libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit
from sklearn.metrics import log_loss, precision_score, recall_score
from sweep import settings

import mathlearn as ml
from mathlearn import figures
from mathlearn.kit.live import Live

rng = np.random.default_rng(0)
POINTS = rng.normal([170, 2000], [9, 5], (40, 2))
LABELS = 1.0 * (POINTS[:, 0] + rng.normal(0, 6, 40) > 170)
ONE, TWO = ml.Data(POINTS[:, 0], LABELS), ml.Data(POINTS, LABELS)
HEAT = np.linspace(0, 40, 30)
NOISE = np.random.default_rng(0).normal(0, 0.7, 30)
HILL = ml.Data(HEAT, 2 + 10 * np.exp(-(((HEAT - 17) / 7) ** 2)) + NOISE)
MANY = rng.normal(1.7e9, 9, (100_000, 2))
MANY_LABELS = MANY[:, 0] + rng.normal(0, 6, len(MANY)) > 1.7e9


@pytest.mark.parametrize(
    ("make", "classes"),
    [
        (figures.s_curve, ONE),
        (figures.s_curve, ml.Data(MANY[:, 0], MANY_LABELS)),
        (figures.line_on_classes, ONE),
        (figures.line_on_classes, ml.Data(MANY[:, 0], MANY_LABELS)),
        (figures.cut_off, ONE),
        (figures.cut_off, ml.Data(MANY[:, 0], MANY_LABELS)),
        (figures.cut_off, ml.Data([1, 2, 1, 2], [0, 0, 1, 1])),
        (figures.boundary, TWO),
        (figures.boundary, ml.Data(MANY, MANY_LABELS)),
        (figures.boundary, ml.Data([[0, 0], [1, 2]], [0, 1])),
    ],
)
def test_a_figure_of_classes_draws_at_every_setting(make, classes):
    figure = make(classes)
    live = Live(figure)
    for values in settings(figure, 8):
        live.values = values
        words = str(live.answer([])["words"])
        assert not live.trouble, values
        assert "nan" not in words, values


@pytest.mark.parametrize("method", ["lasso", "ridge"])
@pytest.mark.parametrize("lam", [0.4, 1.2, 2])
def test_the_ellipse_touches_the_penaltys_ring_at_the_fit(method, lam):
    frame = figures.diamond().frame(lam=lam, method=method, bottom=(-2.5, 0.7))
    _, _, ring, ellipse, *_ = frame.marks[0]

    def size(points):
        return np.linalg.norm(points, 1 if method == "lasso" else 2, axis=0)

    fit = size(frame.facts["theta"])
    assert_allclose(size(np.vstack([ring.x, ring.y])), fit)
    assert fit - 1e-9 <= size(np.vstack([ellipse.x, ellipse.y])).min() < fit + 0.1


def test_precision_and_recall_match_scikit_learn():
    said = ml.fit_logistic(ONE.x, LABELS).predict(ONE.x) >= 0.7
    facts = figures.cut_off(ONE).frame(threshold=0.7).facts
    assert facts["precision"] == precision_score(LABELS, said)
    assert facts["recall"] == recall_score(LABELS, said)
    assert list(said) == list(ONE.x >= facts["cut"])


def test_the_boundary_is_where_a_plain_loop_gives_the_threshold():
    features = ml.Features(POINTS, 2)
    X, theta = features.matrix(POINTS), np.zeros(5)
    for _ in range(37):
        theta -= 0.7 * X.T @ (expit(X @ theta) - LABELS) / 40
    frame = figures.boundary(TWO).frame(eta=0.7, degree=2, iterations=37, threshold=0.8)
    assert frame.facts["loss"] == pytest.approx(log_loss(LABELS, expit(X @ theta)))
    line = frame.marks[0][1]
    on_it = features.matrix(np.column_stack([line.x.ravel(), line.y.ravel()]))
    assert_allclose(expit(on_it @ theta), 0.8, atol=2e-3)


def test_dragging_the_classes_apart_leaves_no_least_loss():
    figure = figures.boundary(TWO)
    assert figure.frame().facts["least_loss"] > 0.1
    assert figure.frame(ones=np.add(figure.start["ones"], [60, 0])).facts["least_loss"] is None


def test_the_two_seeds_of_lesson_18_end_near_two_true_minima():
    x, y = (ml.design_matrix(each)[:, 1] for each in (HILL.x, HILL.y))

    def loss(p):
        return np.mean((p[2] + p[3] * np.tanh(p[0] * x + p[1]) - y) ** 2) / 2

    least = []
    for seed in (0, 5):
        facts = figures.network(HILL).frame(units=1, seed=seed).facts
        bottom = minimize(loss, facts["params"], tol=1e-10)
        assert facts["loss"] == pytest.approx(loss(facts["params"]))
        assert facts["loss"] == pytest.approx(bottom.fun, abs=0.01)
        hessian = approx_fprime(bottom.x, lambda p: approx_fprime(p, loss, 1e-5), 1e-4)
        assert np.linalg.eigvalsh(hessian).min() > 0
        least.append(bottom.fun)
    assert least[1] > least[0] + 0.05
