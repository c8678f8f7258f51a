"""The HTML of a live figure. hosts/figure.css styles it, and hosts/figure.js keeps it current."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from ..language import tr
from . import svg
from .controls import Choice, Control, Counter, Slider
from .layout import Layout, size_of
from .marks import Marks


def figure(
    controls: Mapping[str, Control],
    values: Mapping[str, Any],
    picture: str,
    words: Sequence[str],
    with_sliders: bool,
) -> str:
    sliders, boxes, buttons = [], [], []
    for name, control in controls.items():
        named = f'data-control="{escape(name)}"'
        if isinstance(control, Slider):
            label, text = escape(control.label), control.text(values[name])
            sliders.append(
                f'<label class="mathlearn-slider"><span>{label}</span><input type="range" {named} '
                f'max="{len(control.stops) - 1}" value="{control.place(values[name])}" '
                f'aria-valuetext="{text}"></label>'
            )
            boxes.append(
                f'<input type="text" {named} value="{text}" aria-label="{label}" '
                'autocomplete="off" spellcheck="false">'
            )
            if control.play:
                buttons.append(_button("play", tr("play"), f'{named} aria-pressed="false"'))
        elif isinstance(control, Choice):
            options = "".join(
                f"<option{' selected' * (value == values[name])}>{escape(text)}</option>"
                for text, value in control.options.items()
            )
            menu = f"<select {named}>{options}</select>"
            buttons.append(f"<label>{escape(control.label)} {menu}</label>")
        elif isinstance(control, Counter):
            buttons.append(_button("press", control.label, named))
    buttons += [_button("reset", tr("reset"))] if controls else []
    return (
        "".join(sliders if with_sliders else [])
        + f'<div class="mathlearn-boxes" style="grid-row:1/span {len(boxes)}">'
        + f'{"".join(boxes)}</div><div class="mathlearn-buttons">{"".join(buttons)}</div>'
        + f'<div class="mathlearn-picture">{picture}</div>'
        + '<div class="mathlearn-words" role="status">'
        + "".join(f"<div>{escape(text)}</div>" for text in words)
        + "</div>"
    )


def panels(layouts: Sequence[Layout], marks: Sequence[Marks], description: str) -> str:
    """Two layers, so that the browser paints the axes and the data only once."""
    width, height = size_of(layouts)
    fixed, moving = "", ""
    for layout, each in zip(layouts, marks, strict=True):
        place = f'transform="translate{layout.corner}"'
        fixed += f"<g {place}>{svg.backdrop(layout)}</g>"
        drawn = svg.cut_off(layout, svg.written(svg.nodes(layout, each)), 'class="mathlearn-marks"')
        moving += (
            f'<g class="mathlearn-panel" {place}>'
            f'<rect width="{layout.width}" height="{layout.height}" fill="transparent"/>{drawn}'
            f'<g class="mathlearn-handles">{svg.written(svg.handles(layout, each))}</g></g>'
        )
    keys = tr("Drag it, or move it with the arrow keys. Enter goes to the next point.")
    size = f'viewBox="0 0 {width} {height}" style="max-width:{width}px" {svg.TEXT}'
    return (
        f'<svg {size} role="img" aria-label="{escape(description)}">{fixed}</svg>'
        f'<svg {size} data-keys="{escape(keys)}">{moving}</svg>'
    )


def states(controls: Mapping[str, Control], values: Mapping[str, Any]) -> dict[str, Any]:
    """For each slider and menu: where it stands, its last place, and its value as text."""
    return {
        name: {
            "place": int(control.place(values[name])),
            "last": len(control.stops if isinstance(control, Slider) else control.options) - 1,
            "text": control.text(values[name]),
        }
        for name, control in controls.items()
        if isinstance(control, Slider | Choice)
    }


def _button(event: str, label: str, attributes: str = "") -> str:
    return f'<button type="button" data-event="{event}" {attributes}>{escape(label)}</button>'
