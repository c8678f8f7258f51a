"""The lessons in real JupyterLab, started by `mathlearn lab`, in a window of 1280×720."""

import os
import re
from pathlib import Path

import nbformat
import psutil
import pytest
from conftest import unavailable
from lessons import LESSONS, formulas
from playwright.sync_api import expect

from mathlearn.command.server import BUSY_ICON
from tools.lab_browser import NOTEBOOK, bring_into_view, command, run_all, serve, wait_until_idle

KATEX = Path(os.environ.get("KATEX_JS", "/usr/share/javascript/katex/katex.min.js"))
TROUBLE = re.compile("Traceback|cannot be drawn|model not found|Error displaying|Loading widget")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("数学 course")) as lab:
        yield lab


def stored_figures(lesson):
    outputs = [o for cell in nbformat.read(lesson, 4).cells for o in cell.get("outputs", [])]
    return sum({"mathlearn", "image/png"} <= set(o.get("metadata", {})) for o in outputs)


def slider(figure, label):
    return figure.locator(".widget-slider").filter(has=figure.page.get_by_text(label, exact=True))


def drag(slider, *shares):
    knob, track = (slider.locator(part).bounding_box() for part in (".noUi-handle", ".noUi-base"))
    mouse, y = slider.page.mouse, knob["y"] + knob["height"] / 2
    mouse.move(knob["x"] + knob["width"] / 2, y)
    mouse.down()
    for share in shares:
        mouse.move(track["x"] + share * track["width"], y, steps=8)
    mouse.up()


def assert_no_trouble(page):
    assert not TROUBLE.search(page.locator(".jp-Notebook").text_content())
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0


def the_figure(page):
    figure = page.locator(".mathlearn-figure").first
    figure.locator("path").first.wait_for(state="attached")
    bring_into_view(figure)
    return figure


def select_cell(page, text):
    page.evaluate(
        f"""text => {{
          const notebook = {NOTEBOOK}.content;
          notebook.activeCellIndex = notebook.widgets.findIndex(
            cell => cell.model.type === "code" && cell.model.sharedModel.source.includes(text));
        }}""",
        text,
    )


def ask_kernel(page, expression):
    return page.evaluate(
        f"""async expression => {{
          const request = {{code: "", user_expressions: {{expression}}}};
          const reply = await {NOTEBOOK}.sessionContext.session.kernel.requestExecute(request).done;
          return reply.content.user_expressions.expression.data["text/plain"];
        }}""",
        expression,
    )


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_slider_redraws_and_every_formula_renders(lab, browser, lesson):
    with lab.open(browser, lesson.name) as page:
        run_all(page)
        figures = page.locator(".mathlearn-figure")
        expect(figures).to_have_count(stored_figures(lesson))
        for figure in figures.all():
            bring_into_view(figure)
            window = page.locator(".jp-WindowedPanel-outer").bounding_box()
            assert figure.bounding_box()["height"] <= window["height"]
            moving = figure.locator("[aria-hidden=true]:has(svg)")
            for handle in figure.locator(".noUi-handle").all():
                before = moving.inner_html()
                at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemax"
                )
                handle.press("ArrowLeft" if at_top else "ArrowRight")
                expect(moving).not_to_have_js_property("innerHTML", before)
        expect(page.locator(".jp-MarkdownOutput mjx-container")).to_have_count(
            len([*formulas(lesson)])
        )
        assert page.locator("mjx-merror, mjx-container [style*='color: red']").count() == 0
        assert_no_trouble(page)


def test_every_formula_parses_in_katex(browser):
    if not KATEX.exists():
        unavailable("KaTeX is not installed: install libjs-katex, or set KATEX_JS to katex.min.js")
    page = browser.new_page()
    page.set_content("<!doctype html>")
    page.add_script_tag(path=KATEX)
    every = [[f.place(), f.latex, f.displayed] for lesson in LESSONS for f in formulas(lesson)]
    failures = page.evaluate(
        """every => every.flatMap(([place, latex, displayMode]) => {
          try { katex.renderToString(latex, {displayMode, strict: "error"}); return []; }
          catch (error) { return [[place, error.message]]; }
        })""",
        [*every, ["a planted error", r"\frac{1", False]],
    )
    page.close()
    assert [place for place, _ in failures] == ["a planted error"], failures


def test_after_a_fast_drag_the_picture_matches_the_slider(lab, browser):
    with lab.open(browser, "00_start_here.ipynb") as page:
        run_all(page)
        figure = the_figure(page)
        words = figure.locator(".mathlearn-words")
        drag(slider(figure, "η"), 0, 1, 0, 1, 0, 1)
        expect(words).to_contain_text("Diverging")
        drag(slider(figure, "degree"), 1, 0, 1, 0, 0.55)
        expect(slider(figure, "degree").locator(".widget-readout")).to_have_text("7")
        expect(words).to_contain_text("at degree 7 is")
        figure.get_by_role("button", name="reset").click()
        expect(words).to_contain_text("Converged: the loss is 130.7")


def test_dragging_while_cells_run_and_running_twice(lab, browser):
    notebook = nbformat.read(LESSONS[0], 4)
    busy = (
        "import matplotlib.pyplot as plt\nfor _ in range(4):\n    plt.semilogy([1, 9]); plt.show()"
    )
    notebook.cells += [nbformat.v4.new_code_cell(busy) for _ in range(4)]
    nbformat.write(notebook, lab.folder / "notebooks" / "busy.ipynb")
    with lab.open(browser, "busy.ipynb") as page:
        for _ in range(2):
            command(page, "notebook:clear-all-cell-outputs")
            command(page, "notebook:run-all-cells", wait=False)
            figure = the_figure(page)
            plots = page.locator(".jp-RenderedImage img")
            assert plots.count() < 16, "the cells should still be running"
            drag(slider(figure, "η"), 0, 1, 0, 1)
            expect(plots).to_have_count(16, timeout=60_000)
            wait_until_idle(page)
            expect(page.locator(".mathlearn-figure")).to_have_count(1)
            expect(figure.locator("path").first).to_be_attached()
            assert_no_trouble(page)
        bring_into_view(figure)
        drag(slider(figure, "η"), 0.9, 0)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Descending")


def test_play_then_rerun_a_hundred_times(lab, browser):
    with lab.open(browser, "00_start_here.ipynb") as page:
        run_all(page)
        figure = the_figure(page)
        count = slider(figure, "iterations").locator(".widget-readout")
        figure.locator(".widget-play button").first.click()
        expect(count).to_have_text(re.compile(r"^\d\d,000$"))
        kernel = psutil.Process(int(ask_kernel(page, "__import__('os').getpid()")))
        select_cell(page, "ml.explore")
        memory = []
        for _ in range(110):
            command(page, "notebook:run-cell")
            memory.append(kernel.memory_info().rss)
        assert max(memory[-10:]) - max(memory[:10]) < 25e6
        expect(page.locator(".mathlearn-figure")).to_have_count(1)
        expect(count).to_have_text("1,000")
        drag(slider(the_figure(page), "η"), 1)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Diverging")
        assert_no_trouble(page)


def test_a_saved_notebook_reopens_with_pictures_in_plain_jupyterlab(lab, browser):
    with serve(lab.folder, plain=True) as plain:
        with plain.open(browser, "03_gradient_descent.ipynb") as page:
            run_all(page)
            the_figure(page)
            command(page, "docmanager:save")
        with plain.open(browser, "03_gradient_descent.ipynb") as page:
            expect(page.locator(".jp-RenderedImage img")).to_have_count(2)
            assert_no_trouble(page)


def test_the_busy_icon_is_off_in_our_lab_alone(lab, browser):
    with serve(lab.folder, plain=True) as plain:
        for server, expected in (lab, False), (plain, True):
            with server.open(browser, "00_start_here.ipynb") as page:
                assert page.evaluate("id => jupyterapp.hasPlugin(id)", BUSY_ICON) is expected


def test_a_learner_brings_a_file(lab, browser, tmp_path):
    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        page.locator(".jp-OutputArea input[type=file]").set_input_files(tmp_path / name)

    with lab.open(browser, "12_your_own_data.ipynb") as page:
        run_all(page)
        form, alert = (
            page.locator(".mathlearn-chooser"),
            page.locator(".mathlearn-chooser [role=alert]"),
        )
        bring_into_view(form)
        upload("big.csv", b"1,2\n" * 3_000_000)
        expect(alert).to_contain_text("Give its path instead")
        upload("empty.csv", b"")
        expect(alert).to_contain_text("empty")
        upload("picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
        expect(alert).to_contain_text("not a table")
        upload("constant.csv", b"a,b\n1,2\n1,3\n")
        expect(alert).to_contain_text("constant")
        upload("either.csv", b"a;b\n1;1,234\n2;2,345\n3;3,111\n")
        expect(alert).to_contain_text("decimal")
        form.get_by_label("decimal").select_option(index=2)
        expect(form).to_contain_text("3 rows: b against a")

        upload("rents.csv", "面积;<b>租金 $a$ &\n1;2,5\n2;?\n3;4,5\n4;7\n".encode("gbk"))
        expect(form).to_contain_text("1 row left out: line 3")
        expect(page.locator(".mathlearn-figure svg text").first).to_have_text("面积")
        expect(page.locator(".mathlearn-figure svg text").nth(1)).to_have_text("<b>租金 $a$ &")
        select_cell(page, "data = chooser.data")
        command(page, "notebook:run-all-below")
        expect(page.locator(".jp-Notebook")).to_contain_text("[面积]")
        assert_no_trouble(page)

        bring_into_view(form)
        form.get_by_label("or a path").fill(f'"{tmp_path / "either.csv"}"')
        form.get_by_label("or a path").press("Enter")
        expect(alert).to_contain_text("decimal")  # the mark chosen for another file is dropped


def test_slides_reveal_a_step_at_a_time_and_keep_sliders_live(lab, browser):
    with lab.open(browser, "03_gradient_descent.ipynb") as page:
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        for _ in range(2):  # past the first code cell, to the second slide
            command(page, "deck:forward")
        expect(page.locator("strong", has_text="Step 1: estimate")).to_be_in_viewport()
        second_step = page.locator(".jp-Cell", has_text="Step 2: move each")
        expect(second_step).to_have_css("opacity", "0")
        command(page, "deck:down")
        expect(second_step).to_have_css("opacity", "1")
        expect(second_step).to_be_in_viewport()
        select_cell(page, "figures.descent")
        figure = page.locator(".mathlearn-figure").first
        expect(figure).to_be_in_viewport(ratio=1)
        drag(slider(figure, "η"), 1)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Diverging")
        command(page, "deck:stop")  # or the server's next page would open as a show
