"""Lesson 12's form: bring a table, answer the reader's questions, and choose the columns.

A host shows `html()` and passes events to `handle`. Results made by `follow` are made again on
every change, so that none of them can be an earlier file's.
"""

import builtins
import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ..kit import Figure
from ..language import tr
from ..reading import FileData, Question, Table
from ..reading.cells import is_label
from ..reading.grid import Grid, load, open_grid
from ..reading.options import Options
from . import form
from .explorer import explore

Make = Callable[[FileData], Any]


class Chooser:
    """A form that starts on the file at `path`. It takes the same options as `read_data`."""

    grid: Grid | None
    table: Table | None
    chosen: FileData | None
    problem: Exception | None

    def __init__(self, path: str | Path, x: Any = None, y: Any = None, **options: Any) -> None:
        self._start = str(path), options
        self._followers: WeakKeyDictionary[Follower, None] = WeakKeyDictionary()
        self._content = load(path)
        self.path, self.name = str(path), Path(path).name
        self.options, self.x, self.y = dict(options), x, y
        self._read(guess=False)
        if self.problem and not isinstance(self.problem, Question):
            raise self.problem

    @property
    def data(self) -> FileData:
        """Whatever is chosen now."""
        if self.chosen is None:
            raise ValueError(tr("No data is chosen. {why}", why=self.problem))
        data = copy(self.chosen)
        data.x, data.y = data.x.copy(), data.y.copy()
        data.notes = [tr("Read from the file {name}.", name=self.name), *data.notes]
        return data

    def follow(self, make: Make) -> "Follower":
        """The figure or text that `make(data)` returns, made again when the choice changes."""
        follower = Follower(self, make)
        self._followers[follower] = None
        return follower

    def explore(self) -> "Follower | None":
        """Show an explorer that follows the choice in the form."""
        # A notebook has `display`, which also works in the middle of a cell.
        return getattr(builtins, "display", lambda shown: shown)(self.follow(explore))

    def html(self) -> str:
        return form.as_html(self)

    def handle(self, event: dict[str, Any], content: bytes = b"") -> None:
        """Do what a control asks. `content` is an uploaded file."""
        action, name, value = event.get("do"), event.get("name", ""), event.get("value")
        try:
            if action == "upload":
                self._open("", name, content if event["fits"] else None)
            elif action == "open":
                path = str(value).strip().strip('"')  # Windows copies a path with quotes
                self._open(path, Path(path).name, b"")
            elif not self._content and self.problem:  # there is no file to read again
                raise self.problem
            elif action == "x":
                self.x = [each for each in self.x if each != name] + [name] * bool(value)
            elif action == "y":
                self.x, self.y = [self.y if each == name else each for each in self.x], name
            elif action in ("answer", "set"):
                self._answer(event.get("options") or {name: value or None})
            elif action == "missing":
                self.options["missing"] = _codes(str(value))
            elif action == "forget":
                self.options.pop(name, None)
            self._read(guess=action not in ("x", "y"))
        except Exception as error:  # or it would go to a hidden log
            self.grid = self.table = self.chosen = None
            self.problem = error
        self._tell_followers()

    def take_over(self, earlier: "Chooser") -> None:
        """The form's cell was run again, so what followed the earlier form follows this one."""
        if earlier is not self:
            for follower in earlier._followers:
                follower.chooser, self._followers[follower] = self, None
            self._tell_followers()

    def _open(self, path: str, name: str, content: bytes | None) -> None:
        """The last file's options could make this one's numbers wrong, so they are dropped."""
        self.path, self.name, self._content = path, name, b""
        self.options = dict(self._start[1]) if path == self._start[0] else {}
        if content is None:
            most = form.MOST_UPLOAD_MB
            raise ValueError(tr("The file is over {n} MB. Give its path instead.", n=most))
        self._content = load(path) if path else content

    def _answer(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            if name in ("skip", "keep"):  # these add to the lines already given
                value = sorted(getattr(Options(**self.options), name).union(value))
            elif name == "sheet":  # the other options were about the last sheet
                self.options.clear()
            elif name == "header":  # and these were about the last names
                self.options |= {"row_names": None, "categories": None}
            self.options[name] = value

    def _read(self, guess: bool) -> None:
        """Get as far as possible, so that the form can show the rows beside a question."""
        self.grid = self.table = self.chosen = self.problem = None
        try:
            options = Options(**self.options)
            self.grid = open_grid(self._content, options)
            self.table = table = Table(self.grid, options)
            if guess:
                self._keep_or_guess_columns(table)
            *self.x, self.y = table.choose(self.x, self.y)
            self.chosen = table.select(self.x, self.y)
        except ValueError as error:
            self.problem = error

    def _keep_or_guess_columns(self, table: Table) -> None:
        usable = table.numeric_names + table.category_names
        with suppress(ValueError):
            *self.x, self.y = table.choose(self.x, self.y)
            if all(name in usable for name in [*self.x, self.y]):
                return
        numeric = [n for n in table.numeric_names if not is_label(table.columns[n].kind)]
        others = [name for name in usable if name not in numeric]
        likely = numeric[:2] if len(numeric) > 1 else (others + numeric)[-2:]
        self.x, self.y = likely[:-1], likely[-1] if likely else None

    def _tell_followers(self) -> None:
        for follower in list(self._followers):
            if follower.on_change:
                follower.on_change()

    def _ipython_display_(self) -> None:
        from ..hosts.jupyter_form import show_form

        show_form(self)

    def __repr__(self) -> str:
        return tr("A form to choose a file and its columns. It appears when this cell is run.")


class Follower:
    """A result that follows a form, and names the file that it is about."""

    def __init__(self, chooser: Chooser, make: Make) -> None:
        self.chooser, self._make = chooser, make
        self.on_change: Callable[[], None] | None = None  # set by the host that shows it

    def result(self) -> tuple[str, Figure | None]:
        """The words, and the figure if there is one."""
        name = self.chooser.name
        if self.chooser.chosen is None:
            words = tr("There is no result yet. See the message in the form above.")
            return f"{name}\n{words}", None
        try:
            made = self._make(self.chooser.data)
        except Exception as error:  # or it would go to a hidden log
            words = tr("There is no result. {why}", why=error)
            return f"{name}\n{words}", None
        if not isinstance(made, Figure):
            return f"{name}\n{made}", None
        # In the picture itself, which is all that a saved notebook shows.
        figure, title = copy(made), name if len(name) < 32 else f"{name[:15]}…{name[-15:]}"
        figure.description = f"{name}: {made.description}"
        figure.panels = [replace(panel, title=panel.title or title) for panel in made.panels]
        return "", figure

    def view(self) -> tuple[str, Figure | None]:
        words, figure = self.result()
        return as_html(words), figure

    def _ipython_display_(self) -> None:
        from ..hosts.jupyter_form import show_follower

        show_follower(self)

    def __repr__(self) -> str:
        words, figure = self.result()
        return words or repr(figure)


def _codes(typed: str) -> list[float]:
    found = re.findall(r"-?\d+(?:[.,]\d+)?", typed.replace("−", "-"))
    return [float(code.replace(",", ".")) for code in found]


def as_html(words: str) -> str:
    name, _, rest = map(escape, words.partition("\n"))
    style = "white-space:pre-wrap;overflow-wrap:anywhere;margin:0"
    return f'<pre class="mathlearn-result" style="{style}"><b>{name}</b>\n{rest}</pre>' * bool(
        words
    )
