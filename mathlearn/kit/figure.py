"""A figure is its panels, its controls, and a function from the controls' values to a frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language import tr, tr_as
from . import svg
from .controls import Choice, Control, Slider
from .layout import LEAST_IN_ONE_ROW, WIDTH, lay_out
from .marks import Marks, flattened
from .panel import Panel

if TYPE_CHECKING:
    import matplotlib.figure


@dataclass(frozen=True)
class Frame:
    """What a figure shows at one setting of its controls."""

    marks: Sequence[Marks]  # for each panel
    sentence: str = ""  # what is happening now
    notes: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # the numbers behind the words
    sliders: Mapping[str, Slider] = field(default_factory=dict)  # any whose range has changed


class Figure:
    """Leave one at the end of a cell to show it. With no controls it is a plain picture."""

    def __init__(
        self,
        description: str,
        panels: Sequence[Panel],
        draw: Callable[..., Frame] | None = None,
        **controls: Control,
    ) -> None:
        if len(panels) not in LEAST_IN_ONE_ROW:
            raise ValueError(tr("A figure has one to five panels, not {n}.", n=len(panels)))
        self.description, self.panels, self.controls = description, list(panels), controls
        self.start = {name: each.checked(each.value) for name, each in controls.items()}
        self._draw = draw or (lambda: Frame([[] for _ in panels]))

    def values(self, **moved: Any) -> dict[str, Any]:
        """The value of every control, with these moved from their start."""
        for name in moved.keys() - self.controls.keys():
            known = ", ".join(self.controls) or tr("none")
            raise ValueError(
                tr(
                    "This figure has no control named {name!r}. Its controls: {known}.",
                    name=name,
                    known=known,
                )
            )
        return self.start | {name: self.controls[name].checked(v) for name, v in moved.items()}

    def frame(self, **values: Any) -> Frame:
        """What the figure shows at these values, with one flat list of marks for each panel."""
        with np.errstate(all="ignore"):  # a diverging run may overflow; the sentence says so
            frame = self._draw(**self.values(**values))
        if not isinstance(frame, Frame) or len(frame.marks) != len(self.panels):
            raise ValueError(tr("draw must return a Frame, with a list of marks for each panel."))
        # A full-width stop brings its own space, so sentences that were joined need no other.
        sentence, *notes = (
            str(text).replace("。 ", "。") for text in (frame.sentence, *frame.notes)
        )
        marks = [list(flattened([each])) for each in frame.marks]
        return replace(frame, marks=marks, sentence=sentence, notes=notes)

    def caption(self, frame: Frame, **values: Any) -> list[str]:
        """The words under a still: its settings, its sentence and its notes."""
        settings = tr_as("between settings", ",   ").join(
            f"{control.label} = {control.text(value)}"
            for name, value in self.values(**values).items()
            if isinstance(control := self.controls[name], Slider | Choice)
        )
        return [text for text in (settings, frame.sentence, *frame.notes) if text]

    def to_svg(self, **values: Any) -> str:
        """The whole figure as the text of an SVG file."""
        frame = self.frame(**values)
        words = self.caption(frame, **values)
        return svg.document(lay_out(self.panels, WIDTH), frame.marks, words, self.description)

    def to_matplotlib(self, **values: Any) -> "matplotlib.figure.Figure":
        """An ordinary matplotlib figure, to change or to save."""
        from ..hosts.stills import to_matplotlib

        return to_matplotlib(self, values)

    def _ipython_display_(self) -> None:
        from ..hosts.jupyter import show_figure

        show_figure(self)

    def __repr__(self) -> str:
        return self.description
