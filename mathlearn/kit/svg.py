"""Panels and marks as SVG. An element is a node: its tag, its attributes and its text."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .layout import SAMPLE, Layout, size_of, wrapped
from .marks import INK, Arrow, Handle, Label, Marks, Pen, Squares, Stroke, flattened

Node = tuple[str, dict[str, Any], str]

FINE = 10  # points are written as whole tenths of a pixel, which is quicker than decimals
EDGE = 5  # marks may pass the axes by this many pixels, so that a dot on an axis is whole
GRID, AXES = Pen(INK, 1, opacity=0.09), Pen(INK, 1, opacity=0.55)
PAPER = "var(--mathlearn-paper, #fff)"
TEXT = 'font-family="system-ui, sans-serif" fill="currentColor" stroke-linejoin="round"'


def document(
    layouts: Sequence[Layout], marks: Sequence[Marks], words: Sequence[str], description: str
) -> str:
    """A figure that stands alone, with its words under it."""
    width, height = size_of(layouts)
    panels = [
        f'<g transform="translate{layout.corner}">{backdrop(layout)}'
        + cut_off(layout, written([*nodes(layout, moving), *handles(layout, moving)]))
        + "</g>"
        for layout, moving in zip(layouts, marks, strict=True)
    ]
    lines = [line for text in words for line in wrapped(text, width - 12, 13)]
    foot = [_text(6, height + 12 + 18 * i, line, 13, "start") for i, line in enumerate(lines)]
    height += 18 * len(lines) + 6
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {TEXT} '
        f'viewBox="0 0 {width} {height}" role="img"><title>{escape(description)}</title>'
        f"{''.join(panels)}{written(foot)}</svg>"
    )


def backdrop(layout: Layout) -> str:
    """The axes, the legend and the marks that never move."""
    parts, font = list(_axes(layout)) if layout.panel.axes else [], layout.font
    if layout.panel.title:
        title = layout.shortened(layout.panel.title, 0.9 * layout.width)
        x = layout.centred(title, (layout.left + layout.right) / 2, layout.width)
        parts.append(_text(x, layout.line / 2, title, font, style="font-weight:600"))
    for x, y, text, pen in layout.legend:
        across, down = ([9], [0]) if pen.dots else ([1, 17], [0, 0])
        across, down = ([1, 17, 17, 1], [-5, -5, 5, 5]) if pen.filled else (across, down)
        parts.append(_path(pen, x + np.array([across]), y + np.array([down])))
        parts.append(_text(x + SAMPLE, y, text, font, "start"))
    return written(parts) + cut_off(layout, written(nodes(layout, layout.panel.still)))


def cut_off(layout: Layout, content: str, attributes: str = "") -> str:
    """An inner <svg> cuts off whatever leaves the axes."""
    x, y = layout.left - EDGE, layout.top - EDGE
    width, height = layout.right + EDGE - x, layout.bottom + EDGE - y
    return (
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
        f'viewBox="{x} {y} {width} {height}" {attributes}>{content}</svg>'
    )


def nodes(layout: Layout, marks: Marks) -> Iterator[Node]:
    """Every mark but the handles."""
    for mark in flattened(marks):
        if isinstance(mark, Stroke) and mark.x.size:
            yield _path(mark.pen, *layout.pixels(mark))
        elif isinstance(mark, Arrow | Squares):
            yield from nodes(layout, layout.strokes_of(mark))
        elif isinstance(mark, Label) and (middle := layout.middle_of(mark)):
            # Mixed with the page's ink, a pale colour can be read in either theme.
            style = f"fill:color-mix(in srgb,{mark.pen.colour} 70%,{INK});"
            style += f"stroke:{PAPER};stroke-width:3px;stroke-opacity:.7;paint-order:stroke"
            yield _text(*middle, mark.text, layout.font, style=style)


def handles(layout: Layout, marks: Marks) -> Iterator[Node]:
    """A circle for each point that can be dragged. Its pale ring says that it can be."""
    for mark in flattened(marks):
        if isinstance(mark, Handle):
            pen = mark.pen
            look = {"fill": pen.colour, "stroke": pen.colour, "opacity": pen.opacity}
            look |= {"r": pen.width / 2 if pen.dots else 5, "data-name": mark.name}
            look |= {"stroke-opacity": 0.15, "stroke-width": 12 if len(mark.x) == 1 else 6}
            # One that has left the panel waits at its edge, where it can be fetched back.
            xs = layout.across(mark.x).clip(layout.left, layout.right).round(1).tolist()
            ys = layout.down(mark.y).clip(layout.top, layout.bottom).round(1).tolist()
            for x, y in zip(xs, ys, strict=True):
                yield "circle", {"cx": x, "cy": y} | look, ""


def written(elements: Iterable[Node]) -> str:
    return "".join(
        f"<{tag}{''.join(_attribute(*each) for each in attributes.items())}>{escape(text)}</{tag}>"
        for tag, attributes, text in elements
    )


def _attribute(name: str, value: object) -> str:
    return f' {name}="{escape(str(value))}"'


def _axes(layout: Layout) -> Iterator[Node]:
    left, right, top, bottom = layout.left, layout.right, layout.top, layout.bottom
    font, line = layout.font, layout.line
    xs, ys = layout.across(layout.x_ticks.values), layout.down(layout.y_ticks.values)
    yield _path(GRID, *np.broadcast_arrays(xs[:, None], [top, bottom]))
    yield _path(GRID, *np.broadcast_arrays([left, right], ys[:, None]))
    yield _path(AXES, np.array([[left, left, right]]), np.array([[top, bottom, bottom]]))
    for x, text in zip(xs, layout.x_ticks.texts, strict=True):
        yield _text(layout.centred(text, x, layout.width), bottom + line / 2 + 3, text, font)
    for y, text in zip(ys, layout.y_ticks.texts, strict=True):
        yield _text(left - 5, y, text, font, "end")
    x = layout.centred(layout.x_label, (left + right) / 2, layout.width)
    y = layout.centred(layout.y_label, (top + bottom) / 2, layout.height)
    yield _text(x, bottom + 1.5 * line + 3, layout.x_label, font)
    yield _text(-y, line / 2 + 1, layout.y_label, font, transform="rotate(-90)")


def _text(x: float, y: float, text: str, font: int, anchor: str = "middle", **more: str) -> Node:
    place = {"x": round(float(x), 1), "y": round(float(y), 1), "dy": ".35em"}
    return "text", place | {"font-size": font, "text-anchor": anchor} | more, text


def _path(pen: Pen, across: Array, down: Array) -> Node:
    points = np.rint(FINE * np.stack([across, down], axis=-1)).astype(int)
    if pen.dots and across.size > 2000:  # dots on the same pixel look like one
        pixels = np.rint(across.ravel()) * 1e6 + np.rint(down.ravel())
        points = points.reshape(1, -1, 2)[:, np.unique(pixels, return_index=True)[1]]
    rows, length, _ = points.shape
    # A dot is a line of no length with round ends.
    row = "M%d %dh0" * length if pen.dots else "M" + "%d %d " * length
    width = FINE * pen.width
    if pen.filled:
        style = f"fill:{pen.colour};fill-opacity:{pen.opacity}"
    else:
        style = f"fill:none;stroke:{pen.colour};stroke-width:{width};stroke-opacity:{pen.opacity};"
        dashed = pen.dashed and not pen.dots
        style += f"stroke-dasharray:{3 * width} {2 * width}" if dashed else "stroke-linecap:round"
    d = row * rows % tuple(points.ravel().tolist())
    return "path", {"d": d, "style": style, "transform": f"scale({1 / FINE})"}, ""
