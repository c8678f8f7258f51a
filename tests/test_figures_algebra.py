"""The figures of lessons 04 to 07 draw what their words say, by independent arithmetic."""

import numpy as np
import pytest
from lessons import ROOT

import mathlearn as ml
from mathlearn import figures
from mathlearn.kit.marks import Arrow, Handle, Label, Stroke, flattened

CLICKS = ml.read_data(ROOT / "data" / "click.csv")
H = np.array([[1, 1], [1, 2.5]])


def marks(figure, kind, panel=0, **values):
    every = [*flattened(figure.panels[panel].still), *figure.frame(**values).marks[panel]]
    return [mark for mark in every if isinstance(mark, kind)]


def coloured(some_marks, pen):
    return [mark for mark in some_marks if mark.pen.colour == pen.colour]


def vector(arrow):
    return np.array([np.diff(arrow.x[0])[0], np.diff(arrow.y[0])[0]])


def test_a_product_lights_the_numbers_that_make_its_entry():
    A, B = [[1, 2, 3], [4, -5, 6]], [[7, 8], [9, 10], [11, 12]]
    figure, at = figures.matrix_product(A, B), {"row": 2, "column": 1}
    labels = marks(figure, Label, **at)
    lit = [
        [
            label.text
            for label in labels
            if box.x.min() < label.x < box.x.max() and box.y.min() < label.y < box.y.max()
        ]
        for box in marks(figure, Stroke, **at)
        if box.pen.filled
    ]
    assert lit == [["4", "−5", "6"], ["7", "9", "11"], ["49"]]
    assert "4 · 7 + (−5) · 9 + 6 · 11 = 49" in figure.frame(**at).sentence
    assert [label.text for label in labels].count("?") == 1


@pytest.mark.parametrize(
    ("left", "right", "words"),
    [(np.ones((4, 3)), np.ones(4), "shapes"), (np.ones((392, 5)), np.ones(5), "at most 6")],
)
def test_a_product_that_cannot_be_drawn_is_refused(left, right, words):
    with pytest.raises(ValueError, match=words):
        figures.matrix_product(left, right)


def test_the_bent_curve_has_the_loss_that_it_reports():
    figure, at = figures.bend(CLICKS), {"theta0": 300, "theta2": 50}
    (curve,) = coloured(marks(figure, Stroke, 1, **at), figures.CURRENT)
    r = np.polyval(np.polyfit(curve.x[0], curve.y[0], 2), CLICKS.x) - CLICKS.y
    assert figure.frame(**at).facts["loss"] == pytest.approx(np.mean(r**2) / 2)


@pytest.mark.parametrize("power", [3, 8, 12])
def test_the_gaps_between_powers_are_those_of_their_dots(power):
    figure, z = figures.alike_powers(CLICKS), (CLICKS.x - CLICKS.x.mean()) / CLICKS.x.std()
    high, low = ((z**p - np.mean(z**p)) / np.std(z**p) for p in (power, power - 2))
    closest = np.polyval(np.polyfit(z, high, power - 1), z)
    for panel, (name, other) in enumerate({"from_lower": low, "from_mix": closest}.items()):
        drawn = [s.y[0] for s in marks(figure, Stroke, panel, power=power) if s.pen.dots]
        assert np.allclose(drawn, [high, other])
        assert figure.frame(power=power).facts[name] == pytest.approx(np.std(high - other))


def test_each_slope_is_zero_along_its_line():
    figure, X, y = figures.zero_slopes(), [[1, 1], [1, 2], [1, 3]], [2, 3, 7]
    for j, pen in enumerate([figures.RIVAL, figures.ACCENT]):
        (line,) = coloured(marks(figure, Stroke), pen)
        for theta in zip(line.x[0], line.y[0], strict=True):
            assert ml.gradient(X, y, theta)[j] == pytest.approx(0, abs=1e-12)


def test_closing_in_follows_real_steps():
    facts = figures.closing_in(CLICKS).frame(degree=4, iterations=50).facts
    run = ml.gradient_descent(ml.design_matrix(CLICKS.x, 4), CLICKS.y, facts["eta"], 50)
    assert facts["loss"] == pytest.approx(run.losses[-1])


def test_dragging_the_prediction_to_y_projects_y():
    figure = figures.projection()
    (handle,) = marks(figure, Handle)
    (residual,) = marks(figure, Arrow, **handle.moves(3, 4))
    assert vector(residual) == pytest.approx([1, -2])


def test_the_lines_of_the_trough_have_the_losses_of_the_drawn_samples():
    figure = figures.trough()
    *lines, samples = marks(figure, Stroke, gap=1.5)
    misses = [np.interp(samples.x[0], line.x[0], line.y[0]) - samples.y[0] for line in lines]
    assert figure.frame(gap=1.5).facts["losses"] == pytest.approx(np.mean(np.square(misses), 1) / 2)


def test_the_five_parabolas_show_real_steps():
    figure = figures.five_parabolas()
    spots = [each for each in marks(figure, Stroke) if each.pen.dots]
    drawn = zip(figure.frame().facts["errors"], spots[::2], spots[1::2], strict=True)
    for eta, bottom, steps in drawn:
        path = ml.descend(lambda theta: 4 * theta - 4, [2.0], eta, 3)
        assert (steps.x - bottom.x)[0] == pytest.approx(path[:, 0] - 1)


@pytest.mark.parametrize("tip", [(1, 0), (0, -2), (-1, 1), (3, -0.01)])
def test_the_dragged_arrow_is_multiplied_by_h(tip):
    figure = figures.turning()
    (handle,) = marks(figure, Handle)
    u, Hu = map(vector, marks(figure, Arrow, **handle.moves(*tip)))
    assert u == pytest.approx(tip / np.hypot(*tip), abs=0.03)
    assert Hu == pytest.approx(H @ u)


def test_the_parts_are_eigenvectors_that_add_up_to_the_error():
    steep, gentle, error = map(vector, marks(figures.error_parts(), Arrow, steps=3, eta=0.5))
    assert error == pytest.approx(ml.descend(lambda e: H @ e, [4, 3], 0.5, 3)[-1])
    assert steep + gentle == pytest.approx(error)
    assert np.allclose([H @ steep, H @ gentle], [3 * steep, 0.5 * gentle])


def test_the_worst_factor_is_how_much_a_step_can_leave():
    (worst,) = coloured(marks(figures.factors(), Stroke), figures.CURRENT)
    for eta in np.linspace(0, 0.8, 17):
        drawn = np.interp(eta, worst.x[0], worst.y[0])
        assert drawn == pytest.approx(np.linalg.norm(np.eye(2) - eta * H, 2))


def test_the_valley_descends_from_the_dragged_start():
    x, y = CLICKS.x / 100, CLICKS.y
    figure, at = figures.valley(ml.Data(x, y)), {"eta": 0.3, "iterations": 9, "start": (40, -70)}
    best = np.polyfit(x, y, 1)[::-1]
    run = ml.gradient_descent(np.column_stack([x**0, x]), y, 0.3, 9, start=best + at["start"])
    path = coloured(marks(figure, Stroke, **at), figures.CURRENT)[0]
    assert np.allclose(np.column_stack([path.x[0], path.y[0]]), run.path - best)
