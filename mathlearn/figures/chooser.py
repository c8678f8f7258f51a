"""Upload a table or give its path, choose the columns, and explore them (lesson 12)."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Int

from ..data import Data
from ..hosts.jupyter import FigureView
from ..hosts.output import close, show
from ..hosts.stills import png
from ..reading import Table, read_table
from .explorer import explore

MOST_UPLOAD_MB = 9
DECIMAL_MARKS = [("from the file", None), ("point: 1.5", "."), ("comma: 1,5", ",")]


class Chooser:
    """A form that starts on the file at `path`. It takes the same options as `read_data`."""

    def __init__(self, path: str | Path, x: Any = None, y: Any = None, **options: Any) -> None:
        table = read_table(path, **options)
        self._start = path, options, table, table.choose(x, y)
        self._data: Data | None = table.select(x, y)
        self._problem = ""
        self._explorers: list[widgets.VBox] = []

    @property
    def data(self) -> Data:
        """Whatever is chosen now."""
        if self._data is None:
            raise ValueError(f"No data is chosen. {self._problem}")
        return self._data

    def explore(self) -> None:
        """Show an explorer that follows the choice in the form."""
        figure = explore(self.data)
        view, still = FigureView(figure), png(figure, {})
        self._explorers.append(widgets.VBox([view]))
        show(self._explorers[-1], still, figure.description)

    def _ipython_display_(self) -> None:
        description = "A form to choose a file and its columns. It appears when this cell is run."
        show(_Form(*self._start, on_choice=self._take), None, description)

    def _take(self, data: Data | None, problem: str) -> None:
        self._data, self._problem = data, problem
        self._explorers = [box for box in self._explorers if box.comm]  # the rest were run again
        for box in self._explorers:
            (earlier,) = box.children
            try:
                box.children = [FigureView(explore(self.data))]
            except Exception as error:  # or it would go to a hidden log
                box.children = [widgets.HTML(f"<b>{escape(str(error))}</b>")]
            close(earlier)


class _Upload(AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    most_bytes = Int(MOST_UPLOAD_MB * 10**6).tag(sync=True)


class _Form(widgets.VBox):
    def __init__(
        self,
        path: str | Path,
        options: dict[str, Any],
        table: Table,
        columns: list[str],
        on_choice: Callable[[Data | None, str], None],
    ) -> None:
        self._source: str | Path | bytes = path
        self._options, self._on_choice = dict(options), on_choice
        self._table: Table | None = None

        upload = _Upload()
        self.path = widgets.Text(str(path), description="or a path", continuous_update=False)
        self.decimal = widgets.Dropdown(options=DECIMAL_MARKS, description="decimal")
        self.encoding = widgets.Text(description="encoding", placeholder="from the file")
        self.encoding.continuous_update = False
        self.x = widgets.SelectMultiple(description="x", rows=5)
        self.y = widgets.Select(description="y", rows=5)
        self.preview, self.message = widgets.HTML(), widgets.HTML()
        rows = [upload, self.path], [self.decimal, self.encoding], [self.x, self.y]
        source, reading, chosen = (widgets.HBox(r, layout={"flex_flow": "row wrap"}) for r in rows)
        super().__init__([source, reading, self.preview, chosen, self.message])
        self.add_class("mathlearn-chooser")

        self._show_options()
        self._offer(table, columns)
        upload.on_msg(self._uploaded)
        self.path.observe(self._path_given, "value")
        for option in (self.decimal, self.encoding):
            option.observe(self._option_given, "value")
        for column in (self.x, self.y):
            column.observe(self._select, "value")

    def _uploaded(self, _: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        self.path.value = ""
        if file["fits"]:
            self._open(bytes(buffers[0]) if buffers else b"")
        else:
            too_big = f"{file['name']} is over {MOST_UPLOAD_MB} MB, too big to upload here."
            self._refuse(f"{too_big} Give its path instead.")

    def _path_given(self, _: object) -> None:
        if typed := self.path.value.strip().strip('"'):  # Windows copies a path with quotes
            self._open(typed)

    def _open(self, source: str | bytes) -> None:
        """The last file's options could make this one's numbers wrong, so they are dropped."""
        self._source, self._options = source, {}
        self._show_options()
        self._read([])

    def _show_options(self) -> None:
        self.decimal.value = self._options.get("decimal")
        self.encoding.value = self._options.get("encoding") or ""

    def _option_given(self, change: dict[str, Any]) -> None:
        name, value = change["owner"].description, (change["new"] or "").strip() or None
        if value != self._options.get(name):
            self._options[name] = value
            self._read([*self.x.value, self.y.value])

    def _read(self, columns: list[str]) -> None:
        try:
            table = read_table(self._source, **self._options)
            if len(columns) < 2 or not set(columns) <= set(table.numeric_names):
                columns = table.choose(*table.numeric_names[:2])
        except Exception as error:  # or it would go to a hidden log
            self._refuse(str(error))
        else:
            self._offer(table, columns)

    def _offer(self, table: Table, columns: list[str]) -> None:
        self._table = None  # so that nothing is selected until x and y are both set
        self.preview.value = _as_html(table)
        self.x.options = self.y.options = table.numeric_names
        self.x.value, self.y.value = columns[:-1], columns[-1]
        self._table = table
        self._select()

    def _refuse(self, problem: str) -> None:
        self._table = None
        self.preview.value = ""
        self.x.options = self.y.options = ()
        self._report(None, problem)

    def _select(self, _: object = None) -> None:
        if self._table:
            try:
                self._report(self._table.select(list(self.x.value), self.y.value), "")
            except ValueError as error:
                self._report(None, str(error))

    def _report(self, data: Data | None, problem: str) -> None:
        self.message.value = (
            f'<div style="white-space:pre-line">{escape(repr(data))}</div>'
            if data
            else f'<b role="alert">{escape(problem)}</b>'
        )
        self._on_choice(data, problem)


def _as_html(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        style = "padding:0 10px;text-align:right;white-space:nowrap"
        return "<tr>" + "".join(f'<{tag} style="{style}">{escape(c[:60])}</{tag}>' for c in cells)

    rows = row("th", table.names) + "".join(row("td", cells) for cells in table.preview())
    return f'<div style="overflow-x:auto;line-height:1.5"><table>{rows}</table></div>'
