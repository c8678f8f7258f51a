"""Every figure of the course draws at every setting and width, on ordinary and awkward data."""

import inspect
import itertools
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from lessons import ROOT
from sweep import settings

import mathlearn as ml
from mathlearn import figures
from mathlearn.kit.layout import lay_out, size_of
from mathlearn.kit.live import Live
from mathlearn.kit.marks import Handle, Stroke, flattened

pytestmark = pytest.mark.filterwarnings("error")

CLICKS = ml.read_data(ROOT / "data" / "click.csv")
CARS = ml.read_data(ROOT / "data" / "auto_mpg.csv", x=[1, 2, 3, 4], y=0)
rng = np.random.default_rng(0)
HEIGHTS = rng.normal(168, 9, 28).round()
# A teacher may swap the class's own data into any lesson.
OF_A_CLASS = {
    "clicks": ml.Data(CLICKS.x / 100, CLICKS.y),
    "centimetres": ml.Data(HEIGHTS, (HEIGHTS + rng.normal(0, 4, 28)).round()),
    "years": ml.read_data(ROOT / "data" / "co2.csv"),
    "far y": ml.Data(CLICKS.x, 1.7e9 + CLICKS.y),
    "tiny": ml.Data(CLICKS.x * 1e-11, CLICKS.y * 1e-11),
    "huge": ml.Data(CLICKS.x * 1e10, CLICKS.y * 1e10),
    "five points": ml.Data([1, 2, 3, 5, 8], [2, 3, 7, 1, 0]),
    "an exact line": ml.Data(range(10), range(3, 23, 2)),
}
AWKWARD = {
    "cars": CARS,
    "two points": ml.Data([1, 2], [3, 5]),
    "Unix times": ml.Data(1.7e9 + CLICKS.x, 1e6 + CLICKS.y / 100),
    "constant y": ml.Data(CLICKS.x, 0 * CLICKS.y + 7),
    "zero y": ml.Data(CLICKS.x, 0 * CLICKS.y),
    "a repeated column": ml.Data(np.c_[CLICKS.x, CLICKS.x, np.arange(20) % 2], CLICKS.y),
}


def needed(make):
    kinds = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD
    given = inspect.signature(make).parameters.values()
    return [each.name for each in given if each.default is each.empty and each.kind in kinds]


MAKERS = [
    make
    for make in vars(figures).values()
    if inspect.isfunction(make) and make.__annotations__.get("return") is figures.Figure
]
CASES = {make.__name__: (make,) for make in MAKERS if not needed(make)}
CASES |= {
    f"{make.__name__}, {name}": (make, data)
    for make in MAKERS
    if needed(make) == ["data"]
    for name, data in OF_A_CLASS.items()
}
CASES |= {f"explore, {name}": (figures.explore, data) for name, data in AWKWARD.items()}
CASES |= {
    "extrapolation": (figures.extrapolation, OF_A_CLASS["years"], 1985),
    "train_with_step": (figures.train_with_step, OF_A_CLASS["centimetres"], ml.step),
    "loss_histories": (figures.loss_histories, {"exact": [9, 1, 1e-30, 0]}),
}


def learners_step(X, y, theta, eta):
    return theta - eta * X.T @ (X @ theta - y) / len(y)


GROUP = np.arange(20) % 2
IN_CHINESE = {
    name: case for name, case in CASES.items() if "," not in name or name.endswith(", clicks")
} | {
    "explore, cars": CASES["explore, cars"],
    "standardising, unscaled": (figures.standardising, CLICKS),
    "bands, with others": (figures.bands, CLICKS, CLICKS),
    "loss_histories": (figures.loss_histories, {"甲": [9, 1]}),
    "matrix_product": (figures.matrix_product, np.eye(2), np.eye(2)),
    "column_choices": (figures.column_choices, ml.Data(np.c_[CLICKS.x, GROUP], CLICKS.y), "甲乙"),
    "noise_bell": (figures.noise_bell, HEIGHTS - 168),
    "bootstrap_slopes": (figures.bootstrap_slopes, HEIGHTS, 168, 9),
    "training_and_validation": (figures.training_and_validation, [1, 2], [4, 1], [5, 3], "m"),
    "train_with_step": (figures.train_with_step, CLICKS, learners_step),
    "train_with_epoch": (figures.train_with_epoch, CLICKS, learners_step),
    "s_curve": (figures.s_curve, ml.Data(CLICKS.x, GROUP)),
    "line_on_classes": (figures.line_on_classes, ml.Data(CLICKS.x, GROUP)),
    "cut_off": (figures.cut_off, ml.Data(CLICKS.x, GROUP)),
    "boundary": (figures.boundary, ml.Data(np.c_[CLICKS.x, CLICKS.y], GROUP)),
}
# Names, symbols and units that Chinese textbooks also write in Latin letters.
KEPT_IN_CHINESE = {
    "SGD",
    "Huber",
    "Lasso",
    "ReLU",
    "Sigmoid",
    "ln",
    "tanh",
    "Hu",
    "AB",
    "CO",
    "ppm",
    "mpg",
}


@pytest.fixture(params=CASES)
def figure(request):
    make, *given = CASES[request.param]
    return make(*given)


def assert_drawn(live, events=()):
    patch = live.answer(events)
    assert not live.trouble, live.values
    text = json.dumps(patch, allow_nan=False)
    assert not re.search(r"(?i)\b(nan|inf)\b", text), (live.values, patch["words"])


def test_every_setting_and_every_drag_draws(figure):
    live = Live(figure)
    for values in settings(figure, 8):
        live.values = values
        assert_drawn(live)
    for panel, layout in enumerate(live.layouts):
        for corner in itertools.product([0, layout.width], [0, layout.height]):
            live.answer([["reset"]])
            if any(isinstance(mark, Handle) for mark in live.frame.marks[panel]):
                assert_drawn(live, [["drag", panel, 0, *corner]])


@pytest.mark.parametrize("figure", [n for n in CASES if "zero y" not in n], indirect=True)
def test_it_opens_with_something_to_see_in_every_panel(figure):
    for layout, moving in zip(lay_out(figure.panels), figure.frame().marks, strict=True):
        for marks in (moving, list(flattened(layout.panel.still))):
            drawn = [mark for mark in marks if isinstance(mark, Stroke | Handle) and mark.x.size]
            if drawn:
                assert any(in_view(layout, mark) for mark in drawn), layout.panel.y.label


def in_view(layout, mark):
    xs, ys = np.atleast_2d(layout.across(mark.x), layout.down(mark.y))
    between = np.linspace(0, 1, 30)[:, None, None]
    xs, ys = (each + between * (np.roll(each, 1, axis=1) - each) for each in (xs, ys))
    return layout.holds(xs, ys).any()


def test_it_leaves_room_to_plot_from_a_phone_up(figure):
    assert_room_to_plot(figure)


def assert_room_to_plot(figure):
    for width in (340, 440, 530, 600, 840):
        layouts = lay_out(figure.panels, width)
        assert size_of(layouts)[0] <= width and size_of(layouts)[1] <= 400
        for layout in layouts:
            assert layout.right - layout.left >= 80, (width, layout.y_ticks.texts)
            assert layout.bottom - layout.top >= 70, (width, layout.panel.legend)


@pytest.fixture
def chinese():
    ml.set_language("zh")
    yield
    ml.set_language("en")


@pytest.mark.parametrize("name", IN_CHINESE)
def test_in_chinese_it_fits_a_phone_and_has_no_english_word(name, chinese):
    make, *given = IN_CHINESE[name]
    figure = make(*given)
    assert_room_to_plot(figure)
    texts = [getattr(control, "label", "") for control in figure.controls.values()]
    for values in [{}, *settings(figure, 0)]:
        frame = figure.frame(**values)
        texts += ElementTree.fromstring(figure.to_svg(**values)).itertext()
        texts += [mark.name for marks in frame.marks for mark in marks if isinstance(mark, Handle)]
    english = set(re.findall("[A-Za-z]{2,}", " ".join(texts))) - KEPT_IN_CHINESE
    assert not english


def test_the_chinese_sweep_misses_no_figure():
    assert set(MAKERS) == {make for make, *_ in IN_CHINESE.values()}


def test_an_exact_fit_does_not_stretch_a_loss_axis():
    assert figures.loss_histories({"exact": [9, 1, 1e-30]}).panels[0].y.low > 1e-12


def test_every_figure_is_in_the_manual():
    manual = (ROOT / "docs" / "course-figures.md").read_text(encoding="utf-8")
    assert [make.__name__ for make in MAKERS if f"`{make.__name__}(" not in manual] == []
