"""A figure that a learner's function drives says what the checker says."""

import numpy as np
import pytest
from answers import written
from test_check_answers import RIGHT, SGD, WRONG, G

import mathlearn as ml
from mathlearn import figures
from mathlearn.exercises import watch

DATA = ml.Data([1, 2, 3, 4, 5], [2, 3, 7, 6, 9])
FIGURES = {"step": figures.train_with_step, "sgd_epoch": figures.train_with_epoch}


def outcome(name, body, data=DATA, **values):
    return FIGURES[name](data, written(name, body)).frame(**values).facts["outcome"]


@pytest.mark.parametrize("name", FIGURES)
def test_the_run_matches_just_when_the_check_passes(name):
    for body in RIGHT[name]:
        assert outcome(name, body) == "matches"
        assert outcome(name, body, eta=50) == "diverges"
    for bodies in WRONG[name].values():
        assert outcome(name, bodies[0]) not in ("matches", "diverges")


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (f"return theta + eta * {G}", "leaves"),
        ("return theta * np.nan", "leaves"),
        (f"theta -= eta * {G}\nreturn theta", "matches_here"),
        ("return ml.step(X, y, theta, eta)", "matches_here"),
        ("print(theta)", "no_return"),
        ("return 'ab', 'c'", "not_numbers"),
        ("return 1", "one_number"),
        ("raise SystemExit", "error"),
        ("pass", "no_return"),
        ("raise NotImplementedError", "idle"),
        ("raise NotImplementedError\nreturn theta", "below_raise"),
        ("while True: pass", "endless"),
        (f"while m == 5: pass\nreturn theta - eta * {G}", "endless"),
    ],
)
def test_what_the_figure_says(body, kind, monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0.2)
    assert outcome("step", body) == kind


def test_prints_stay_out_of_the_notebook(capsys):
    body = SGD.format("print(i); theta = theta - eta * (X[i] @ theta - y[i]) * X[i]")
    assert outcome("sgd_epoch", body) == "matches"
    assert capsys.readouterr() == ("", "")


def test_a_large_table_is_thinned_and_says_so():
    x = np.linspace(0, 1, 100_000)
    function = written("sgd_epoch", RIGHT["sgd_epoch"][0])
    frame = figures.train_with_epoch(ml.Data(x, 1 + x), function).frame()
    assert frame.facts["outcome"] == "matches" and frame.notes
