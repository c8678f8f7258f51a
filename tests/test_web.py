"""The live site, in Chromium, on a plain host under a sub-path."""

import json
import re
import shutil

import nbformat
import openpyxl
import pytest
from lessons import LESSONS, ROOT, cells
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from mathlearn.command import runtime
from mathlearn.command.course import CourseError
from mathlearn.command.export import export_course
from mathlearn.full_width import full_width_note
from tools.site_browser import ALL_RAN, FIRST_SLIDER, host

expect.set_options(timeout=30_000)
CHINESE = sorted(ROOT.glob("notebooks/zh/[0-9]*.ipynb"))[::4]  # their code is held to the English
NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?")
OUTPUTS = """Object.fromEntries([...document.querySelectorAll(".cell[data-ran]")].map((cell) => [
    cell.id,
    [
        [...cell.querySelectorAll(".outputs > pre")].map((pre) => pre.textContent).join(" "),
        Boolean(cell.querySelector(".outputs > :is(.notice, img)")),
    ],
]))"""
MARKUP = "<img src=x onerror='document.title=1'>"
STEP = "def step(X, y, theta, eta):\n    {}\n\n\nml.check(step)"
RIGHT_STEP = STEP.format("return theta - eta * X.T @ (X @ theta - y) / len(y)")
SMALL_LESSON = {
    "setup": "import numpy as np\nimport matplotlib.pyplot as plt\nimport mathlearn as ml\n"
    "from mathlearn import figures\ndata = ml.read_data('../data/line.csv')",
    "explorer": "ml.explore(data)",
    "scratch": "1 + 1",
    "plot": "plt.plot(data.x)",
    "step": STEP.format("raise NotImplementedError"),
    "race": "figures.train_with_step(data, step)",
    "form": "chooser = figures.Chooser('../data/line.csv')\nchooser",
    "follower": "chooser.explore()",
}


def publish(course, site, sources=SMALL_LESSON):
    """A course of one small lesson, so that these tests rest on no real one."""
    code = {name: new_code_cell(source, id=name) for name, source in sources.items()}
    code["step"].metadata.tags = ["exercise"]
    code["plot"].outputs = [new_output("stream", text="A stored plot")]
    for name in ("explorer", "race"):
        still = {"image/png": "iVBORw0KGgo="}
        code[name].outputs = [
            new_output("display_data", still, metadata={"mathlearn": {"live": 1}})
        ]
    text = [
        new_markdown_cell("# 01 Small"),
        new_markdown_cell("For Jupyter.", metadata={"tags": ["jupyter-only"]}),
        new_markdown_cell("<!-- For the web. -->", metadata={"tags": ["web-only"]}),
        new_markdown_cell("The working.", metadata={"tags": ["solution"]}),
    ]
    for folder in ("notebooks", "data"):
        (course / folder).mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[*text, *code.values()]), course / "notebooks/01_small.ipynb")
    (course / "data/line.csv").write_text("x,y\n0,1\n1,3\n2,4\n3,7\n")
    (course / "data/grades.csv").write_text("name,grade\n")
    export_course(course, site, live=True)
    return site


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    site = tmp_path_factory.mktemp("real") / "site"
    export_course(ROOT, site, solutions=True, live=True)
    with host(site) as served:
        yield served


@pytest.fixture
def small(tmp_path):
    with host(publish(tmp_path / "course", tmp_path / "site")) as served:
        yield served


@pytest.fixture
def reader(browser):
    """Opens pages in one new browser profile. No script may fail, and no other host be asked."""
    profiles, trouble = [], []

    def open_page(served, name="01_small.html", **options):
        if not profiles:
            profiles.append(browser.new_context(**{"service_workers": "block"} | options))
            profiles[0].set_default_timeout(120_000)
            profiles[0].on("weberror", lambda error: trouble.append(error.error))
            ours = (served.url, "data:", "blob:")
            profiles[0].on("request", lambda r: r.url.startswith(ours) or trouble.append(r.url))
        page = profiles[0].new_page()
        page.goto(served.url + name)
        page.wait_for_selector(ALL_RAN)
        return page

    yield open_page
    profiles[0].close()
    assert not trouble


def editor(page, cell):
    page.locator(f"#cell-{cell}").scroll_into_view_if_needed()
    return page.locator(f"#cell-{cell} .cm-content")


def run(page, cell, source):
    editor(page, cell).fill(source)
    page.keyboard.press("Shift+Enter")
    return page.locator(f"#cell-{cell} .outputs")


def violations(page):
    page.add_script_tag(path=runtime.toolbox() / "node_modules/axe-core/axe.min.js")
    # The insides of a formula's picture are hidden from every reader, and are most of a page.
    found = page.evaluate("axe.run({exclude: ['.maths', '.formula > *', '.glyphs']})")["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def page_of(lesson):
    return f"{lesson.stem}{'.zh' * (lesson in CHINESE)}.html"


def printed(cell):
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    plain = [len(out.get("data", [0])) == 1 and not out.get("metadata") for out in cell.outputs]
    return "\n".join(text for text, is_plain in zip(texts, plain, strict=True) if is_plain)


@pytest.mark.parametrize("lesson", LESSONS + CHINESE, ids=page_of)
def test_a_lesson_runs_and_prints_the_notebooks_numbers(real, reader, lesson):
    page = reader(real, page_of(lesson), viewport={"width": 390, "height": 800})
    assert page.locator(".output.error").all_inner_texts() == []
    shown = page.evaluate(OUTPUTS)
    for cell in cells(lesson):
        if cell.cell_type == "code" and "jupyter-only" not in cell.metadata.get("tags", []):
            text, is_stored = shown[f"cell-{cell.id}"]
            assert is_stored == ("matplotlib" in cell.source), cell.source
            assert NUMBER.findall(text) == NUMBER.findall(printed(cell)), cell.source
    assert page.locator(FIRST_SLIDER).count() > 0
    assert "cannot be drawn" not in page.inner_text("main")
    assert not re.findall(
        r".*(?:▸|JupyterLab|[Kk]ernel menu|from the menu).*", page.text_content("main")
    )
    page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("pattern", "scheme", "width"),
    [
        ("index", "dark", 390),
        ("03", "light", 1400),
        ("12", "dark", 390),
        ("glossary", "light", 390),
    ],
)
def test_a_page_passes_axe(real, reader, pattern, scheme, width):
    name = next((path.stem for path in LESSONS if path.name.startswith(pattern)), pattern)
    size = {"width": width, "height": 800}
    page = reader(real, f"{name}.html", color_scheme=scheme, viewport=size)
    assert violations(page) == []


def test_the_front_pages_explorer_answers_keys_and_fingers(real, reader):
    page = reader(real, "", viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    words, slider = page.locator(".mathlearn-words"), page.locator(FIRST_SLIDER).first
    for action in [
        lambda: slider.press("Home"),
        slider.tap,
        page.locator("[data-event=play]").tap,
    ]:
        before = words.text_content()
        action()
        expect(words).not_to_have_text(before)


def test_a_learners_code_runs_is_checked_and_drives_its_figure(small, reader):
    page = reader(small)
    text = page.inner_text("main")
    assert "For the web." in text and "For Jupyter." not in text and "The working." not in text
    expect(page.locator("#cell-plot .outputs")).to_contain_text(re.compile("matplotlib.*A stored"))

    expect(run(page, "step", STEP.format("return theta"))).to_contain_text("not right yet")
    expect(run(page, "step", RIGHT_STEP)).to_contain_text("passed")
    expect(page.locator("#cell-race .mathlearn-words")).to_contain_text("matches")
    expect(page.locator("[data-progress]")).to_contain_text("1 of 1")

    html = f"class A:\n  def _repr_html_(self): return {MARKUP!r}\ndisplay(A())\nprint({MARKUP!r})"
    for source, shown in [
        (html, MARKUP),
        (f"raise ValueError({MARKUP!r})", f"ValueError: {MARKUP}"),
        ("from fractions import Fraction\nFraction(2, 4)", "Fraction(1, 2)"),
        ("def f(): f()\nf()", "RecursionError"),
        ("%timeit 1", "needs IPython"),
        ("x = (", "SyntaxError"),
        ("print（1）", full_width_note("print（1）")),
        ("input()", "Error"),
        ("def step(X, y, theta, eta):\n  while True: pass\nml.check(step)", "not right yet"),
        ("import os; os.listdir('../data')", "['line.csv']"),
    ]:
        expect(run(page, "scratch", source)).to_contain_text(shown)
        assert page.locator("#cell-scratch img").count() == 0


def test_stop_ends_a_loop_and_keeps_variables_sliders_and_the_chosen_file(small, reader, tmp_path):
    page = reader(small)
    small.fetched.clear()
    workbook = openpyxl.Workbook()
    for row in [("age", "reach"), (1, 5), (2, 3), (4, 9), (5, 2)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "mine.xlsx")
    page.set_input_files("#cell-form [type=file]", tmp_path / "mine.xlsx")
    expect(page.locator("#cell-follower")).to_contain_text("reach")
    table = f"{MARKUP},höhe\n1,2\n2,4\n3,7\n4,8\n5,11\n6,12\n".encode()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table}
    page.set_input_files("#cell-form [type=file]", file)
    expect(page.locator("#cell-follower")).to_contain_text("höhe")
    assert page.locator("main img").count() == 0
    assert {path.suffix for path in small.fetched} <= {".pack", ".js"}

    degree = page.locator("#cell-explorer .mathlearn-boxes [data-control=degree]")
    degree.fill("3")
    degree.press("Enter")
    expect(run(page, "scratch", "kept = 41\nkept")).to_have_text("41")
    stopped = run(page, "scratch", "print('begun')\nwhile True: pass")
    page.get_by_role("button", name="Stop").click()
    expect(stopped).to_contain_text(re.compile("begun.*stopped", re.DOTALL))
    expect(run(page, "plot", "kept + 1, len(chooser.data.y)")).to_have_text("(42, 6)")
    page.locator("#cell-explorer [type=range][data-control=degree]").press("ArrowLeft")
    expect(degree).to_have_value("2")

    page.reload()
    page.wait_for_selector(ALL_RAN)  # the loop does not run by itself
    expect(editor(page, "scratch")).to_contain_text("while True")


def test_answers_survive_a_second_tab_and_a_changed_lesson_and_download(small, reader, tmp_path):
    first, second = reader(small), reader(small)
    expect(run(first, "step", RIGHT_STEP)).to_contain_text("passed")
    editor(second, "scratch").fill("mine = 7")
    expect(editor(second, "step")).to_contain_text("X.T @")
    second.locator("#cell-step").get_by_role("button", name="Reset").click()
    expect(editor(first, "step")).to_contain_text("NotImplementedError")
    first.get_by_role("button", name="Bring back my code").click()
    expect(run(first, "step", RIGHT_STEP)).to_contain_text("passed")

    changed = SMALL_LESSON | {"step": "# Reworded\n" + SMALL_LESSON["step"]}
    del changed["scratch"]
    publish(tmp_path / "course", tmp_path / "site", changed)
    first.reload()
    expect(first.locator("#cell-step")).to_contain_text(re.compile("has changed.*passed"))
    expect(first.locator("#earlier")).to_contain_text("mine = 7")
    with first.expect_download() as download:
        first.click("#download")
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    assert {RIGHT_STEP, "mine = 7", "For Jupyter."} <= set(
        sources
    ) and "The working." not in sources
    assert len(list((tmp_path / "site").glob("course-*"))) == 1


def test_each_page_leads_to_its_twin_and_answers_carry_across(small, reader, tmp_path):
    notebook = nbformat.read(tmp_path / "course/notebooks/01_small.ipynb", 4)
    notebook.cells[0].source = (
        "# 小课\n" + r"$$a = b \quad \text{两边同除以样本数，再合并同类项} \tag{1.1}$$"
    )
    for cell in notebook.cells[4:]:
        cell.source = "# 注释\n" + cell.source.replace("../data", "../../data")
    (tmp_path / "course/notebooks/zh").mkdir()
    nbformat.write(notebook, tmp_path / "course/notebooks/zh/01_small.ipynb")
    export_course(tmp_path / "course", tmp_path / "site", live=True, language="zh")

    page = reader(small, "01_small.en.html", viewport={"width": 390, "height": 800})
    expect(run(page, "step", RIGHT_STEP)).to_contain_text("passed")
    expect(run(page, "scratch", "len(ml.read_data('../data/line.csv').y)")).to_have_text("4")
    page.get_by_role("link", name="中文").click()
    page.wait_for_selector(f"html[lang=zh-CN] {ALL_RAN}")
    assert page.url.endswith("/01_small.html")
    expect(editor(page, "step")).to_contain_text("X.T @")
    expect(page.locator("#cell-scratch .outputs")).to_have_text("4")
    assert page.locator("#cell-step .notice:visible, .output.error").count() == 0
    assert not page.inner_text("#download").isascii()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    letters = [letter.bounding_box() for letter in page.locator(".formula text").all()]
    picture = page.locator(".formula > svg").bounding_box()
    assert letters[-1]["x"] + letters[-1]["width"] <= picture["x"] + picture["width"] + 1


def test_an_answer_stored_by_version_1_opens(small, reader):
    answer = {"version": 1, "original": "1 + 1", "source": "6 * 8", "ran": "6 * 7", "passed": False}
    item = {"name": "mathlearn:answer:01_small:scratch", "value": json.dumps(answer)}
    origin = {"origin": small.url.removesuffix("/site/"), "localStorage": [item]}
    page = reader(small, storage_state={"origins": [origin]})
    expect(editor(page, "scratch")).to_have_text("6 * 8")
    expect(page.locator("#cell-scratch .outputs")).to_have_text("42")


def test_after_one_visit_it_works_offline_and_still_takes_a_new_version(small, reader, tmp_path):
    page = reader(small, "", service_workers="allow")
    page.wait_for_selector("#offline:not(:empty)")
    small.is_up = False
    page.goto(f"{small.url}01_small.html")
    expect(run(page, "scratch", "import python_calamine, chardet; 2**10")).to_have_text("1024")
    small.is_up = True
    publish(tmp_path / "course", tmp_path / "site", SMALL_LESSON | {"new": "3**5"})
    page.reload()
    expect(page.locator("#cell-new .outputs")).to_have_text("243")


@pytest.mark.parametrize("damage", ["absent", "cut short"])
def test_without_python_the_page_reads_and_says_why(small, reader, tmp_path, damage):
    python = next(tmp_path.glob("site/runtime-*/python.pack"))
    python.unlink() if damage == "absent" else python.write_bytes(python.read_bytes()[:100_000])
    page = reader(small)
    expect(page.locator("#status")).to_contain_text(re.compile("could not start.*reason: \\w"))
    assert page.locator("img.figure").count() == 2


def test_opened_as_a_file_the_page_says_so(browser, tmp_path):
    with browser.new_page() as page:
        page.goto((publish(tmp_path / "course", tmp_path / "site") / "01_small.html").as_uri())
        expect(page.get_by_text("opened as a file")).to_be_visible()


def test_a_wheel_with_another_hash_is_refused(monkeypatch, tmp_path):
    pins = shutil.copytree(runtime.TOOLS, tmp_path / "tools") / "wheels.txt"
    pins.write_text(re.sub("sha256:....", "sha256:0000", pins.read_text()))
    monkeypatch.setattr(runtime, "TOOLS", pins.parent)
    with pytest.raises(CourseError, match="DO NOT MATCH THE HASHES"):
        runtime.cached(tmp_path / "built", runtime.fetch_and_compile)
    assert not (tmp_path / "built").exists()


def test_the_absence_of_node_gets_one_sentence(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match="^export --live needs Node.js"):
        publish(tmp_path / "course", tmp_path / "site")
    assert not (tmp_path / "site").exists()
