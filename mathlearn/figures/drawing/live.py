"""How a described figure becomes a live widget with a still picture behind it."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from . import png, svg
from .controls import Control, player
from .layout import Layout
from .marks import Frame, Panel
from .output import show


class Figure:
    """Panels, controls, and a function from the controls' values to a `Frame`.

    Leave one at the end of a cell to show it. With no controls it is a plain picture.
    """

    def __init__(
        self,
        description: str,
        panels: Sequence[Panel],
        draw: Callable[..., Frame] | None = None,
        **controls: Control,
    ) -> None:
        self.description = description
        self.layouts = [Layout(panel, len(panels)) for panel in panels]
        self.controls = controls
        self.start = {name: control.keywords["value"] for name, control in controls.items()}
        self._draw = draw or (lambda: Frame([[] for _ in self.layouts]))

    def frame(self, **values: Any) -> Frame:
        """What the figure shows with these controls moved from their start."""
        with np.errstate(all="ignore"):  # a diverging run may overflow; the reading says so
            return self._draw(**self.start | values)

    def render(self) -> tuple["LiveView | None", png.Pixels]:
        """Fresh widgets, and a still picture of the figure at its start."""
        frame = self.frame()
        sheets = [png.backdrop(layout) for layout in self.layouts]
        view = LiveView(self, [png.encode(s.pixels) for s in sheets]) if self.controls else None
        for sheet, layout, strokes in zip(sheets, self.layouts, frame.strokes, strict=True):
            png.finish(sheet, layout, strokes)
        return view, png.side_by_side(sheets, [view.settings() if view else "", frame.reading])

    def _ipython_display_(self) -> None:
        show(*self.render(), self.description)

    def __repr__(self) -> str:
        return self.description


class LiveView(widgets.VBox):
    """The controls of a figure above its picture."""

    def __init__(self, figure: Figure, backdrops: Sequence[bytes]) -> None:
        self.figure = figure
        self.controls = {name: control() for name, control in figure.controls.items()}
        sliders = [each for each in self.controls.values() if hasattr(each, "readout")]
        buttons = [each for each in self.controls.values() if each not in sliders]
        for slider in sliders:
            slider.layout.width, slider.layout.max_width = "auto", "840px"
            slider.add_class("mathlearn-slider")
        self.player = None
        for name in {"iterations", "epochs"} & set(self.controls):
            self.player = player(self.controls[name])
            buttons.append(self.player)
        reset = widgets.Button(description="reset", layout={"width": "80px"})
        reset.on_click(self.reset)

        layer = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
        fixed = svg.fixed_layer(figure.layouts, backdrops, figure.description)
        self.moving = widgets.HTML(layout=layer)
        picture = widgets.GridBox([widgets.HTML(_STYLE + fixed, layout=layer), self.moving])
        picture.layout.grid_template_columns = "100%"
        row = widgets.HBox([*buttons, reset], layout={"flex_flow": "row wrap"})
        super().__init__([*sliders, row, picture])
        self.add_class("mathlearn-figure")

        self.redraw()
        for control in self.controls.values():
            # Drawn at once, not on a timer: Jupyter then holds back all but the newest value.
            control.observe(self.redraw, "value")

    def redraw(self, _: object = None) -> None:
        layouts = self.figure.layouts
        try:
            frame = self.figure.frame(**{name: each.value for name, each in self.controls.items()})
            self.moving.value = svg.moving_layer(layouts, frame)
        except Exception as error:  # or it would go to a hidden log, and the slider would look dead
            frame = Frame([[] for _ in layouts], f"This cannot be drawn: {error}")
            self.moving.value = svg.moving_layer(layouts, frame)
        for name, limits in frame.limits.items():
            for limit, value in limits.items():
                setattr(self.controls[name], limit, value)

    def reset(self, _: object = None) -> None:
        if self.player:
            self.player.playing = False
        # Last control first: a choice further down can widen the range of a slider above it.
        for name, control in reversed(self.controls.items()):
            control.value = self.figure.start[name]

    def settings(self) -> str:
        return ",   ".join(
            f"{each.description} = {getattr(each, 'label', None) or format(each.value, '.4g')}"
            for each in self.controls.values()
            if not isinstance(each, widgets.Button)
        )


# Sent once, with the backdrop: a style sent with every frame makes the browser restyle the page.
_STYLE = (
    "<style>.mathlearn-slider>.widget-readout{min-width:100px}"
    ".mathlearn-figure .widget-html-content{min-width:0}</style>"
)
