"""Lesson 12's form in real JupyterLab, used as a student would."""

import json
import re
import shutil

import nbformat
import pytest
from lessons import ROOT
from playwright.sync_api import expect

from tools.lab_browser import NOTEBOOK, bring_into_view, command, run_all, serve, wait_until_idle

LESSON = "12_your_own_data.ipynb"
RENTS = "面积;<b>租金 $a$ &\n" + "".join(
    f"{10 + i};{14000 + 90 * i + i % 3},5\n" for i in range(12)
)
expect.set_options(timeout=30_000)


def the_form(page):
    form = page.locator(".mathlearn-chooser")
    form.wait_for(state="attached")
    bring_into_view(form)
    return form


def upload(form, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    form.locator("input[type=file]").set_input_files(file)
    expect(form.locator(".name")).to_have_text(name)


def assert_every_result_names(page, name):
    results = page.locator(".mathlearn-result > b")
    expect(results.nth(7)).to_be_attached()
    expect(results.filter(has_not_text=name)).to_have_count(0)


def test_refusals_questions_and_paths(lab, browser, tmp_path):
    with lab.open(browser, LESSON) as page:
        run_all(page)
        form = the_form(page)
        alert, path = form.get_by_role("alert"), form.get_by_label("or a path")
        for name, content, cause in [
            ("big.csv", b"1,2\n" * 3_000_000, "Give its path instead"),
            ("empty.csv", b"", "empty"),
            ("either.csv", b"a;b\n1;1,234\n2;2,345\n3;3,111\n", "two ways"),
        ]:
            upload(form, name, content)
            expect(alert).to_contain_text(cause)
            expect(page.locator(".mathlearn-figure", has_text=".csv")).to_have_count(0)
        form.get_by_role("button", name="It is 1234.").press("Enter")
        expect(form).to_contain_text("3 rows: b against a")
        expect(form.locator(":focus")).to_have_count(1)

        upload(form, "plants.xls", (ROOT / "tests" / "workbooks" / "plants.xls").read_bytes())
        form.get_by_label("y: price").click()
        expect(form).to_contain_text("14000")
        expect(form.locator("tr.names")).to_contain_text("price")
        expect(form.locator("tr.out").last).to_contain_text("left out")

        file = tmp_path / "mended.csv"
        path.fill(f'"{file}"')
        path.press("Enter")
        expect(alert).to_contain_text("There is no file")
        expect(form).not_to_contain_text("plants.xls")
        for rows in (3, 4):  # mend the file, and press Enter on the same path
            file.write_text("a,b\n" + "".join(f"{i},{i * i}\n" for i in range(rows)), "utf-8")
            path.press("Enter")
            expect(form).to_contain_text(f"{rows} rows: b against a")
        assert_every_result_names(page, "mended.csv")


@pytest.fixture(params=["mathlearn lab", "jupyter lab"])
def either_lab(request, tmp_path):
    """A server on a copy of the course that a test may save over."""
    for folder in ("notebooks", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with serve(tmp_path, plain=request.param == "jupyter lab") as lab:
        yield lab


def test_results_follow_a_form_that_was_run_again_and_reopen_as_saved(either_lab, browser):
    lab = either_lab
    with lab.open(browser, LESSON) as page:
        run_all(page)
        form = the_form(page)
        upload(form, "first.csv", b"a,b\n1,2\n2,5\n4,6\n")
        cells = nbformat.read(ROOT / "notebooks" / LESSON, 4).cells
        place = next(k for k, cell in enumerate(cells) if "figures.Chooser(" in cell.source)
        page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {place}")
        command(page, "notebook:run-cell")
        expect(form.locator(".name")).to_have_text("cars.csv")
        assert_every_result_names(page, "cars.csv")

        upload(the_form(page), "rents.csv", RENTS.encode("gbk"))
        assert_every_result_names(page, "rents.csv")
        explorer = page.locator(".mathlearn-figure").first
        expect(explorer).to_contain_text("rents.csv")
        expect(explorer).to_contain_text("<b>租金 $a$ &")
        expect(page.locator(".mathlearn-result", has_text="actual")).to_contain_text(
            "actual 14,000"
        )
        wait_until_idle(page)
        command(page, "docmanager:save")

    saved = nbformat.read(lab.folder / "notebooks" / LESSON, 4).cells
    follows = re.compile(r"chooser\.(follow|explore)\(").search
    places = [k for k, cell in enumerate(cells) if cell.get("outputs") and follows(cell.source)]
    assert len(places) > 7
    with lab.open(browser, LESSON) as page:  # with a new kernel, only what was saved can show
        for place in places:
            (old,), (new,) = cells[place].outputs, saved[place].outputs
            assert "rents.csv" in new.data["text/plain"] and "cars.csv" not in json.dumps(new)
            page.evaluate(f"({NOTEBOOK}).content.scrollToItem({place})")
            page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {place}")
            output = page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")
            if still := new.data.get("image/png"):
                assert still != old.data["image/png"]
                picture = output.locator("img")
                expect(picture).to_have_attribute("src", f"data:image/png;base64,{still}")
            else:
                expect(output).to_contain_text(new.data["text/plain"])
        expect(page.locator(".mathlearn-chooser, .jupyter-widgets")).to_have_count(0)
