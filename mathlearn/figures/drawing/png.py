"""Pictures made by matplotlib, once: each panel's backdrop, and the still for readers of a saved
notebook. It uses neither pyplot nor mathtext, which are unsafe while another cell is running.
"""

import io
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray
from PIL import Image

from ...numerics.inputs import Array
from .layout import FONT, LETTER, Layout
from .marks import Pen, Stroke

SHARPNESS = 2  # picture pixels to each pixel of the page
INK = "#222222"
GRID, FRAME = Pen("#ececec", 1), Pen("#888888", 1)

Pixels = NDArray[np.uint8]


class Sheet:
    """A white sheet to draw on, measured in pixels from its top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self.height = height
        self._renderer = RendererAgg(SHARPNESS * width, SHARPNESS * height, 72 * SHARPNESS)
        self._to_picture = Affine2D().translate(0, -height).scale(SHARPNESS, -SHARPNESS)
        self.pixels: Pixels = np.asarray(self._renderer.buffer_rgba())
        self.pixels[:] = 255

    def line(self, x: Array, y: Array, pen: Pen, inside: Bbox | None = None) -> None:
        if pen.dots and x.size > 5000:  # dots on the same pixel look like one
            cells = np.unique(np.round(x).astype(int) * 100_000 + np.round(y).astype(int) + 50_000)
            x, y = cells // 100_000, cells % 100_000 - 50_000
        gaps = np.full((len(np.atleast_2d(x)), 1), np.nan)  # lift the pen between rows
        x, y = (np.hstack([np.atleast_2d(values), gaps]).ravel() for values in (x, y))
        line = Line2D(x, y, color=pen.colour, alpha=pen.opacity, linewidth=pen.width, snap=False)
        line.set(transform=self._to_picture, solid_capstyle="round", marker="", path_effects=[])
        line.set_linestyle((0, (3, 2)) if pen.dashed else "-")
        if pen.dots:
            line.set(linestyle="", marker="o", markersize=pen.width, markeredgewidth=0)
            line.set_markerfacecolor(pen.colour)
        line.set_clip_box(inside.transformed(self._to_picture) if inside else None)
        line.draw(self._renderer)

    def write(self, text: str, x: float, y: float, align: float = 0.5, angle: int = 0) -> float:
        """Centre the text on y, with the share `align` of it before x. Returns its length."""
        font = _font_for(text)
        if font is None:
            return 0
        length = self._renderer.get_text_width_height_descent(text, font, False)[0] / SHARPNESS
        along, drop = align * length, 0.36 * FONT
        x, y = (x + drop, y + along) if angle else (x - along, y + drop)
        ink: Any = self._renderer.new_gc()
        ink.set_foreground(INK)
        self._renderer.draw_text(ink, SHARPNESS * x, SHARPNESS * y, text, font, angle)
        return length


def backdrop(layout: Layout) -> Sheet:
    """The grid, the numbers, the legend and the marks that never move."""
    sheet = Sheet(layout.width, layout.height)
    left, right, top, bottom = layout.left, layout.right, layout.top, layout.bottom
    for x, text in zip(layout.across(layout.x_ticks.values), layout.x_ticks.texts, strict=True):
        sheet.line(np.array([x, x]), np.array([top, bottom]), GRID)
        sheet.write(text, min(x, layout.width - LETTER * len(text) / 2 - 2), bottom + 12)
    for y, text in zip(layout.down(layout.y_ticks.values), layout.y_ticks.texts, strict=True):
        sheet.line(np.array([left, right]), np.array([y, y]), GRID)
        sheet.write(text, left - 5, y, align=1)
    sheet.line(np.array([left, left, right]), np.array([top, bottom, bottom]), FRAME)

    lengths = sum(36 + 6.8 * len(label) for label in layout.panel.legend)
    x, y = max(6, min(left, layout.width - lengths)), 13
    for label, pen in layout.panel.legend.items():
        if x + 26 + 6.8 * len(label) > layout.width:
            x, y = 6, y + 17
        sample = np.array([x + 9] if pen.dots else [x, x + 18])
        sheet.line(sample, np.full(len(sample), y), pen)
        x += 35 + sheet.write(label, x + 23, y, align=0)
    _draw_strokes(sheet, layout, layout.panel.still)
    return sheet


def finish(sheet: Sheet, layout: Layout, strokes: Sequence[Stroke]) -> None:
    """Add what the browser draws on a live figure: the moving marks and the axis labels."""
    _draw_strokes(sheet, layout, strokes)
    for text, x, y, angle in layout.labels:
        sheet.write(text if _font_for(text) else "y" if angle else "x", x, y, angle=angle)


def side_by_side(sheets: Sequence[Sheet], caption: Sequence[str]) -> Pixels:
    row = np.hstack([sheet.pixels for sheet in sheets])
    width = row.shape[1] // SHARPNESS
    lines = [line for text in caption for line in textwrap.wrap(text, int(width / 7.1))]
    foot = Sheet(width, 19 * len(lines) + 4)
    for i, line in enumerate(lines):
        foot.write(line, 6, 19 * i + 11, align=0)
    return np.vstack([row, foot.pixels])


def encode(pixels: Pixels) -> bytes:
    """A palette makes the file a third of the size."""
    picture = Image.fromarray(pixels).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    picture.putpalette([255 if level > 252 else level for level in picture.getpalette() or []])
    file = io.BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def _draw_strokes(sheet: Sheet, layout: Layout, strokes: Sequence[Stroke]) -> None:
    x, y, width, height = layout.plot_area
    inside = Bbox.from_bounds(x, y + height, width, -height)
    for stroke in strokes:
        sheet.line(*layout.pixels(stroke), stroke.pen, inside)


@cache
def _font_for(text: str) -> FontProperties | None:
    """The usual font, or another that has all these characters: column names can be Chinese."""
    others = (font.fname for font in fontManager.ttflist if "Last Resort" not in font.name)
    for file in (findfont("DejaVu Sans"), *sorted(others)):
        if all(get_font(file).get_char_index(ord(letter)) for letter in text):
            return FontProperties(fname=Path(file), size=FONT)
    return None
