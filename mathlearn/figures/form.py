"""The HTML of lesson 12's form. Each control carries the event that it sends, as `data-event`."""

import json
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language import tr, tr_as
from ..reading import Question
from ..reading.cells import EXACT_POINT, as_text
from ..reading.column import MOST_CATEGORIES, Column
from ..reading.grid import ENCODINGS, Grid

if TYPE_CHECKING:
    from .chooser import Chooser

MOST_UPLOAD_MB = 9  # Jupyter drops its connection on a message over 10 MB
STYLE = Path(__file__).with_name("form.css").read_text(encoding="utf-8")


def as_html(chooser: "Chooser") -> str:
    upload = f'{_event("upload")} data-most-bytes="{MOST_UPLOAD_MB * 10**6}"'
    upload_label, path_label = tr("Upload a file"), tr("or a path")
    return f"""<div class="mathlearn-chooser"><style>{STYLE}</style>
<div class="line"><label class="upload">{upload_label}<input type="file" {upload}></label>
<label class="path">{path_label}
<input type="text" {_event("open")} value="{escape(chooser.path)}"></label></div>
<div class="report"><b class="name">{escape(chooser.name)}</b> {_report(chooser)}</div>
{_grid(chooser, chooser.grid) if chooser.grid else ""}
<div class="line">{_menus(chooser)}</div><div class="line">{_answers_given(chooser)}</div></div>"""


def _event(action: str, **details: Any) -> str:
    return f'data-event="{escape(json.dumps({"do": action, **details}))}"'


def _button(text: str, event: str, hint: str = "") -> str:
    hint = f'title="{escape(hint)}" aria-label="{escape(hint)}"' if hint else ""
    return f'<button type="button" {event} {hint}>{escape(text)}</button>'


def _report(chooser: "Chooser") -> str:
    """The summary, or what stands in its way."""
    if not (problem := chooser.problem):
        return f'<span role="status">{escape(repr(chooser.chosen))}</span>'
    if not isinstance(problem, Question):
        return f'<span role="alert">{escape(str(problem))}</span>'
    ways = (_button(way, _event("answer", options=o)) for way, o in problem.answers.items())
    return f'<span role="alert">{escape(problem.doubt)}</span><p class="line">{"".join(ways)}</p>'


def _option_choices() -> dict[str, tuple[str, dict[str, str]]]:
    """For each option, the label of its menu and the words for its values."""
    separators = {",": tr("comma"), ";": tr("semicolon"), "\t": tr("tab"), " ": tr("spaces")}
    orders = {"dmy": tr("day first"), "mdy": tr("month first"), "ymd": tr("year first")}
    return {
        "decimal": (tr("decimal"), {".": tr("point: 1.5"), ",": tr("comma: 1,5")}),
        "separator": (tr("separator"), separators | {"|": tr_as("separator", "bar")}),
        "encoding": (tr("encoding"), {name: name for name in ENCODINGS}),
        "dates": (tr("dates"), orders),
    }


def _menus(chooser: "Chooser") -> str:
    def menu(name: str, label: str, texts: dict[str, str], now: Any) -> str:
        texts = texts if now in texts else texts | {now: str(now)}
        entries = "".join(
            f'<option value="{escape(str(value))}" {"selected" * (value == now)}>{escape(text)}'
            for value, text in texts.items()
        )
        return f"<label>{label} <select {_event('set', name=name)}>{entries}</select></label>"

    grid, given = chooser.grid, chooser.options
    menus, choices = "", _option_choices()
    if grid and grid.sheets:
        menus = menu("sheet", tr("sheet"), {name: name for name in grid.sheets}, grid.sheet)
        del choices["separator"], choices["encoding"]
    for name, (label, texts) in choices.items():
        menus += menu(name, label, {"": tr("from the file")} | texts, given.get(name) or "")
    codes = " ".join(map(as_text, np.ravel(given.get("missing", ()))))
    field = f'<input type="text" size="6" {_event("missing")} value="{codes}">'
    menus += "<label>" + tr("code for no value") + f" {field}</label>"
    no_names = _event("answer", options={"header": False})
    return menus + _button(tr("The file has no names"), no_names)


def _answers_given(chooser: "Chooser") -> str:
    """Each as it would be written in code. A click takes it back."""
    given = {f"{name}={v!r}": name for name, v in chooser.options.items() if v is not None}
    return "".join(
        _button(f"{code} ✕", _event("forget", name=name), tr("Take back {code}", code=code))
        for code, name in given.items()
    )


def _grid(chooser: "Chooser", grid: Grid) -> str:
    """The first and last rows, with the header and some of the rows left out."""
    table, count = chooser.table, len(grid)
    start, stop = (table.layout.start, table.layout.stop) if table else (9, count)
    left_out: dict[int, str] = chooser.chosen.skipped if chooser.chosen else {}
    wanted = [1, 2, *range(start - 5, start + 4), *range(stop - 2, stop + 1), count - 1]
    wanted += list(left_out)[:4] + _lines_asked_about(chooser)[:4]
    shown = sorted({line for line in wanted if 0 < line < count and grid.widths[line]})
    width = max([grid.widths[line] for line in shown] + [table.layout.width if table else 0])
    columns: dict[int, Column] = {c.place: c for c in table.columns.values()} if table else {}
    html = _column_choices(chooser, [columns.get(j) for j in range(width)]) if table else ""
    for before, line in zip([0, *shown], shown, strict=False):
        style, note = "", ""
        if table and line in table.layout.header:
            style, note = "names", tr_as("header", "names")
        elif table and not start <= line < stop:
            style, note = "out", tr("outside the table")
        elif line in left_out:
            style, note = "out", tr("left out: {why}", why=left_out[line])
        texts = [*grid[line], *[""] * width][:width]
        cells = "".join(
            f"<td>{_cell(text, None if note else columns.get(j), line, chooser)}"
            for j, text in enumerate(texts)
        )
        hint = tr("Read the names from line {n}", n=line)
        number = _button(str(line), _event("answer", options={"header": line}), hint)
        html += "<tr><th>⋮" * any(grid.widths[before + 1 : line])
        html += f'<tr class="{style}"><th>{number}<td class="note">{escape(note)}{cells}'
    return f'<div class="rows" tabindex="0"><table>{html}</table></div>'


def _lines_asked_about(chooser: "Chooser") -> list[int]:
    answers = chooser.problem.answers.values() if isinstance(chooser.problem, Question) else ()
    return [line for given in answers for line in given.get("keep") or given.get("skip") or []]


def _cell(text: str, column: Column | None, line: int, chooser: "Chooser") -> str:
    """As typed, and in a chosen column also as it was read, if that looks different."""
    text = text.replace(EXACT_POINT, ".").strip()
    shown = escape(text if len(text) <= 30 else text[:29] + "…")
    table = chooser.table
    if table and chooser.chosen and column and column.name in table.choose(chooser.x, chooser.y):
        row = np.searchsorted(table.lines, line)
        if text and column.is_numeric:
            value = column.reading.values[row]
            with suppress(ValueError):
                if float(text) == value:
                    return shown
            return f"{shown} <ins>→ {as_text(value)}</ins>"
    return shown


def _column_choices(chooser: "Chooser", columns: list[Column | None]) -> str:
    xs = chooser.x if isinstance(chooser.x, list) else []
    grouped: list[str] = chooser.table.grouped if chooser.table else []

    def box(kind: str, text: str, name: str, on: bool, event: str) -> str:
        state = f'aria-label="{text}: {escape(name)}" {"checked" * on}'
        return f'<label><input type="{kind}" {event} {state}>{text}</label>'

    def choices(column: Column | None) -> str:
        if not column or not (column.is_numeric or column.is_categorical):
            return "<th>"
        name = column.name
        html = box("checkbox", "x", name, name in xs, _event("x", name=name))
        if column.is_numeric or len(column.reading.categories) == 2:
            html += box("radio", "y", name, name == chooser.y, _event("y", name=name))
        few = name in xs and len(set(column.cells)) <= min(MOST_CATEGORIES, len(column.cells) / 2)
        if few and column.is_numeric or name in grouped:
            names = sorted(set(grouped) ^ {name})
            event = _event("answer", options={"categories": names or None})
            html += "<br>" + box("checkbox", tr("categories"), name, name in grouped, event)
        return f"<th>{html}"

    corner = tr_as("of a file", "line")
    return f'<tr class="choices"><th>{corner}<td>{"".join(map(choices, columns))}'
