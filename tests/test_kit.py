"""The kit's geometry: marks land where they should, in the SVG and in the still alike."""

import io
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import unavailable
from hypothesis import given
from hypothesis import strategies as st
from lessons import ROOT
from matplotlib.font_manager import fontManager
from PIL import Image

import mathlearn as ml
from mathlearn import figures as f
from mathlearn.figures.panels import labelled_rings, rings
from mathlearn.hosts.stills import WIDER_FONTS, png
from mathlearn.kit.layout import lay_out, text_length, wrapped
from mathlearn.kit.live import Live
from mathlearn.kit.marks import Label, flattened
from mathlearn.kit.ticks import ticks

pytestmark = pytest.mark.filterwarnings("error")

RED = f.Pen("#ff0000", 4)
ACROSS, UP = f.Axis("x", 0, 10), f.Axis("y", 0, 100)
CLICKS = ml.read_data(ROOT / "data" / "click.csv")


def picture(*marks, x=ACROSS, y=UP):
    return f.Figure("A test.", [f.Panel(x, y, marks)])


def red_paths(figure):
    paths = ElementTree.fromstring(figure.to_svg()).iterfind(".//{*}path")
    numbers = [
        re.findall(r"-?\d+", path.get("d").replace("h0", ""))
        for path in paths
        if "#ff0000" in path.get("style")
    ]
    return [np.array(each, float).reshape(-1, 2) / 10 for each in numbers]


def place_of(text, figure):
    """Of a number on an axis, which is what a reader goes by."""
    texts = ElementTree.fromstring(figure.to_svg()).iterfind(".//{*}text")
    (found,) = [each for each in texts if each.text == text]
    return float(found.get("x")), float(found.get("y"))


def pixels_of(image):
    return np.asarray(Image.open(io.BytesIO(image)).convert("RGB")).astype(int)


def middle_of_red(pixels):
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 1] > 150)
    assert len(rows) > 20
    return np.array([columns.mean(), rows.mean()]) / 2


@pytest.mark.parametrize(
    ("up", "value", "text"),
    [
        (UP, 80, "80"),
        (f.Axis("y", 1, 1e6, "log"), 1e5, "10⁵"),
        (f.Axis("y", 0, 1e6, "steps"), 1e5, "10⁵"),
        (f.Axis("y", 1.7e9, 1.7e9 + 100), 1.7e9 + 80, "80"),
    ],
)
def test_a_point_lands_at_its_numbers_with_larger_ones_up_and_right(up, value, text):
    figure = picture(f.dots(RED, 12)(8, value), y=up)
    ((x, y),) = red_paths(figure)[0]
    assert (x, y) == pytest.approx((place_of("8", figure)[0], place_of(text, figure)[1]), abs=0.1)
    assert x > 400 and y < 100  # of 600 by 290
    assert middle_of_red(pixels_of(png(figure, {}))) == pytest.approx([x, y], abs=1)
    (dot,) = figure.to_matplotlib().axes[0].lines
    assert dot.get_xydata()[0] == pytest.approx([8, value], rel=1e-12)


def test_a_line_from_far_outside_the_panel_keeps_its_slope():
    (near,), (far,) = (
        red_paths(picture(RED([5 - r, 5 + r], [50 - 3 * r, 50 + 3 * r]))) for r in (1, 1e6)
    )
    assert np.polyfit(*far[1:3].T, 1) == pytest.approx(np.polyfit(*near.T, 1), rel=0.01)


def test_an_arrow_has_its_head_at_its_tip():
    shaft, head = red_paths(picture(RED.arrow((2, 20), (8, 80))))
    tail, tip = red_paths(picture(RED([2, 8], [20, 80])))[0]
    assert shaft[0] == pytest.approx(tail) and head[0] == pytest.approx(tip)
    sides = np.hypot(*(head[1:] - tip).T)
    assert sides[0] == pytest.approx(sides[1], abs=0.2) and 8 < sides[0] < 20


def test_a_square_is_square_on_any_axes():
    (corners,) = red_paths(picture(RED.squares(2, 20, 60)))
    assert np.ptp(corners[:, 0]) == pytest.approx(np.ptp(corners[:, 1]), abs=0.2)


def test_a_contour_keeps_its_height_and_says_it():
    def saddle(x, y):
        return (x - 4) ** 2 - (y / 10 - 5) ** 2

    marks = f.contours(saddle, ACROSS, UP, RED, [-9, 4, 20])
    for level, curve, label in zip([-9, 4, 20], marks[::2], marks[1::2], strict=True):
        assert curve.x.size > 100
        assert saddle(curve.x, curve.y) == pytest.approx(level, abs=0.02)
        assert float(label.text.replace("−", "-")) == level
        assert saddle(label.x, label.y) == pytest.approx(level, abs=0.02)


def test_the_loss_is_equal_along_the_rings_of_a_bowl():
    X, y = np.c_[np.ones(20), CLICKS.x / 100], CLICKS.y
    bowl = ml.Bowl.of(X, y)

    def loss(theta0, theta1):
        return np.mean((np.dstack([theta0, theta1]) @ X.T - y) ** 2, axis=-1) / 2

    plain = rings(bowl, bowl.best, 100)
    assert np.ptp(loss(plain.x, plain.y), axis=1) == pytest.approx(0, abs=1e-6)
    curves, *labels = flattened(labelled_rings(bowl, np.array([500, 2000])))
    assert loss(curves.x, curves.y) == pytest.approx(np.tile([[500], [2000]], 81))
    assert [label.text for label in labels] == ["500", "2,000"]


def test_a_grid_lights_the_cells_that_it_is_asked_to():
    for asked, expected in (
        ({"row": 1}, "456"),
        ({"column": 2}, "36"),
        ({"row": 0, "column": 1}, "2"),
    ):
        lit, *marks = f.number_grid([[1, 2, 3], [4, 5, 6]], 1, 5, cell=2, **asked)
        labels = [mark for mark in marks if isinstance(mark, Label)]
        inside = [
            each.text
            for each in labels
            if lit.x.min() < each.x < lit.x.max() and lit.y.min() < each.y < lit.y.max()
        ]
        assert "".join(inside) == expected


def test_a_perspective_is_a_map_from_above_and_a_graph_from_the_front():
    def seen(turn, tilt, *point):
        return np.sign(
            np.round(
                f.Perspective(ACROSS, UP, ACROSS, f.Perspective.control(turn, tilt).value)(*point),
                9,
            )
        ).tolist()

    assert seen(0, 90, 9, 90, 5) == [1, 1] and seen(0, 90, 5, 50, 9) == [0, 0]
    assert seen(0, 0, 1, 90, 9) == [-1, 1] and seen(180, 0, 1, 90, 9) == [1, 1]


def coloured(pixels):
    return np.ptp(pixels, axis=-1) > 70


def near(mask, reach=3):
    shifts = range(-reach, reach + 1)
    return np.any([np.roll(mask, (i, j), (0, 1)) for i in shifts for j in shifts], axis=0)


@pytest.mark.parametrize("make", [f.explore, f.slopes, f.line_and_loss, f.momentum, f.ridge])
def test_the_still_agrees_with_the_svg_in_a_browser(browser, make):
    figure = make(ml.Data(CLICKS.x / 100, CLICKS.y))
    page = browser.new_page(device_scale_factor=2)
    page.set_content(f"<body style='margin:0'>{figure.to_svg()}")
    shot = page.locator("svg").first.screenshot()
    page.close()
    live, still = (coloured(pixels_of(each))[70:560, :1600] for each in (shot, png(figure, {})))
    assert live.sum() > 2000
    assert near(still, 5)[live].mean() > 0.95 and near(live, 5)[still].mean() > 0.95


def test_a_still_is_saved_as_pdf_with_its_labels_as_text():
    figure = ml.explore(ml.Data(CLICKS.x, CLICKS.y, "$a$ & $\\b", "CO₂"))
    sheet, file = figure.to_matplotlib(degree=3), io.BytesIO()
    sheet.savefig(file, format="pdf")
    assert file.getvalue().startswith(b"%PDF")
    assert (sheet.axes[0].get_xlabel(), sheet.axes[0].get_ylabel()) == ("$a$ & $\\b", "CO₂")


def test_a_label_in_two_scripts_is_in_the_still():
    def ink(label):
        return (pixels_of(png(picture(x=f.Axis(label, 0, 1)), {}))[540:] < 128).sum()

    if not set(WIDER_FONTS) & set(fontManager.get_font_names()):
        unavailable("no Chinese font is installed")
    assert ink("CO₂ 浓度") != ink("CO₂ 一二")  # two boxes would look alike
    assert ink("CO₂ 浓度") > ink("CO₂") > ink("") + 100


def test_users_text_stays_text():
    text = '<i a="b">面积 & $^$'
    panel = f.Panel(f.Axis(text, 0, 1), f.Axis(text, 0, 1), [], {text: RED}, title=text)
    marks = [RED.label(0.5, 0.5, text), RED.handle(0, 0, "at", text)]
    controls = {"a": f.whole(text, 0, 0, 1), "b": f.choice(text, 0, {text: 0})}
    figure = f.Figure(text, [panel], lambda **_: f.Frame([marks], text), **controls)
    assert "<i " not in Live(figure).html()
    assert [each.text for each in ElementTree.fromstring(figure.to_svg()).iter()].count(text) == 7


@given(st.floats(-1e12, 1e12), st.floats(-9, 9), st.integers(2, 8))
def test_the_numbers_on_an_axis_are_distinct_and_on_it(low, power, most):
    axis = f.Axis("x", low, low + max(10**power, 1e-9 * abs(low)))
    values, texts, _ = ticks(axis, most)
    assert 2 <= len(set(texts)) == len(values) <= 2 * most + 1
    assert (abs(axis.share(values) - 0.5) < 0.501).all()


@pytest.mark.parametrize("text", ["a few short words " * 9, "没有空格的句子。" * 20])
def test_wrapping_loses_nothing(text):
    lines = wrapped(text, 200, 13)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_length(line, 13) for line in lines) <= 200


@pytest.fixture
def live():
    def draw(a, k, at):
        marks = [RED.handle(a, 50, ("a", None)), RED.handle(*np.transpose(at), "at")]
        return f.Frame([marks], f"{1 / (k - 7)}")

    controls = {"a": f.linear("a", 1, 0, 8, 1), "k": f.among("k", 1000, [0, 10, 2000], play=True)}
    panel = f.Panel(ACROSS, UP)
    return Live(f.Figure("", [panel], draw, **controls, at=f.position([(1, 1), (2, 2)])))


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("k", "5", 5),
        ("k", " 1,234", 1234),
        ("k", "1e2", 100),
        ("a", "0.541", 0.541),
        ("a", "１．５", 1.5),
    ],
)
def test_a_typed_value_is_used_exactly(live, name, text, value):
    shown = live.answer([["type", name, text]])["controls"][name]["text"]
    assert live.values[name] == value == float(shown.replace(",", ""))


@pytest.mark.parametrize("text", ["", "0,500", "2.5", "2001", "nan", "10²", "many"])
def test_a_bad_typed_value_is_refused_with_the_range(live, text):
    patch = live.answer([["type", "k", text]])
    assert "2,000" in patch["words"][0] and patch["controls"]["k"]["text"] == "1,000"


@pytest.mark.parametrize("width", [300, 840])
def test_a_handle_goes_where_it_is_dragged(live, width):
    live.answer([["resize", width]])
    patch = live.answer([["drag", 0, 2, 200, 100]])
    circle = patch["handles"][0][2][1]
    assert (circle["cx"], circle["cy"]) == pytest.approx((200, 100), abs=0.6)
    assert live.values["at"][0] == (1, 1)
    live.answer([["drag", 0, 0, 9999, 0]])
    assert live.values["a"] == 8  # the slider's end, short of the axis's


def test_play_goes_round_the_stops(live):
    assert [live.answer([["play", "k"]])["controls"]["k"]["text"] for _ in range(3)] == [
        "2,000",
        "0",
        "10",
    ]


def test_an_error_in_draw_is_shown_and_passes(live):
    assert "division by zero" in live.answer([["type", "k", "7"]])["words"][0]
    assert live.answer([["type", "k", "8"]])["words"] == ["1.0"]


def test_a_wrong_name_or_value_is_refused():
    with pytest.raises(ValueError, match="degre.*eta, degree"):
        ml.explore(CLICKS).to_svg(degre=3)
    with pytest.raises(ValueError, match="1 to 12"):
        ml.explore(CLICKS).to_svg(degree=99)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_square_panel_has_one_scale_at_every_width(count):
    for width in (300, 500, 840):
        for each in lay_out([f.Panel(ACROSS, UP, square=True)] * count, width):
            assert each.across(1) - each.across(0) == pytest.approx(each.down(0) - each.down(1))


def test_the_manuals_example_runs_on_numpy_alone():
    manual = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    hosts = ["ipywidgets", "anywidget", "IPython", "matplotlib", "PIL", "pandas"]
    source = f"import sys; sys.modules.update(dict.fromkeys({hosts}))\n"
    source += re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    source += "assert 'The loss is 2.12' in figure.to_svg(height=4.5)"
    subprocess.run([sys.executable, "-c", source], check=True)
