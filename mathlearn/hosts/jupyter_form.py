"""Lesson 12's form in Jupyter, and the results that follow it."""

from pathlib import Path
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Int, Unicode

from ..figures.chooser import Chooser, Follower, as_html
from .jupyter import FigureView
from .output import KeepStill, close, show
from .stills import png

HERE = Path(__file__).parent
SCRIPTS = "form.js", "jupyter_form.js"

_forms: list["_FormView"] = []


def show_form(chooser: Chooser) -> None:
    view = _FormView(chooser)
    show(view, None, repr(chooser))  # which closes the form of this cell's last run
    for earlier in _forms:
        if earlier.comm is None:
            chooser.take_over(earlier.chooser)
    _forms[:] = [each for each in _forms if each.comm] + [view]


def show_follower(follower: Follower) -> None:
    view = _FollowerView(follower)
    view.keep_still = show(view, *view.fill())
    follower.on_change = view.refresh


class _FormView(AnyWidget):
    _esm = "\n".join((HERE / name).read_text(encoding="utf-8") for name in SCRIPTS)
    html = Unicode().tag(sync=True)
    answered = Int().tag(sync=True)

    def __init__(self, chooser: Chooser) -> None:
        super().__init__(html=chooser.html())
        self.chooser = chooser
        self.on_msg(self._receive)

    def _receive(self, _: object, event: dict[str, Any], buffers: list[memoryview]) -> None:
        self.chooser.handle(event, bytes(buffers[0]) if buffers else b"")
        self.html = self.chooser.html()
        self.answered += 1


class _FollowerView(widgets.VBox):
    keep_still: KeepStill
    children: Any

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower = follower

    def fill(self) -> tuple[bytes | None, str]:
        """Show the result, and return the still and the words that a saved notebook keeps."""
        earlier = self.children
        words, figure = self.follower.result()
        try:
            still, view = (png(figure, {}), FigureView(figure)) if figure else (None, None)
        except Exception as error:  # or the last file's picture would stay
            words, still, view = f"{self.follower.chooser.name}\n{error}", None, None
        if view:
            view.keep_still = lambda *newer: self.keep_still(*newer)
        self.children = [view or widgets.HTML(as_html(words))]
        for each in earlier:
            close(each)
        return still, words or repr(figure)

    def refresh(self) -> None:
        if self.comm:  # or its cell has been run again
            self.keep_still(*self.fill())
