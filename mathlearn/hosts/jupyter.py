"""A live figure in Jupyter: ipywidgets sliders, above one widget that holds all the rest."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import CInt, Unicode

from ..kit import Figure, Slider
from ..kit.live import Live
from .output import KeepStill, show
from .stills import png

HERE = Path(__file__).parent
SCRIPTS = "figure.js", "jupyter.js"


def show_figure(figure: Figure) -> None:
    """Even with no controls it is a widget, so that it follows the theme and the window's width."""
    view = FigureView(figure)
    view.keep_still = show(view, png(figure, {}), figure.description, live=bool(figure.controls))


class _Knob(widgets.IntSlider):
    """Its value is the number of a stop. Were it the value itself, it would round what is typed."""

    value = CInt().tag(sync=True, echo_update=False)


class _Picture(AnyWidget):
    _esm = "\n".join((HERE / name).read_text(encoding="utf-8") for name in SCRIPTS)
    _css = (HERE / "figure.css").read_text(encoding="utf-8")
    html = Unicode().tag(sync=True)


class FigureView(widgets.Box):
    keep_still: KeepStill | None = None

    def __init__(self, figure: Figure) -> None:
        self.live = Live(figure)
        self._in_still = dict(figure.start)
        self._placing = False
        self.knobs = {
            name: _Knob(
                value=control.place(figure.start[name]),
                max=len(control.stops) - 1,
                description=control.label,
                readout=False,
            )
            for name, control in figure.controls.items()
            if isinstance(control, Slider)
        }
        for name, knob in self.knobs.items():
            # Drawn at once, not on a timer: Jupyter then holds back all but the newest value.
            knob.observe(lambda change, name=name: self._slide(name, change.new), "value")
        self.picture = _Picture(html=self.live.html(sliders=False))
        self.picture.on_msg(self._receive)
        super().__init__([*self.knobs.values(), self.picture], _dom_classes=["mathlearn-figure"])

    def answer(self, events: Sequence[Sequence[Any]]) -> None:
        patch = self.live.answer(events)
        self.picture.send(patch)
        self._placing = True
        for name, knob in self.knobs.items():
            state = patch["controls"][name]
            if (knob.max, knob.value) != (state["last"], state["place"]):
                with knob.hold_sync():
                    knob.max, knob.value = state["last"], state["place"]
        self._placing = False

    def _slide(self, name: str, place: int) -> None:
        if not self._placing:
            self.answer([["pick", name, place]])

    def _receive(self, _: object, message: Any, __: object) -> None:
        if message["events"]:
            self.answer(message["events"])
        elif self.keep_still and self._in_still != self.live.values:  # the reader has paused
            self._in_still, figure = dict(self.live.values), self.live.figure
            still = None
            with suppress(Exception):  # the live figure already says why it cannot be drawn
                still = png(figure, self._in_still)
            self.keep_still(still, figure.description)
