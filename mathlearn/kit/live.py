"""A figure in use: it takes the reader's events, and answers with what must be redrawn.

Jupyter and the web edition both run this, and both carry its messages with hosts/figure.js.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..language import tr
from . import markup, svg
from .controls import Choice, Slider
from .figure import Figure, Frame
from .layout import WIDTH, Layout, lay_out
from .marks import Handle

NARROWEST, WIDEST = 260, 1080
TYPED_SIGNS = str.maketrans("−－．。", "--..")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
BRACKET = re.compile(r"\(\w+ [−+] [\d.,]+\)")  # a long formula may wrap, but not inside (x − 150)


class Live:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.values = figure, dict(figure.start)
        self.controls = dict(figure.controls)
        self.layouts = lay_out(figure.panels, WIDTH)
        self.frame = figure.frame()
        self.trouble: Exception | None = None  # what went wrong with the last events

    def html(self, *, sliders: bool = True) -> str:
        """The figure before any event. A host with sliders of its own leaves these out."""
        return markup.figure(self.controls, self.values, self._panels(), self._words(), sliders)

    def answer(self, events: Iterable[Sequence[Any]]) -> dict[str, Any]:
        """Each event is a list: the name of one of the `_on_` methods, then its arguments."""
        layouts, self.trouble = self.layouts, None
        for kind, *arguments in events:
            try:
                getattr(self, f"_on_{kind}")(*arguments)
            except Exception as error:
                self.trouble = error
        try:
            self.frame = self.figure.frame(**self.values)
            patch = self._patch()
        except Exception as error:  # or it would go to a hidden log, and the slider would look dead
            # The handles stay, so that a bad drag can be undone.
            kept = [[m for m in marks if isinstance(m, Handle)] for marks in self.frame.marks]
            self.frame = Frame(kept, tr("This cannot be drawn."))
            self.trouble = error
            patch = self._patch()
        if self.trouble:
            patch["words"].insert(0, str(self.trouble))
        return patch | ({"panels": self._panels()} if self.layouts is not layouts else {})

    def _on_resize(self, width: float) -> None:
        self.layouts = lay_out(self.figure.panels, int(max(NARROWEST, min(width, WIDEST))))

    def _on_pick(self, name: str, place: int) -> None:
        """A slider's knob was moved, or a line of a menu was chosen."""
        control: Any = self.controls[name]
        stops = list(control.options.values()) if isinstance(control, Choice) else control.stops
        self.values[name] = stops[min(place, len(stops) - 1)]

    def _on_type(self, name: str, text: str) -> None:
        plain = text.strip().translate(TYPED_SIGNS)
        value: Any = f"“{text}”"
        with suppress(ValueError):
            value = float(plain.replace(",", "") if THOUSANDS.fullmatch(plain) else plain)
        self.values[name] = self.controls[name].checked(value)

    def _on_press(self, name: str) -> None:
        self.values[name] += 1

    def _on_play(self, name: str) -> None:
        """One stop further, or from the last stop back to the first."""
        slider: Any = self.controls[name]
        self._on_pick(name, (slider.place(self.values[name]) + 1) % len(slider.stops))

    def _on_reset(self) -> None:
        self.values = dict(self.figure.start)

    def _on_drag(self, panel: int, number: int, across: float, down: float) -> None:
        handles = [mark for mark in self.frame.marks[panel] if isinstance(mark, Handle)]
        handle, row = [(each, row) for each in handles for row in range(len(each.x))][number]
        x, y = _round_point(self.layouts[panel], across, down)
        moved: Mapping[Any, Any]
        if callable(handle.moves):
            moved = handle.moves(x, y)
        elif isinstance(handle.moves, str):
            points = np.array(self.values[handle.moves])
            points.reshape(-1, 2)[row] = x, y
            moved = {handle.moves: points}
        else:
            moved = {name: at for name, at in zip(handle.moves, (x, y), strict=True) if name}
        for name, value in moved.items():
            control = self.controls[name]
            value = control.nearest(value) if isinstance(control, Slider) else value
            self.values[name] = control.checked(value)

    def _patch(self) -> dict[str, Any]:
        self.controls = {**self.figure.controls, **self.frame.sliders}
        panels = list(zip(self.layouts, self.frame.marks, strict=True))
        return {
            "marks": [list(svg.nodes(*panel)) for panel in panels],
            "handles": [list(svg.handles(*panel)) for panel in panels],
            "words": self._words(),
            "controls": markup.states(self.controls, self.values),
        }

    def _panels(self) -> str:
        return markup.panels(self.layouts, self.frame.marks, self.figure.description)

    def _words(self) -> list[str]:
        words = self.frame.sentence, *self.frame.notes
        return [BRACKET.sub(lambda found: found[0].replace(" ", "\xa0"), text) for text in words]


def _round_point(layout: Layout, across: float, down: float) -> tuple[float, float]:
    """The point under a pixel, kept inside the axes, with no more digits than a pixel can show."""
    across = max(layout.left, min(across, layout.right))
    down = max(layout.top, min(down, layout.bottom))
    here, beside = layout.point(across, down), layout.point(across + 1, down + 1)
    x, y = (
        round(float(a), -int(np.floor(np.log10(abs(b - a) or 1))))
        for a, b in zip(here, beside, strict=True)
    )
    return x, y
