"""A figure as an ordinary matplotlib figure, and as the PNG that a saved notebook keeps.

It uses neither pyplot nor mathtext, which are unsafe while another cell is running.
"""

import io
import warnings
from collections.abc import Mapping
from functools import cache, lru_cache
from threading import Lock
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from PIL import Image

from ..kit import Figure, Pen
from ..kit.layout import Layout, lay_out, size_of, wrapped
from ..kit.marks import INK, Arrow, Handle, Label, Marks, Squares, Stroke, dots, flattened

DPI = 72  # so that one of matplotlib's points is one pixel of the layout
SHARPNESS = 2  # pixels of a PNG to each pixel of the page
BLACK = "#222222"
LEGEND_SPACING: dict[str, Any] = {"handlelength": 1.25, "handletextpad": 0.4, "columnspacing": 0.7}
LEGEND_SPACING |= {"borderpad": 0, "borderaxespad": 0, "frameon": False}
# For letters that matplotlib's own font lacks. It falls back through those that are installed.
WIDER_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
    *("PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
)
_DRAWING = Lock()  # a figure can be moved while a cell is drawing another


def to_matplotlib(figure: Figure, values: Mapping[str, Any]) -> matplotlib.figure.Figure:
    frame, layouts = figure.frame(**values), lay_out(figure.panels)
    width, top = size_of(layouts)
    words = figure.caption(frame, **values)
    lines = [line for text in words for line in wrapped(text, width - 16, 13)]
    height = top + 18 * len(lines) + 6
    sheet = matplotlib.figure.Figure((width / DPI, height / DPI), DPI, facecolor="w")
    sheet.set_layout_engine("none")
    for layout, marks in zip(layouts, frame.marks, strict=True):
        left, bottom = layout.corner[0] + layout.left, height - layout.corner[1] - layout.bottom
        box = np.array([left, bottom, layout.right - layout.left, layout.bottom - layout.top])
        axes = sheet.add_axes(tuple(box / [width, height, width, height]), facecolor="w")
        _set_up(axes, layout)
        _draw(axes, layout, [layout.panel.still, marks])
    for i, line in enumerate(lines):
        sheet.text(6 / width, 1 - (top + 16 + 18 * i) / height, line, **_font(13))
    return sheet


def png(figure: Figure, values: Mapping[str, Any]) -> bytes:
    sheet, file = to_matplotlib(figure, values), io.BytesIO()
    sheet.set_dpi(SHARPNESS * DPI)
    size = round(sheet.bbox.width), round(sheet.bbox.height)
    with _DRAWING, warnings.catch_warnings():
        # A live figure still has the browser's fonts, so a box in its still needs no alarm.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        renderer = _renderer(size)
        renderer.clear()
        sheet.draw(renderer)
        pixels = np.array(renderer.buffer_rgba())
    # A palette makes the file a third of the size.
    picture = Image.fromarray(pixels[..., :3]).quantize(256, Image.Quantize.FASTOCTREE)
    picture.putpalette([255 if level > 252 else level for level in picture.getpalette() or []])
    picture.save(file, "png")
    return file.getvalue()


@lru_cache(1)
def _renderer(size: tuple[int, int]) -> RendererAgg:
    """Reused, because a figure holds on to its megabytes until the next garbage collection."""
    return RendererAgg(*size, SHARPNESS * DPI)


def _set_up(axes: Axes, layout: Layout) -> None:
    font, panel = _font(layout.font), layout.panel
    for name, axis, ticks, label in (
        ("x", layout.x, layout.x_ticks, layout.x_label),
        ("y", layout.y, layout.y_ticks, layout.y_label),
    ):
        if axis.scale == "log":
            getattr(axes, f"set_{name}scale")("log")
        elif axis.scale == "steps":
            getattr(axes, f"set_{name}scale")("function", functions=(axis.share, axis.value))
        side = getattr(axes, f"{name}axis")
        side.set_ticks([], minor=True)
        if panel.axes:
            side.set_ticks(ticks.values, ticks.texts, **font)
            side.set_label_text(label, **font)
        axes.set(**{f"{name}lim": (axis.low, axis.high)})
    axes.tick_params(length=0, pad=5)
    axes.grid(color="#ebebeb", linewidth=1)
    axes.set(axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set(color="#888888", linewidth=1)
    if not panel.axes:
        axes.set_axis_off()

    def share(across: float, down: float) -> tuple[float, float]:
        width, height = layout.right - layout.left, layout.bottom - layout.top
        return (across - layout.left) / width, (layout.bottom - down) / height

    x = layout.centred(layout.x_label, (layout.left + layout.right) / 2, layout.width)
    y = layout.centred(layout.y_label, (layout.top + layout.bottom) / 2, layout.height)
    axes.xaxis.set_label_coords(*share(x, layout.bottom + layout.line + 5))
    axes.yaxis.set_label_coords(*share(layout.line, y))
    title = layout.shortened(panel.title, 0.9 * layout.width)
    axes.set_title(title, y=share(0, layout.line / 2)[1], pad=0, va="center", **font)
    for down in sorted({entry[1] for entry in layout.legend}):  # a legend for each line of them
        row = [(text, pen) for _, y, text, pen in layout.legend if y == down]
        legend = Legend(
            axes,
            [Patch(**_fill(p)) if p.filled else Line2D([], [], **_look(p)) for _, p in row],
            [text for text, _ in row],
            loc="center left",
            bbox_to_anchor=share(8, down),
            ncols=len(row),
            prop={"family": _families(), "size": layout.font},
            **LEGEND_SPACING,
        )
        for text in legend.get_texts():
            text.set(parse_math=False, usetex=False, color=BLACK)
        axes.add_artist(legend).set_clip_on(False)


def _draw(axes: Axes, layout: Layout, marks: Marks) -> None:
    for mark in flattened(marks):
        order = 3 + len(axes.get_children()) / 1e4  # a later mark lies over an earlier one
        if isinstance(mark, Arrow | Squares):
            _draw(axes, layout, layout.strokes_of(mark))
        elif isinstance(mark, Handle) and mark.pen.opacity:
            pen = mark.pen if mark.pen.dots else dots(mark.pen, 10)
            axes.add_line(Line2D(mark.x, mark.y, zorder=5, **_look(pen)))
        elif isinstance(mark, Label) and (middle := layout.middle_of(mark)):
            colour = 0.7 * np.array(to_rgb(_colour(mark.pen))) + 0.3 * np.array(to_rgb(BLACK))
            halo = withStroke(linewidth=3, foreground="w", alpha=0.7)
            look = _font(layout.font)
            look.update(color=colour, path_effects=[halo], zorder=order)
            x, y = map(float, layout.point(*middle))
            axes.text(x, y, mark.text, ha="center", va="center_baseline", **look)
        elif isinstance(mark, Stroke) and mark.x.size:
            xs, ys = layout.point(*layout.pixels(mark))
            if mark.pen.filled:
                regions = PolyCollection(list(np.dstack([xs, ys])), zorder=order, **_fill(mark.pen))
                axes.add_collection(regions, autolim=False)
            else:
                gaps = np.full((len(xs), 1), np.nan)  # lift the pen between rows
                xs, ys = (np.hstack([values, gaps]).ravel()[:-1] for values in (xs, ys))
                axes.add_line(Line2D(xs, ys, zorder=order, **_look(mark.pen)))


def _look(pen: Pen) -> dict[str, Any]:
    look = {"color": _colour(pen), "alpha": pen.opacity, "snap": False}
    if pen.dots:
        return look | {"ls": "", "marker": "o", "markersize": pen.width, "markeredgewidth": 0}
    line = (0, (3, 2)) if pen.dashed else "-"
    return look | {"ls": line, "marker": "", "linewidth": pen.width, "solid_capstyle": "round"}


def _fill(pen: Pen) -> dict[str, Any]:
    return {"facecolor": _colour(pen), "alpha": pen.opacity, "linewidth": 0, "snap": False}


def _colour(pen: Pen) -> str:
    return BLACK if pen.colour == INK else pen.colour


def _font(size: float) -> dict[str, Any]:
    plain = {"parse_math": False, "usetex": False}  # a $ in a column's name is only a $
    return plain | {"fontfamily": _families(), "fontsize": size, "color": BLACK}


@cache
def _families() -> list[str]:
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(name for name in WIDER_FONTS if name in installed)]
