"""Every figure is right at every position of its controls, on ordinary and awkward data."""

import gc
import html
import itertools
import random
import re
import tracemalloc
import weakref
from types import SimpleNamespace

import ipywidgets as widgets
import numpy as np
import pytest
from lessons import ROOT
from plain import descend

import mathlearn as ml
from mathlearn import figures
from mathlearn.figures.drawing import output, svg

pytestmark = pytest.mark.filterwarnings("error")

CLICKS = ml.read_data(ROOT / "data" / "click.csv")
HUNDREDS = ml.Data(CLICKS.x / 100, CLICKS.y)
CARS = ml.read_data(ROOT / "data" / "auto_mpg.csv", x=[1, 2, 3, 4], y=0)
CO2 = ml.read_data(ROOT / "data" / "co2.csv")
AWKWARD = {
    "two points": ml.Data([1, 2], [3, 5]),
    "more parameters than points": ml.Data([1, 2, 3, 5, 8], [2, 3, 7, 1, 0]),
    "tiny": ml.Data(CLICKS.x * 1e-11, CLICKS.y * 1e-11),
    "huge": ml.Data(CLICKS.x * 1e10, CLICKS.y * 1e10),
    "Unix times": ml.Data(1.7e9 + CLICKS.x, 1e6 + CLICKS.y / 100),
    "constant y": ml.Data(CLICKS.x, 0 * CLICKS.y + 7),
    "zero y": ml.Data(CLICKS.x, 0 * CLICKS.y),
    "a repeated and a two-valued column": ml.Data(
        np.c_[CLICKS.x, CLICKS.x, np.arange(20) % 2], CLICKS.y
    ),
}


def right_epoch(X, y, theta, eta):
    for row, target in zip(X, y, strict=True):
        theta = theta - eta * (row @ theta - target) * row
    return theta


FIGURES = {
    "explorer": lambda: ml.explore(CLICKS),
    "explorer, cars": lambda: ml.explore(CARS),
    "closing in": lambda: figures.closing_in(CLICKS),
    "line and loss": lambda: figures.line_and_loss(HUNDREDS),
    "slopes": lambda: figures.slopes(HUNDREDS),
    "descent": lambda: figures.descent(HUNDREDS),
    "own step": lambda: figures.train_with_step(HUNDREDS, ml.step),
    "own epoch": lambda: figures.train_with_epoch(HUNDREDS, right_epoch),
    "valley": lambda: figures.valley(HUNDREDS),
    "stochastic": lambda: figures.stochastic(CLICKS),
    "momentum": lambda: figures.momentum(HUNDREDS),
    "validation": lambda: figures.validation(CLICKS),
    "resampled": figures.resampled,
    "extrapolation": lambda: figures.extrapolation(CO2, 1985),
    "ridge": lambda: figures.ridge(CLICKS),
    "early stopping": lambda: figures.early_stopping(CLICKS),
} | {f"explorer, {name}": lambda data=data: ml.explore(data) for name, data in AWKWARD.items()}

# A teacher may swap the class's own data into any lesson.
SWAPPABLE = [
    figures.line_and_loss, figures.slopes, figures.descent, figures.closing_in, figures.valley,
    figures.stochastic, figures.momentum, figures.validation, figures.ridge, figures.early_stopping,
]  # fmt: skip
FIGURES |= {
    f"{make.__name__}, {name}": lambda make=make, data=data: make(data)
    for make in SWAPPABLE
    for name, data in {
        "years": CO2,
        "tiny": AWKWARD["tiny"],
        "huge": AWKWARD["huge"],
        "five points": AWKWARD["more parameters than points"],
    }.items()
}


def stops(control):
    """Every value that a control can take, or for a dropdown every choice."""
    given = control.keywords
    if "options" in given:
        return [value for _, value in given["options"]]
    if "min" not in given:
        return range(5)
    step = given.get("step", 1)
    values = given["min"] + step * np.arange(round((given["max"] - given["min"]) / step) + 1)
    return (10.0**values if control.func is widgets.FloatLogSlider else values).tolist()


def positions(figure, count):
    """All the corners, then seeded random positions."""
    values = {name: stops(control) for name, control in figure.controls.items()}
    ends = [each if len(each) <= 3 else (each[0], each[-1]) for each in values.values()]
    rng = random.Random(0)
    scattered = ([rng.choice(each) for each in values.values()] for _ in range(count))
    return [
        dict(zip(values, each, strict=True)) for each in (*itertools.product(*ends), *scattered)
    ]


def words(view):
    return html.unescape(re.sub("<[^>]*>", " ", view.moving.value))


@pytest.mark.parametrize("name", FIGURES)
def test_every_position_draws(name):
    figure = FIGURES[name]()
    view, _ = figure.render()
    assert "cannot be drawn" not in words(view)
    swapped = name.split(",")[0] in {make.__name__ for make in SWAPPABLE} and "," in name
    for position in positions(figure, 30 if swapped else 200):
        frame = figure.frame(**position)
        drawn = svg.moving_layer(figure.layouts, frame)
        assert frame.reading, position
        assert "<path" in drawn, position
        assert not re.search(r"(?i)\b(nan|inf)\b", drawn), (position, frame.reading, frame.notes)


def assert_reading_matches_the_loop(reading, X, y, eta, steps, least):
    losses = descend(X, y, eta, steps)[1]
    factor = eta * np.linalg.eigvalsh(X.T @ X / len(y))[-1] - 1
    if steps == 0:
        expected = "Not started"
    elif abs(factor - 1) < 1e-12:
        expected = "Bouncing"
    elif factor > 1:
        expected = "Unstable" if losses[-1] <= losses[-2] < np.inf else "Diverging"
    else:
        expected = "Converged" if losses[-1] <= 1.001 * least + 1e-18 else "Descending"
    assert reading.startswith(expected), (reading, eta, steps)
    if shown := re.search(r"the loss is ([\d.,]*\d)[,.]( |$)", reading):
        assert float(shown[1].replace(",", "")) == pytest.approx(losses[-1], rel=1e-3, abs=1e-15)


@pytest.mark.parametrize("data", [CLICKS, AWKWARD["more parameters than points"]])
def test_the_explorers_sentence_agrees_with_the_plain_loop(data):
    figure, seen = ml.explore(data), set()
    for at in positions(figure, 300):
        X = ml.design_matrix(data.x, at["degree"], at["scaling"])
        limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1]
        standardised = ml.design_matrix(data.x, at["degree"])
        least = np.mean((standardised @ np.linalg.lstsq(standardised, data.y)[0] - data.y) ** 2) / 2
        steps = at["iterations"] % 211
        for eta in (at["eta"], limit, 0.6 * limit, 1.01 * limit):
            reading = figure.frame(**at | {"eta": eta, "iterations": steps}).reading
            assert_reading_matches_the_loop(reading, X, data.y, eta, steps, least)
            seen.add(reading.split()[0].strip(":,"))
    assert seen == {"Not", "Bouncing", "Unstable", "Diverging", "Converged", "Descending"}


def test_the_descent_figures_sentence_agrees_with_the_plain_loop():
    figure, X = FIGURES["descent"](), np.c_[np.ones(20), HUNDREDS.x]
    least = np.linalg.lstsq(X, HUNDREDS.y)[1][0] / 40
    for at in positions(figure, 200):
        assert_reading_matches_the_loop(
            figure.frame(**at).reading, X, HUNDREDS.y, at["eta"], at["iterations"], least
        )


def test_momentum_is_called_stable_exactly_when_the_loop_settles():
    figure, X = FIGURES["momentum"](), np.c_[np.ones(20), HUNDREDS.x]
    for at in positions(figure, 60):
        losses = descend(X, HUNDREDS.y, at["eta"], 1500, momentum=at["beta"])[1]
        assert figure.frame(**at).reading.startswith("Stable") == (losses[-1] < losses[0]), at


def test_the_stochastic_figure_ends_where_the_loop_does():
    figure, X = FIGURES["stochastic"](), ml.design_matrix(CLICKS.x)
    for at in positions(figure, 40):
        frame, updates = figure.frame(**at), at["epochs"] * -(-20 // at["batch_size"])
        options = {
            "batch_size": at["batch_size"],
            "seed": at["seed"],
            "decay": at["eta"] * at["decay"],
        }
        path, losses = descend(X, CLICKS.y, at["eta"], updates, **options)
        if frame.reading.startswith("Diverging"):
            assert not losses.max() <= losses[0]
        else:
            end = frame.strokes[0][-1]
            assert [end.x.item(), end.y.item()] == pytest.approx(path[-1], rel=1e-6, abs=1e-6)


def test_the_ridge_figure_agrees_with_cross_validation():
    frame = FIGURES["ridge"]().frame(lam=0.003, degree=9)
    expected = ml.cross_validate(CLICKS.x, CLICKS.y, 9, ridge=0.003)
    assert frame.strokes[2][-1].y.item() == pytest.approx(expected)


def test_bias_variance_and_noise_add_up_to_the_measured_miss():
    figure = figures.resampled()
    for at in positions(figure, 100):
        frame = figure.frame(**at)
        total, measured = (
            float(frame.reading.split()[-1]),
            float(re.findall(r"\d+\.\d+", frame.notes[0])[0]),
        )
        assert measured == pytest.approx(total, rel=0.12, abs=0.001)


def evaluate_formula(text, x):
    raised = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"**\g<0>", text).translate(raised).replace("×", "*")
    return eval(re.sub(r"(?<=\d) (?=[x(])", "*", text.replace(",", "")), {"x": x})


@pytest.mark.parametrize(
    "data", [CLICKS, CO2, *(AWKWARD[k] for k in ("tiny", "huge", "Unix times"))]
)
@pytest.mark.parametrize("degree", [1, 2, 5, 12])
def test_a_printed_formula_reproduces_its_curve(data, degree):
    model = ml.fit(data.x, data.y, degree)
    miss = evaluate_formula(model.formula(), data.x) - model.predict(data.x)
    assert abs(miss).max() <= 1e-6 * np.ptp(data.y)

    frame = ml.explore(data).frame(degree=degree, eta=0.1, iterations=10**9)
    curve = frame.strokes[0][0]
    inside = (curve.x >= data.x.min()) & (curve.x <= data.x.max())
    miss = evaluate_formula(frame.notes[-1].partition("=")[2], curve.x) - curve.y
    assert abs(miss[inside]).max() <= 0.003 * np.ptp(data.y)


def test_raw_powers_widen_the_eta_slider_and_reset_restores_it():
    view, _ = ml.explore(CLICKS).render()
    start, eta = words(view), view.controls["eta"]
    view.controls["scaling"].value, view.controls["degree"].value = "none", 12
    eta.value = 10**eta.min
    assert "Descending" in words(view)
    view.reset()
    assert (words(view), eta.min) == (start, -4)


def test_play_steps_to_the_end_and_starts_again():
    view, _ = FIGURES["descent"]().render()
    play, slider = view.player, view.controls["iterations"]
    slider.value, play.playing = 98, True
    for _ in range(4):
        play.value += 1
    assert (slider.value, play.playing) == (100, False)
    play.playing = True
    assert slider.value == 0


def test_an_error_in_a_callback_is_shown():
    view, _ = ml.explore(ml.Data(CLICKS.x * 1e30, CLICKS.y)).render()
    view.controls["scaling"].value = "none"
    assert "too large for floating point" in words(view)


def test_a_figure_is_not_changed_by_later_cells():
    data = ml.Data(CLICKS.x, CLICKS.y)
    figure = ml.explore(data)
    before = ml.explore(CLICKS).frame(scaling="x").reading
    data.y *= 2
    assert figure.frame(scaling="x").reading == before


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return theta - eta * X.T @ (X @ theta - y) / len(y)", "matches the correct one"),
        ("theta -= eta * X.T @ (X @ theta - y) / len(y); X *= 0; return list(theta)", "matches"),
        ("return theta + eta * X.T @ (X @ theta - y) / len(y)", "leaves the correct one at call 1"),
        ("return theta * np.nan", "leaves the correct one"),
        ("theta + 1", "returned nothing"),
        ("return X", "shape (20, 2)"),
        ("return 'ab', 'c'", "could not convert"),
        ("raise NotImplementedError", "not attempted yet"),
        ("raise ValueError('<b>')", "Line 2"),
    ],
)
def test_the_learners_own_step_drives_the_figure(body, said):
    names = {"np": np}
    exec(f"def step(X, y, theta, eta):\n    {body}", names)
    view, _ = figures.train_with_step(HUNDREDS, names["step"]).render()
    assert said in words(view)
    assert view.moving.value.count("<b>") == 1


def test_column_names_stay_text():
    data = ml.Data(CARS.x[:, :2], CARS.y, ["<i>面积</i>", "$a$ & $\\b"], "<i>租金 $^$")
    view, _ = ml.explore(data).render()
    page = "".join(layer.value for layer in view.children[-1].children)
    assert "<i>" not in page
    assert all(html.escape(name) in page for name in (*data.x_names, data.y_name))


def test_thousands_of_redraws_leave_memory_level():
    view, _ = ml.explore(CLICKS).render()

    def drag(count):
        for eta in np.geomspace(1e-4, 3, count):
            view.controls["eta"].value = eta
        gc.collect()

    drag(100)
    objects = len(gc.get_objects())
    drag(4700)
    tracemalloc.start()  # it is slow, so it watches only the last stretch
    drag(300)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 100_000
    assert len(gc.get_objects()) - objects < 500


def test_running_a_cell_again_frees_its_figure(monkeypatch):
    shell = SimpleNamespace()
    monkeypatch.setattr(output, "get_ipython", lambda: shell)
    monkeypatch.setattr(output, "display", lambda *_, **__: None)
    views, counts = weakref.WeakSet(), []
    for run in range(5):
        shell.parent_header = {"metadata": {"cellId": "a"}, "header": {"msg_id": str(run)}}
        for _ in range(2):
            view, still = ml.explore(CLICKS).render()
            output.show(view, still, "")
            views.add(view)
        counts.append(len(widgets.widgets.widget._instances))
    gc.collect()
    assert len(views) == 2
    assert len(set(counts)) == 1
