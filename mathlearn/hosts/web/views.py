"""What a cell shows on a page. Figures and forms are kept, to answer the reader's events."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...kit.controls import Choice
from ...kit.figure import Figure
from ...kit.layout import WIDTH
from ...kit.live import Live


def is_a(value: object, module: str, name: str) -> bool:
    """Without importing the module: a page's first figure must not wait for it."""
    return isinstance(value, getattr(sys.modules.get(f"mathlearn.{module}"), name, ()))


class Views:
    """Each has a key, "cell/place", which is the same when a restarted Python runs that cell."""

    def __init__(self, emit: Callable[..., None]) -> None:
        self.emit = emit
        self.kept: dict[str, Any] = {}
        self.widths: dict[str, float] = {}

    @contextmanager
    def of_cell(self, number: int) -> Iterator[list[bool]]:
        """For one run of a cell. Gives a list of whether each check that it shows was passed."""
        keys = [key for key in self.kept if key.startswith(f"{number}/")]
        self.earlier = {key: self.kept.pop(key) for key in keys}
        for view in self.earlier.values():
            if is_a(view, "figures.chooser", "Follower"):
                view.on_change = None
        self.keys = (f"{number}/{place}" for place in range(sys.maxsize))
        self.marks: list[bool] = []
        yield self.marks

    def display(self, *values: Any) -> None:
        """Only this package's own HTML reaches the page as HTML. All else is text."""
        for value in values:
            key = next(self.keys)
            if isinstance(value, Figure):
                self.emit(**self._figure(key, value))
            elif is_a(value, "figures.chooser", "Chooser"):
                self._form(key, value)
            elif is_a(value, "figures.chooser", "Follower"):
                self._follower(key, value)
            elif type(value).__module__.startswith("mathlearn.") and hasattr(value, "_repr_html_"):
                self.marks += [value.passed] if hasattr(value, "passed") else []
                self.emit(kind="html", html=value._repr_html_())
            else:
                print(repr(value))

    def _figure(self, key: str, figure: Figure) -> dict[str, str]:
        self.kept[key] = Live(figure)
        return {"kind": "figure", "key": key, "html": self.kept[key].html()}

    def _form(self, key: str, form: Any) -> None:
        self.kept[key], earlier = form, self.earlier.get(key)
        if isinstance(earlier, type(form)) and earlier is not form:
            form.take_over(earlier)
        self.emit(kind="form", key=key, html=form.html())

    def _follower(self, key: str, follower: Any) -> None:
        def show(kind: str) -> None:
            html, figure = follower.view()
            drawn = figure and self._figure(f"{key}/figure", figure)
            self.emit(kind=kind, key=key, html=html, figure=drawn)

        self.kept[key], follower.on_change = follower, lambda: show("change")
        show("follower")

    # The page's requests

    def move(self, key: str, events: list[list[Any]]) -> dict[str, Any]:
        """A figure's patch, and the state from which `restore` would bring it back."""
        if not isinstance(live := self.kept.get(key), Live):
            return {}  # its cell has been run again
        for kind, *arguments in events:
            if kind == "resize":
                self.widths[key] = arguments[0]
        patch = live.answer(events)
        values = {
            name: control.place(value) if isinstance(control, Choice) else value
            for name, value in live.values.items()
            for control in [live.controls[name]]
        }
        return {"patch": patch, "state": [self.widths.get(key, WIDTH), values]}

    def restore(self, key: str, width: float, values: dict[str, Any]) -> None:
        if isinstance(live := self.kept.get(key), Live):
            for name, value in values.items():
                control = live.controls[name]
                if isinstance(control, Choice):
                    value = list(control.options.values())[value]
                live.values[name] = control.checked(value) if isinstance(value, list) else value
            self.move(key, [["resize", width]])

    def fill_in(self, key: str, event: dict[str, Any], content: bytes = b"") -> dict[str, str]:
        if key not in self.kept:
            return {}
        self.kept[key].handle(event, content)
        return {"html": self.kept[key].html()}
