"""One sheet of an .xlsx workbook, written out as text so that one reader serves both."""

import csv
import io
import re
import zipfile
import zlib

from .limits import check_bytes, check_shape
from .separator import count_values
from .source import NOT_A_TABLE

SEPARATOR = ";"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


def sheet_as_text(raw: bytes, sheet: str | int | None) -> tuple[str, list[str]]:
    """One line for each row of the sheet, and a note if the sheet was our choice."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = book.sheet_names
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        name, rows = "", []
        for name in shown if sheet is None else [_find_sheet(names, sheet)]:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
            if sum(count_values([_cell_as_text(v) for v in row]) > 1 for row in rows[:200]) > 1:
                break  # the first sheet that has a table; a cover sheet has none
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"The workbook is damaged or locked ({error}).") from None
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATOR, lineterminator="\n")
    writer.writerows(map(_cell_as_text, row) for row in rows)
    chosen = sheet is None and len(names) > 1
    return text.getvalue(), [f"Read the sheet {name!r}; sheet= picks another."] if chosen else []


def _find_sheet(names: list[str], sheet: str | int) -> str:
    for position, name in enumerate(names):
        if sheet == position or str(sheet).strip().casefold() == name.strip().casefold():
            return name
    raise ValueError(f"There is no sheet {sheet!r}: the sheets are {', '.join(map(repr, names))}.")


def _check_size(archive: zipfile.ZipFile) -> None:
    """A small workbook can unpack to a huge one, and one far-off cell makes a huge grid."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(NOT_A_TABLE)
    check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            rows, last = 0, b""
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                rows = max(rows, int(cell[2]))
                last = max(last, cell[1].rjust(3))
            columns = sum((letter - 64) * 26**k for k, letter in enumerate(last.strip()[::-1]))
            check_shape(rows, columns)


def _cell_as_text(value: object) -> str:
    if not isinstance(value, float):
        return " ".join(str(value).split())
    # 1.234 becomes 1234e-3: the same float, with no mark that could be read two ways.
    digits, _, exponent = repr(value).removesuffix(".0").partition("e")
    whole, _, fraction = digits.partition(".")
    power = int(exponent or 0) - len(fraction)
    return f"{whole}{fraction}e{power}" if power else whole + fraction
