"""The figures of lessons 01 to 03, held to plain formulas and loops."""

import numpy as np
import pytest
from lessons import ROOT

import mathlearn as ml
from mathlearn import figures
from mathlearn.kit.live import Live
from mathlearn.kit.marks import Arrow, Handle, Label, Squares, Stroke

TABLE = ml.read_data(ROOT / "data/click.csv")
THREE = ml.Data([1, 2, 3], [2, 3, 7])
HEIGHTS = np.random.default_rng(0).normal(170, 9, 28)
DATA = {
    "clicks": ml.Data(TABLE.x / 100, TABLE.y),
    "arm spans": ml.Data(HEIGHTS, HEIGHTS + np.random.default_rng(1).normal(0, 4, 28)),
    "years": ml.read_data(ROOT / "data/co2.csv"),
    "far y": ml.Data(TABLE.x, TABLE.y + 1.7e9),
}
each_data = pytest.mark.parametrize("data", DATA.values(), ids=DATA)


def loss(data, theta0, theta1):
    r = np.asarray(theta0)[..., None] + np.asarray(theta1)[..., None] * data.x - data.y
    return np.mean(r**2, axis=-1) / 2


def of_kind(marks, kind):
    return [mark for mark in marks if isinstance(mark, kind)]


def drawn_by(marks, pen):
    (stroke,) = (mark for mark in of_kind(marks, Stroke) if mark.pen == pen)
    return stroke


def drag(live, panel, number, x, y):
    layout = live.layouts[panel]
    live.answer([["drag", panel, number, float(layout.across(x)), float(layout.down(y))]])


def assert_contours_hold_their_heights(marks, data):
    rings, labels = drawn_by(marks, figures.GUIDE), of_kind(marks, Label)
    assert len(labels) >= 3  # a crowded ring has none
    losses = [loss(data, *ring) for ring in zip(rings.x, rings.y, strict=True)]
    for label in labels:
        height = float(label.text.replace(",", ""))
        assert any(ring == pytest.approx(height, rel=1e-5) for ring in losses)
        assert loss(data, label.x, label.y) == pytest.approx(height, rel=1e-5)


@each_data
def test_a_contour_has_the_loss_that_is_written_on_it(data):
    assert_contours_hold_their_heights(figures.line_and_loss(data).frame().marks[1], data)


@each_data
@pytest.mark.parametrize("describe", [figures.line_and_loss, figures.descent])
def test_it_opens_with_the_line_in_view_and_the_dots_spread_out(describe, data):
    figure = describe(data)
    panel, line = figure.panels[0], drawn_by(figure.frame().marks[0], figures.CURRENT)
    heights = panel.y.share(np.interp(data.x, line.x[0], line.y[0]))
    assert ((heights > 0) & (heights < 1)).all()
    assert np.ptp(panel.y.share(data.y)) > 0.5


def test_dragging_theta_moves_the_line_and_dragging_a_point_moves_the_contours():
    data = DATA["clicks"]
    live = Live(figures.line_and_loss(data))
    drag(live, 1, 0, 40, 220)
    assert live.frame.facts["theta"] == pytest.approx([40, 220])
    drag(live, 0, 19, 2.5, 300)
    moved = ml.Data(np.append(data.x[:19], 2.5), np.append(data.y[:19], 300))
    assert live.frame.facts["loss"] == pytest.approx(loss(moved, 40, 220))
    assert_contours_hold_their_heights(live.frame.marks[1], moved)


def test_bars_and_squares_run_from_each_point_to_the_line():
    bars = figures.residual_bars(THREE, start=[4, 0]).frame().marks[0]
    assert [label.text for label in of_kind(bars, Label)] == ["2", "1", "−3"]
    assert bars[0].y.tolist() == [[2, 4], [3, 4], [7, 4]]
    frame = figures.residual_squares(THREE, start=[0, 1]).frame()
    assert of_kind(frame.marks[0], Squares)[0].y.tolist() == [[2, 1], [3, 2], [7, 3]]
    assert [label.text for label in of_kind(frame.marks[0], Label)] == ["1", "1", "16"]
    assert frame.facts["total"] == pytest.approx(18)


@each_data
def test_the_bowls_slices_move_one_parameter_and_end_on_its_rim(data):
    figure = figures.loss_bowl(data)
    theta, facts = [figure.start["theta0"], figure.start["theta1"]], figure.frame().facts
    for j, cut in enumerate(facts["slices"]):
        assert (cut[:, 1 - j] == theta[1 - j]).all()
        assert cut[0, j] < theta[j] < cut[-1, j]
        assert loss(data, *cut[[0, -1]].T) == pytest.approx(facts["rim"], rel=1e-5)


@each_data
def test_the_tangents_and_the_arrow_follow_finite_differences(data):
    figure = figures.slopes(data)
    frame = figure.frame()
    theta, moves = frame.facts["theta"], np.diag([10, 0.1])
    slopes = [(loss(data, *theta + h) - loss(data, *theta - h)) / (2 * h.sum()) for h in moves]
    for j in (0, 1):
        tangent = drawn_by(frame.marks[j], figures.ACCENT)
        assert (np.diff(tangent.y) / np.diff(tangent.x)).item() == pytest.approx(slopes[j], 1e-4)
        assert tangent.y.mean() == pytest.approx(loss(data, *theta))
    (arrow,) = of_kind(frame.marks[2], Arrow)
    pointing = np.append(np.diff(arrow.x), np.diff(arrow.y))
    assert pointing / np.hypot(*pointing) == pytest.approx(slopes / np.hypot(*slopes), 1e-3)
    own_contour = frame.marks[2][0]
    assert loss(data, own_contour.x, own_contour.y) == pytest.approx(loss(data, *theta), 1e-5)


def test_the_secant_passes_through_both_points_and_closes_on_the_tangent():
    for t, h in [(1, 2), (-1.5, 0.3), (0.5, 1e-9)]:
        tangent, secant = figures.secant().frame(t=t, h=h).marks[0][:2]
        assert np.interp([t, t + h], secant.x[0], secant.y[0]) == pytest.approx(
            [t**2, (t + h) ** 2]
        )
        assert np.allclose(secant.y, tangent.y) == (h < 1e-6)


def test_the_rise_of_the_first_stage_is_the_run_of_the_second():
    first, second = figures.chain_rule().frame(h=0.4).marks
    assert first[1].y[0] == pytest.approx([3 * 1 + 2, 3 * 1.4 + 2])
    assert second[0].x == pytest.approx(first[1].y)
    assert second[1].y == pytest.approx(first[1].y ** 2)


def test_steps_on_the_parabola_are_the_plain_loops():
    etas = [0.1, 0.5, 1, 1.8, 2.2]
    frame = figures.parabola_steps(THREE, etas=etas, start=[0, 1]).frame(iterations=3)
    for eta, marks in zip(etas, frame.marks, strict=True):
        path = [0.0]
        for _ in range(3):
            path.append(path[-1] - eta * np.mean(path[-1] + THREE.x - THREE.y))
        (arrows,) = of_kind(marks, Arrow)
        assert arrows.x[:, 1] == pytest.approx(path[1:])
        assert arrows.y[:, 1] == pytest.approx(loss(THREE, path[1:], 1))


@pytest.mark.parametrize(
    ("eta", "iterations", "status"),
    [
        (0.01, 1500, "descending"),
        (0.1, 777, "converged"),
        (0.5, 20, "overshooting"),
        (0.55, 90, "diverging"),
        (0.3, 0, "not started"),
    ],
)
def test_descent_draws_the_plain_loop_from_its_start(eta, iterations, status):
    data, path = DATA["clicks"], [np.array([300.0, -20.0])]
    for _ in range(iterations):
        r = path[-1][0] + path[-1][1] * data.x - data.y
        path.append(path[-1] - eta * np.array([r.mean(), (r * data.x).mean()]))
    frame = figures.descent(data, eta=eta, iterations=iterations, start=path[0]).frame()
    assert frame.facts["status"] == status
    assert frame.facts["path"] == pytest.approx(np.array(path)[frame.facts["steps"]])
    history = frame.marks[2][0]
    assert history.x[0, -1] == iterations
    assert history.y[0, -1] == pytest.approx(loss(data, *path[-1]))


def test_the_start_of_a_descent_can_be_dragged():
    live = Live(figures.descent(DATA["clicks"]))
    assert live.frame.facts["path"][0].tolist() == [0, 0]
    drag(live, 1, 0, 250, 300)
    assert live.frame.facts["path"][0] == pytest.approx([250, 300])
    assert of_kind(live.frame.marks[1], Handle)[0].x == pytest.approx([250])


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"start": [1, 2, 3]}, "two numbers"), ({"iterations": 1501}, "1,500"), ({"eta": 0}, "η")],
)
def test_descent_names_a_bad_starting_value(options, cause):
    with pytest.raises(ValueError, match=cause):
        figures.descent(THREE, **options)


def test_standardising_runs_descent_on_both_columns():
    z = (TABLE.x - TABLE.x.mean()) / TABLE.x.std()
    runs = [
        ml.gradient_descent(np.column_stack([np.ones(20), x]), TABLE.y, eta, 5)
        for x, eta in [(TABLE.x, 1e-5), (z, 0.3)]
    ]
    frame = figures.standardising(TABLE).frame(eta_before=1e-5, eta_after=0.3, iterations=5)
    for marks, run in zip(frame.marks, runs, strict=True):
        assert np.allclose(np.vstack([marks[0].x, marks[0].y]).T, run.path)
