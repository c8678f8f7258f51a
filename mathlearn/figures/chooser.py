"""Upload a table or give its path, choose the columns, and explore them (lesson 12)."""

from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Int

from ..data import Data
from ..reading import Table, read_table
from .drawing.output import close, show
from .explorer import explore

MOST_UPLOAD_MB = 9
DECIMAL_MARKS = [("from the file", None), ("point: 1.5", "."), ("comma: 1,5", ",")]


class Upload(AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    most_bytes = Int(MOST_UPLOAD_MB * 10**6).tag(sync=True)


class Chooser:
    """Starts on the file at `path`. Its `data` is whatever has been chosen since."""

    def __init__(self, path: str | Path, x: Any = None, y: Any = None, **options: Any) -> None:
        self._path, self._columns, self._options = path, (x, y), options
        self._form: _Form | None = None

    @property
    def data(self) -> Data:
        if self._form is None:
            return read_table(self._path, **self._options).select(*self._columns)
        if self._form.data is None:
            raise ValueError(f"No data is chosen. {self._form.problem}")
        return self._form.data

    def _ipython_display_(self) -> None:
        self._form = _Form(self._path, self._columns, self._options)
        if self._form.data is None:
            raise ValueError(self._form.problem)
        show(
            self._form,
            self._form.still,
            "A form to choose a file and its columns, and the explorer.",
        )


class _Form(widgets.VBox):
    def __init__(self, path: str | Path, columns: tuple[Any, Any], options: dict[str, Any]) -> None:
        self.data: Data | None = None
        self.problem = ""
        self._source: str | Path | bytes = path
        self._options = options
        self._table: Table | None = None

        self.upload = Upload()
        self.path = widgets.Text(str(path), description="or a path", continuous_update=False)
        self.encoding = widgets.Text(
            options.get("encoding") or "",
            description="encoding",
            placeholder="from the file",
            continuous_update=False,
        )
        self.decimal = widgets.Dropdown(
            options=DECIMAL_MARKS, value=options.get("decimal"), description="decimal"
        )
        self.x = widgets.SelectMultiple(description="x", rows=4)
        self.y = widgets.Select(description="y", rows=4)
        self.preview, self.message, self.explorer = widgets.HTML(), widgets.HTML(), widgets.VBox()
        rows = [self.upload, self.path], [self.decimal, self.encoding], [self.x, self.y]
        source, reading, chosen = (
            widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in rows
        )
        super().__init__([source, reading, self.preview, chosen, self.message, self.explorer])

        self.add_class("mathlearn-chooser")

        self._read(columns)
        self.upload.on_msg(self._uploaded)
        self.path.observe(self._path_given, "value")
        for option in (self.encoding, self.decimal):
            option.observe(lambda _: self._read((self.x.value, self.y.value), keep=False), "value")
        for chooser in (self.x, self.y):
            chooser.observe(self._select, "value")

    def _uploaded(self, _: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        self.path.value = ""
        if file["fits"]:
            self._source = bytes(buffers[0]) if buffers else b""
            self._read()
        else:
            self._forget_table()
            self._say(
                f"{file['name']} is over {MOST_UPLOAD_MB} MB, too big to upload here. "
                "Give its path instead."
            )

    def _path_given(self, _: object) -> None:
        if typed := self.path.value.strip().strip('"'):  # Windows copies a path with quotes
            self._source = typed
            self._read()

    def _read(self, columns: tuple[Any, Any] = (None, None), keep: bool = True) -> None:
        self._forget_table()
        given = {"encoding": self.encoding.value.strip() or None, "decimal": self.decimal.value}
        try:
            table = read_table(self._source, **self._options | given)
            self.preview.value = _as_html(table)
            names = table.numeric_names
            if keep and columns != (None, None):
                *x, y = table.choose(*columns)
            elif columns[0] and {*columns[0], columns[1]} <= set(names):
                x, y = columns
            else:
                *x, y = table.choose(*(names[:2] if len(names) > 1 else ()))
        except (ValueError, OSError) as error:
            self._say(str(error))
            return
        self.x.options = self.y.options = names
        self.x.value, self.y.value = x, y
        self._table = table
        self._select()

    def _forget_table(self) -> None:
        self._table = None
        self.preview.value = ""
        self.x.options = self.y.options = ()

    def _select(self, _: object = None) -> None:
        if self._table is None:
            return
        try:
            data = self._table.select(list(self.x.value), self.y.value)
            view, self.still = explore(data).render()
        except Exception as error:  # or it would go to a hidden log
            self._say(str(error))
            return
        self._show(data, view, f'<div style="white-space:pre-line">{escape(repr(data))}</div>')

    def _say(self, problem: str) -> None:
        self.problem = problem
        self._show(None, None, f'<b role="alert">{escape(problem)}</b>')

    def _show(self, data: Data | None, view: widgets.Widget | None, message: str) -> None:
        earlier = self.explorer.children
        self.data, self.message.value = data, message
        self.explorer.children = [view] if view else []
        for child in earlier:
            close(child)


def _as_html(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        style = "padding:0 10px;text-align:right;white-space:nowrap"
        return "<tr>" + "".join(f'<{tag} style="{style}">{escape(c[:60])}</{tag}>' for c in cells)

    rows = row("th", table.names) + "".join(row("td", cells) for cells in table.preview(4))
    return f'<div style="overflow-x:auto;line-height:1.5"><table>{rows}</table></div>'
