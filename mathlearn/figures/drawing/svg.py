"""What the browser draws: a fixed layer of backdrops, and over it a layer of moving strokes.

A frame is a few kilobytes of text and needs no matplotlib, which is why the sliders keep up.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from .layout import FONT, Layout
from .marks import Frame, Stroke
from .png import INK

FINE = 10  # points are sent as whole tenths of a pixel
MOST_ZOOM = 1.2  # any larger, and a figure with its sliders would overflow a slide


def fixed_layer(layouts: Sequence[Layout], backdrops: Sequence[bytes], description: str) -> str:
    """Axis labels are the browser's text, because it has every alphabet."""
    panels = []
    for layout, backdrop in zip(layouts, backdrops, strict=True):
        source = "data:image/png;base64," + b64encode(backdrop).decode()
        labels = "".join(
            f'<text transform="translate({x} {y}) rotate({-angle})" dy=".36em" fill="{INK}" '
            f'font-size="{FONT + 1}" text-anchor="middle">{escape(text)}</text>'
            for text, x, y, angle in layout.labels
        )
        panels.append(f'<image href="{source}" width="100%" height="100%"/>{labels}')
    return _row(layouts, panels, f'role="img" aria-label="{escape(description)}"', "#fff")


def moving_layer(layouts: Sequence[Layout], frame: Frame) -> str:
    panels = map(_plot_area, layouts, frame.strokes)
    notes = "".join(f"<div>{escape(note)}</div>" for note in frame.notes)
    # A long formula may wrap, but not inside a bracket such as (x − 150).
    notes = re.sub(r"\(\w+ [−+] [\d.,]+\)", lambda found: found[0].replace(" ", "&nbsp;"), notes)
    # Room for the longest text, or the page below would jump as the words change.
    return (
        _row(layouts, panels, 'aria-hidden="true"', "none")
        + '<div class="mathlearn-words" style="min-height:7.2em;padding-top:4px;font-size:14px;'
        f'line-height:1.4"><b>{escape(frame.reading)}</b>{notes}</div>'
    )


def _row(layouts: Sequence[Layout], contents: Iterable[str], attributes: str, paper: str) -> str:
    """Panels side by side, or stacked in a narrow window. Both layers wrap alike."""
    panels = "".join(
        f'<svg viewBox="0 0 {layout.width} {layout.height}" style="display:block;min-width:0;'
        f'flex:1 1 {0.75 * layout.width}px;max-width:{MOST_ZOOM * layout.width}px">{content}</svg>'
        for layout, content in zip(layouts, contents, strict=True)
    )
    widest = MOST_ZOOM * sum(layout.width for layout in layouts)
    style = f"display:flex;flex-wrap:wrap;align-items:start;max-width:{widest}px;background:{paper}"
    return f'<div {attributes} style="{style}">{panels}</div>'


def _plot_area(layout: Layout, strokes: Sequence[Stroke]) -> str:
    """An inner <svg> cuts off whatever leaves the axes."""
    x, y, width, height = layout.plot_area
    return (
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" fill="none" '
        f'viewBox="{FINE * x} {FINE * y} {FINE * width} {FINE * height}" stroke-linejoin="round">'
        + "".join(_path(layout, stroke) for stroke in strokes if stroke.x.size)
        + "</svg>"
    )


def _path(layout: Layout, stroke: Stroke) -> str:
    pen, (rows, length) = stroke.pen, stroke.x.shape
    points = np.rint(FINE * np.stack(layout.pixels(stroke), axis=-1)).astype(int)
    # A dot is a line of no length with round ends.
    row = "M%d %dh0" * length if pen.dots else "M" + "%d %d " * length
    width = FINE * pen.width
    ends = f'stroke-dasharray="{3 * width} {2 * width}"' if pen.dashed else 'stroke-linecap="round"'
    return (
        f'<path stroke="{pen.colour}" stroke-width="{width}" stroke-opacity="{pen.opacity}" '
        f'{ends} d="{row * rows % tuple(points.ravel().tolist())}"/>'
    )
