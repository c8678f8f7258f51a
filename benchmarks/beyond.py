"""Every slider of lessons 16 to 18, beside the same figure in bqplot and the round trip.

bqplot is given our own frames, so it too keeps each path, and only the drawing differs. Its axes
are fixed, its data is replaced in place, and the lines of one stroke are joined into one.
"""

from collections.abc import Iterator

import nbformat

from mathlearn.command.course import installed_course
from tools.lab_browser import set_slider

from . import peers
from .hand import Timed, take_turns
from .sliders import DEAREST_AT_THE_TOP, ONE_SECOND, sliders_of, workbench

IN_BQPLOT = """
import bqplot as bq, ipywidgets as W
from mathlearn.kit.controls import Slider
from mathlearn.kit.marks import flattened

def scale(axis):
    if axis.scale in ("log", "steps"):
        return bq.LogScale(min=axis.low or 0.5, max=axis.high)
    return bq.LinearScale(min=axis.low, max=axis.high)

def fill(line, mark, panel):
    x, y = np.atleast_2d(mark.x), np.atleast_2d(mark.y)
    if len(x) > 1:
        x, y = (np.pad(v, [(0, 0), (0, 1)], constant_values=np.nan) for v in (x, y))
    with line.hold_sync():
        line.x, line.y = x.ravel() + 0.5 * (panel.x.scale == "steps"), y.ravel()

def new(mark, panel, scales):
    style = {"scales": scales, "colors": [mark.pen.colour.replace("currentColor", "black")]}
    if mark.pen.dots or mark.x.ndim == 1:
        area = int(mark.pen.width**2)
        line = bq.Scatter(default_size=area, opacities=[mark.pen.opacity], **style)
    else:
        line = bq.Lines(fill="inside" if mark.pen.filled else "none", **style)
    fill(line, mark, panel)
    return line

plots, moving, words = [], [], W.HTML()
for panel, marks in zip(figure.panels, figure.frame().marks):
    scales = {"x": scale(panel.x), "y": scale(panel.y)}
    still = [new(mark, panel, scales) for mark in flattened(panel.still)]
    moving.append([new(mark, panel, scales) for mark in marks])
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    size = W.Layout(width="450px", height="350px")
    plots.append(bq.Figure(marks=still + moving[-1], axes=axes, layout=size))

def redraw(_=None):
    frame = figure.frame(**{name: slider.value for name, slider in sliders.items()})
    for panel, lines, marks in zip(figure.panels, moving, frame.marks):
        for line, mark in zip(lines, marks, strict=True):
            fill(line, mark, panel)
    words.value = " ".join([frame.sentence, *frame.notes])

sliders = {
    name: W.SelectionSlider(options=each.stops, value=each.value, description=each.label)
    for name, each in figure.controls.items() if isinstance(each, Slider)
}
for slider in sliders.values():
    slider.observe(redraw, "value")
redraw()
W.VBox([*sliders.values(), W.HBox(plots), words])
"""
STILLS = ("figures.points", "figures.line_on_classes", "figures.network_diagram")


def live_figures(lesson: str) -> Iterator[tuple[str, str]]:
    """The call that makes each figure, and the lesson's code above it."""
    (path,) = (installed_course() / "notebooks").glob(f"{lesson}_*.ipynb")
    above = ONE_SECOND
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("figures."):
            above += cell.source + "\n"
        elif cell.cell_type == "code" and not cell.source.startswith(STILLS):
            quietly = f"with contextlib.redirect_stdout(None): exec({above!r})"
            yield cell.source, f"import contextlib\n{quietly}\nfigure = {cell.source}\n"


def report(only: str = "") -> None:
    print("| figure | slider | ours, ms | bqplot, ms | times as quick | ours ÷ round trip |")
    print("|---|---|---|---|---|---|")
    dot = ONE_SECOND + peers.source("round trip", 1000)
    with workbench() as (lab, browser), sliders_of(lab, browser, dot) as (bare, *_):
        for lesson in [only] if only else ["16", "17", "18"]:
            for call, source in live_figures(lesson):
                with (
                    sliders_of(lab, browser, source + "figure") as ours,
                    sliders_of(lab, browser, source + IN_BQPLOT) as theirs,
                ):
                    ours, floor = ours[: len(theirs)], Timed(bare.slider)
                    for each in [*ours, *theirs]:
                        if each.label in DEAREST_AT_THE_TOP:
                            set_slider(each.slider, 1)
                    take_turns([floor, *ours, *theirs], turns=2)
                    for mine, other in zip(ours, theirs, strict=True):
                        a, b = mine.milliseconds, other.milliseconds
                        print(
                            f"| `{call}` | {mine.label} | {a:.1f} | {b:.1f} | {b / a:.1f} "
                            f"| {a / floor.milliseconds:.2f} |",
                            flush=True,
                        )
