"""The cells of one sheet of an .xlsx, .xls or .ods workbook, as text."""

import io
import re
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from ..language import to_translate, tr
from .cells import EXACT_POINT, Row, as_text, count_values
from .limits import HEAD, check_bytes, check_shape
from .options import Key, Question

NOT_A_TABLE = to_translate("The file is not a table: save it as CSV, .xlsx, .xls or .ods first.")
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")
WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_sheet(raw: bytes, sheet: Key | None) -> tuple[Sequence[Row], str, list[str]]:
    """The rows of the sheet, its name, and the names of all the sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        archive = ZipFile(io.BytesIO(raw)) if raw.startswith(b"PK") else None
        if archive:
            if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                raise ValueError(tr(NOT_A_TABLE))
            check_bytes(sum(p.file_size for p in archive.filelist if "sheets/" not in p.filename))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names, tried = book.sheet_names, {}
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in (shown or names) if sheet is None else [_find_sheet(names, sheet)]:
            if archive and "xl/workbook.xml" in archive.namelist():
                _check_size(archive, name, names)
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            check_shape(*(place + 1 for place in cells.end or (0, 0)))
            rows = [tuple(map(_as_text, row)) for row in cells.to_python(skip_empty_area=False)]
            if sum(count_values(row) > 1 for row in rows[:HEAD]) > 1:
                return rows, name, names  # a cover sheet has no rows of numbers
            tried[name] = rows
    except (CalamineError, BadZipFile, ParseError, KeyError, zlib.error, RuntimeError) as error:
        raise ValueError(tr("The workbook is damaged or locked ({error}).", error=error)) from None
    fullest = max(tried, key=lambda name: len(tried[name]))
    return tried[fullest], fullest, names


def _find_sheet(names: list[str], sheet: Key) -> str:
    for position, name in enumerate(names):
        if sheet == position or str(sheet).strip().casefold() == name.strip().casefold():
            return name
    raise _which_sheet(tr("There is no sheet {sheet!r}.", sheet=sheet), names)


def _which_sheet(doubt: str, names: list[str]) -> Question:
    return Question(doubt, {tr("Read the sheet {name!r}.", name=n): {"sheet": n} for n in names})


def _check_size(archive: ZipFile, name: str, names: list[str]) -> None:
    """A small sheet can unpack to a huge one, and one far-off cell makes a huge grid."""
    sheets = fromstring(archive.read("xl/workbook.xml")).findall("*/{*}sheet")
    link = next(value for key, value in sheets[names.index(name)].items() if key.endswith("}id"))
    links = {e.get("Id"): e for e in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    part = archive.getinfo("xl/" + links[link].attrib["Target"].split("xl/")[-1])
    try:
        check_bytes(part.file_size)
        rows, last = 0, b""
        for cell in _FILLED_CELL.finditer(archive.read(part)):
            rows, last = max(rows, int(cell[2])), max(last, cell[1].rjust(3))
        check_shape(rows, sum((letter - 64) * 26**k for k, letter in enumerate(last.strip()[::-1])))
    except ValueError as error:
        others = [other for other in names if other != name]
        raise (_which_sheet(str(error), others) if others else error) from None


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return as_text(value).replace(".", EXACT_POINT)
    return " ".join(str(value).split())
