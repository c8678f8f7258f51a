"""Workbooks written by openpyxl, and saved by LibreOffice, are read by a different library."""

import io
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from mathlearn.reading import Question, limits, read_data, read_table

SAVED = Path(__file__).with_name("workbooks")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_numbers_stay_as_stored_whatever_the_decimal_mark(decimal):
    rows = [[1.234, -1.5e-9], [2.345, 1e12], [3.456, 0.1], [4.567, 1.25e22]]
    data = read_table(workbook(A=[["x", "y"], *rows]), decimal=decimal).select()
    assert [list(pair) for pair in zip(data.x, data.y, strict=True)] == rows


def test_rows_left_out_have_the_sheets_row_numbers():
    rows = [[], ["Rents; by area"], [], [None, "面积\n(m²)", 2020], [None, 52.5, 1180.25]]
    rows += [[None, 60, "#DIV/0!"], [None, "61,5", 1342], [None, 70, None], [], ["Source: none"]]
    data = read_table(workbook(A=rows)).select("面积 (m²)", 2020)
    assert (data.x.tolist(), data.y.tolist()) == ([52.5, 61.5], [1180.25, 1342])
    assert list(data.skipped) == [6, 8, 10]


def test_a_number_stored_as_text_can_be_ambiguous():
    with pytest.raises(ValueError, match="two ways"):
        read_table(workbook(A=[["x", "y"], [1.5, 2.5], [2.5, "1,234"]])).select()


def test_dates():
    rows = [["day", "y"], [date(2024, 2, 1), 1], [datetime(2024, 3, 1, 12), 2]]
    data = read_table(workbook(A=rows)).select()
    assert (data.x.tolist(), data.x_names) == ([0, 29.5], ("day (days since 2024-02-01)",))


def test_sheets():
    raw = workbook(Notes=[["Read me"]], Old=[[1, 2], [3, 4]], New=[[5, 6], [7, 8]])
    assert "'Old'" in repr(read_table(raw).select())
    for sheet in ("new", 2):
        assert read_table(raw, sheet=sheet).select().y.tolist() == [6, 8]
    with pytest.raises(ValueError, match="(?s)no sheet 'Other'.*'Notes'.*'Old'.*'New'"):
        read_table(raw, sheet="Other")


def test_refusals(monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("letter.txt", "Dear reader")
    raw = workbook(A=[[1, 2]] * 2000)
    for source, message in [
        (archive.getvalue(), "not a table"),
        (raw[:500], "damaged"),
        (workbook(A=[]), "empty"),
        (workbook(A=[[1, 2], {"XFD": 3}]), "limit of 1,000"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_table(source)
    monkeypatch.setattr(limits, "MAX_BYTES", 2 * len(raw))
    with pytest.raises(ValueError, match="more than the limit"):
        read_table(raw)


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods", "csv"])
def test_one_table_as_libreoffice_saves_it(ending):
    data = read_data(SAVED / f"plants.{ending}", ["day", "damp", "height", "soil"], "price")
    assert data.x.tolist() == [
        [0, 0.053, 17, 0],
        [1, 0.1, 16, 1],
        [20, 0.125, 28, 0],
        [48, 0.29, 35, 1],
    ]
    assert data.y.tolist() == [1234.5, 987, 14000, 2650.25]
    assert list(data.skipped) == [6, 9]  # a division by zero, and the total
    assert read_data(SAVED / f"plants.{ending}", "damp", "price").skipped[9] == "a summary"


def test_a_refusal_is_about_the_sheet_that_has_cells():
    heights = [["x", "y"], ["170 cm", "65 kg"], ["160 cm", "58 kg"]]
    assert read_table(workbook(A=heights, B=[], C=[])).select().x.tolist() == [170, 160]
    with pytest.raises(ValueError, match="no rows of numbers"):
        read_table(workbook(A=[["x", "y"], ["tall", "heavy"]], B=[], C=[]))


def test_limits_apply_to_the_chosen_sheet():
    raw = workbook(Small=[[1, 2], [3, 5]], Wide=[[1, 2], {"XFD": 3}])
    assert read_table(raw).select().y.tolist() == [2, 5]
    with pytest.raises(Question, match="(?s)limit of 1,000.*sheet='Small'"):
        read_table(raw, sheet="Wide")
