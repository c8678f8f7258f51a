"""The explorer's numbers, held to a plain loop and to exact fractions."""

import re

import numpy as np
import pytest
from lessons import ROOT
from plain import descend
from sweep import settings

import mathlearn as ml
from mathlearn.figures.sentences import beside
from mathlearn.kit.live import Live

pytestmark = pytest.mark.filterwarnings("error")

CLICKS = ml.read_data(ROOT / "data" / "click.csv")
CO2 = ml.read_data(ROOT / "data" / "co2.csv")
FIVE = ml.Data([1, 2, 3, 5, 8], [2, 3, 7, 1, 0])
SCALED = [ml.Data(CLICKS.x * size, CLICKS.y * size) for size in (1e-11, 1e10)]
UNIX_TIMES = ml.Data(1.7e9 + CLICKS.x, 1e6 + CLICKS.y / 100)


def status_of_the_loop(losses, factor, least):
    if len(losses) == 1:
        return "not started"
    if abs(factor - 1) < 1e-12:
        return "bouncing"
    if factor > 1:
        return "unstable" if losses[-1] <= losses[-2] < np.inf else "diverging"
    if losses[-1] <= 1.001 * least + 1e-18:
        return "converged"
    return "overshooting" if factor > 0.5 else "descending"


@pytest.mark.parametrize("data", [CLICKS, FIVE])
def test_the_status_and_the_loss_agree_with_the_plain_loop(data):
    figure, seen = ml.explore(data), set()
    for at in settings(figure, 200):
        X = ml.design_matrix(data.x, at["degree"], at["scaling"])
        limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1]
        standardised = ml.design_matrix(data.x, at["degree"])
        least = np.mean((standardised @ np.linalg.lstsq(standardised, data.y)[0] - data.y) ** 2) / 2
        steps = at["iterations"] % 211
        for eta in (at["eta"], limit, 0.6 * limit, 0.9 * limit, 1.01 * limit):
            frame = figure.frame(**at | {"eta": eta, "iterations": steps})
            losses = descend(X, data.y, eta, steps)[1]
            assert frame.facts["status"] == status_of_the_loop(losses, 2 * eta / limit - 1, least)
            if eta < limit:
                assert frame.facts["loss"] == pytest.approx(losses[-1], rel=1e-3, abs=1e-15)
            seen.add(frame.facts["status"])
    assert len(seen) == 7


def test_the_least_loss_is_right_with_one_far_x():
    data = ml.Data([*range(1, 11), 9999], [*np.sin(range(1, 11)), 0])
    for degree, by_fractions in (5, 0.0249428), (6, 0.00364882), (8, 0.0000126809):
        frame = ml.explore(data).frame(degree=degree)
        assert frame.facts["least_loss"] == pytest.approx(by_fractions, rel=1e-5)
        assert "tie" not in frame.notes[0]


def test_y_far_from_zero_opens_with_its_fit_in_view_and_its_true_least_loss():
    figure = ml.explore(ml.Data(CLICKS.x, 1.7e9 + CLICKS.y / 1000))
    assert figure.frame().sentence.endswith(" 0.0001307.")
    assert 0 < np.median(figure.panels[0].y.share(figure.frame().facts["curve"])) < 1
    assert figure.panels[1].y.low < 0.0001307


def test_a_limit_is_printed_on_its_own_side_of_eta():
    assert beside(0.54049, 0.1) == "0.54"
    assert beside(0.54049, 0.5402) == "0.5405"
    assert beside(0.54051, 0.541) == "0.5405"


def test_a_dragged_point_is_refitted():
    points = np.c_[CLICKS.x, CLICKS.y]
    points[3] = 200, 50
    least = np.polyfit(*points.T, 2, full=True)[1][0] / 40
    assert ml.explore(CLICKS).frame(points=points).facts["least_loss"] == pytest.approx(least)


def evaluate_formula(text, x):
    raised = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"**\g<0>", text).translate(raised).replace("×", "*")
    return eval(re.sub(r"(?<=\d) (?=[x(])", "*", text.replace(",", "")), {"x": x})


@pytest.mark.parametrize("data", [CLICKS, CO2, *SCALED, UNIX_TIMES])
@pytest.mark.parametrize("degree", [1, 2, 5, 12])
def test_the_printed_formula_reproduces_the_drawn_curve(data, degree):
    frame = ml.explore(data).frame(degree=degree, eta=0.1, iterations=10**9)
    curve = frame.marks[0][0]
    inside = (curve.x >= data.x.min()) & (curve.x <= data.x.max())
    miss = evaluate_formula(frame.notes[-1].partition("=")[2], curve.x) - curve.y
    assert abs(miss[inside]).max() <= 0.003 * np.ptp(data.y)


def test_raw_powers_widen_the_eta_slider_and_reset_restores_it():
    live = Live(ml.explore(CLICKS))
    start = live.answer([])
    live.answer([["pick", "scaling", 2], ["pick", "degree", 11]])
    live.answer([["pick", "eta", 0]])
    assert live.frame.facts["status"] == "descending"
    assert live.answer([["reset"]]) == start


def test_a_figure_is_not_changed_by_later_cells():
    data = ml.Data(CLICKS.x, CLICKS.y)
    figure = ml.explore(data)
    before = ml.explore(CLICKS).frame(scaling="x").sentence
    data.y *= 2
    assert figure.frame(scaling="x").sentence == before
