"""The lessons in real JupyterLab, started by `mathlearn lab`, in a window of 1280×720."""

import base64
import os
import re
import secrets
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
import pytest
from conftest import unavailable
from lessons import LESSONS, ROOT, formulas
from playwright.sync_api import expect

import mathlearn as ml
from mathlearn.hosts.stills import png
from tools.lab_browser import NOTEBOOK, bring_into_view, command, run_all, serve, wait_until_idle

KATEX = Path(os.environ.get("KATEX_JS", "/usr/share/javascript/katex/katex.min.js"))
TROUBLE = re.compile("Traceback|cannot be drawn|model not found|Error displaying|Loading widget")
SMALLEST_TEXT = """figure => Math.min(...[...figure.querySelectorAll("svg text")].map(text => {
  const {a, b} = text.getScreenCTM();
  return text.getAttribute("font-size") * Math.hypot(a, b);
}))"""
expect.set_options(timeout=20_000)


def stored_figures(lesson):
    outputs = [o for cell in nbformat.read(lesson, 4).cells for o in cell.get("outputs", [])]
    return sum({"mathlearn", "image/png"} <= set(o.get("metadata", {})) for o in outputs)


def slider(figure, label):
    return figure.locator(".widget-slider").filter(has=figure.page.get_by_text(label, exact=True))


def box(figure, label):
    return figure.get_by_role("textbox", name=label, exact=True)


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
            boxes = figure.locator(".mathlearn-boxes input").all()
            for handle, number in zip(figure.locator(".noUi-handle").all(), boxes, strict=True):
                before = number.input_value()
                at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemax"
                )
                handle.press("ArrowLeft" if at_top else "ArrowRight")
                expect(number).not_to_have_value(before)  # it arrives with the picture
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
    with showing(lab, browser, "ml.explore(data)") as (page, _):
        figure = the_figure(page)
        words = figure.locator(".mathlearn-words")
        drag(slider(figure, "η"), 0, 1, 0, 1, 0, 1)
        expect(words).to_contain_text("Diverging")
        drag(slider(figure, "degree"), 1, 0, 1, 0, 0.55)
        expect(box(figure, "degree")).to_have_value("7")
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


def test_play_then_rerun_many_times(lab, browser):
    with showing(lab, browser, "ml.explore(data)") as (page, _):
        figure = the_figure(page)
        count = box(figure, "iterations")
        figure.get_by_role("button", name="play").click()
        expect(count).to_have_value(re.compile(r"^\d\d,000$"))
        kernel = psutil.Process(int(ask_kernel(page, "__import__('os').getpid()")))
        select_cell(page, "ml.explore")
        memory = []
        for _ in range(60):
            command(page, "notebook:run-cell")
            memory.append(kernel.memory_info().rss)
        assert max(memory[-10:]) - max(memory[:10]) < 15e6
        expect(page.locator(".mathlearn-figure")).to_have_count(1)
        expect(count).to_have_value("1,000")
        drag(slider(the_figure(page), "η"), 1)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Diverging")
        assert_no_trouble(page)


@contextmanager
def showing(lab, browser, *sources, **options):
    """A notebook of these cells, run."""
    start = "import mathlearn as ml\nfrom mathlearn import figures\n"
    start += 'data = ml.read_data("../data/click.csv")\nsmall = ml.Data(data.x / 100, data.y)'
    cells = [nbformat.v4.new_code_cell(source) for source in (start, *sources, "after = 1")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=nbformat.read(LESSONS[0], 4).metadata)
    name = f"{secrets.token_hex(4)}.ipynb"
    nbformat.write(notebook, lab.folder / "notebooks" / name)
    with lab.open(browser, name, **options) as page:
        run_all(page)
        yield page, lab.folder / "notebooks" / name


def test_a_typed_value_is_used_exactly_and_keys_stay_in_the_figure(lab, browser):
    with showing(lab, browser, "ml.explore(data)") as (page, _):
        figure = the_figure(page)
        words = figure.locator(".mathlearn-words")
        for label, text, expected in [
            ("iterations", "5", "the loss is 69,000"),
            ("iterations", "-1", "whole number"),
            ("iterations", "1001", "Converged"),
            ("η", "1.881", "Diverging"),
            ("η", "1.879", "overshoot"),
        ]:
            box(figure, label).fill(text)
            box(figure, label).press("Enter")
            expect(words).to_contain_text(expected)
        expect(box(figure, "η")).to_have_value("1.879")
        figure.get_by_role("button", name="reset").click()
        expect(box(figure, "iterations")).to_have_value("1,000")

        place = f"[{NOTEBOOK}.content.activeCellIndex, {NOTEBOOK}.content.widgets.length]"
        before = page.evaluate(place)
        for part in ("select", "button", ".noUi-handle", "circle"):
            figure.locator(part).first.focus()
            for key in ("ArrowDown", "ArrowUp", "x", "d", "d", "b"):
                page.keyboard.press(key)
            assert page.evaluate(place) == before, part
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        page.wait_for_function(f"{place}[1] === {before[1] + 1}")


def test_a_point_follows_the_mouse_a_finger_and_the_keyboard(lab, browser):
    def middle():
        spot = point.bounding_box()
        return spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2

    def arrives(x, y):
        for _ in range(100):
            if middle() == pytest.approx((x, y), abs=1.5):
                return True
            page.wait_for_timeout(100)
        return False

    with showing(lab, browser, "ml.explore(data)", has_touch=True) as (page, _):
        figure = the_figure(page)
        point = figure.locator("circle").first
        x, y = middle()
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 20, y - 80, steps=6)
        page.mouse.up()
        assert arrives(x + 20, y - 80)
        expect(figure.locator(".mathlearn-words")).not_to_contain_text("130.7")
        for _ in range(5):
            page.keyboard.press("ArrowDown")
        assert arrives(x + 20, y - 60)
        finger = page.context.new_cdp_session(page)
        for kind, down in ("Start", -60), ("Move", -20), ("Move", 30), ("End", None):
            spots = [{"x": x + 20, "y": y + down}] if down else []
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": spots})
        assert arrives(x + 20, y + 30)
        figure.get_by_role("button", name="reset").click()
        assert arrives(x, y)


def test_sliders_picture_and_sentence_are_seen_together_at_any_width(lab, browser):
    with showing(lab, browser, "ml.explore(data)", "figures.descent(small)") as (page, _):
        for width, height in (1024, 768), (960, 720), (390, 844):
            page.set_viewport_size({"width": width, "height": height})
            if width < 500:
                command(page, "application:toggle-left-area")
            for figure in page.locator(".mathlearn-figure").all():
                bring_into_view(figure)
                page.wait_for_function(SMALLEST_TEXT + " >= 10.95", arg=figure.element_handle())
                bring_into_view(figure)
                expect(figure.locator(".widget-slider").first).to_be_in_viewport(ratio=0.9)
                expect(figure.locator(".mathlearn-words > *").first).to_be_in_viewport(ratio=0.99)


def test_full_width_punctuation_in_a_cell_is_named(lab, browser):
    with showing(lab, browser, "print（1，2）") as (page, _):
        notes = page.locator("[data-mime-type='application/vnd.jupyter.stderr']", has_text="，")
        expect(notes.filter(has_not_text="SyntaxError")).to_contain_text("（")


def test_the_dark_theme_turns_the_ink_light(lab, browser):
    with showing(lab, browser, "figures.points(data)") as (page, _):
        number = page.locator(".mathlearn-picture text").first
        expect(number).to_have_css("fill", re.compile(r"^rgba?\(0, 0, 0"))
        page.add_style_tag(content=":root { --jp-content-font-color1: #fff !important }")
        expect(number).to_have_css("fill", "rgb(255, 255, 255)")


def test_a_saved_notebook_keeps_what_was_on_screen_even_in_plain_jupyterlab(lab, browser):
    figure = ml.explore(ml.read_data(ROOT / "data" / "click.csv"))
    expected = base64.b64encode(png(figure, {"degree": 7})).decode()
    with serve(lab.folder, plain=True) as plain:
        with showing(plain, browser, "ml.explore(data)") as (page, path):
            degree = box(the_figure(page), "degree")
            degree.fill("7")
            degree.press("Enter")
            for _ in range(20):
                page.wait_for_timeout(1000)
                degree.press("Control+s")
                outputs = nbformat.read(path, 4).cells[1].outputs
                if outputs and outputs[0].data["image/png"] == expected:
                    break
            assert [output.data["image/png"] for output in outputs] == [expected]
        with plain.open(browser, path.name) as page:
            expect(page.locator(".jp-RenderedImage img")).to_have_count(1)
            assert_no_trouble(page)


def test_a_cell_makes_the_kernel_busy_and_a_slider_does_not(lab, browser):
    with showing(lab, browser, "ml.explore(data)") as (page, _):
        figure = the_figure(page)
        page.evaluate(
            f"""() => {{
              window.seen = [];
              {NOTEBOOK}.sessionContext.statusChanged.connect((_, status) => seen.push(status));
            }}"""
        )
        drag(slider(figure, "η"), 1)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Diverging")
        assert "busy" not in page.evaluate("seen")
        run_all(page)
        assert "busy" in page.evaluate("seen")


def test_a_slider_works_on_a_slide(lab, browser):
    with lab.open(browser, "03_gradient_descent.ipynb") as page:
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        select_cell(page, "figures.descent(")
        figure = page.locator(".jp-mod-active .mathlearn-figure")
        expect(figure).to_be_in_viewport(ratio=0.99)
        drag(slider(figure, "η"), 1)
        expect(figure.locator(".mathlearn-words")).to_contain_text("Diverging")
        command(page, "deck:stop")  # or the server's next page would open as a show
