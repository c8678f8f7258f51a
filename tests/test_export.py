import base64
import io
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from lessons import LESSONS, ROOT, tagged
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from mathlearn.command.arguments import run
from mathlearn.command.course import CourseError
from mathlearn.command.export import export_course
from mathlearn.command.server import WIDGET_VIEW

ALT = 'A "curve" <through> the data & its loss'
WIDE = " + ".join(rf"\theta_{{{j}}} x^{{{j}}}" for j in range(22))
LESSON = rf"""# 01 The loss $J$ & more

See [lesson 02](02_gradient.ipynb#The-slope), [the data](../data/README.md),
[the code](../mathlearn/data.py) and [a site](https://example.org/a.ipynb).
It costs \$5 or \$6, and `$x$` is code.

| size | of |
|---|---|
| $|r|$ | $a*b*c < d$ |

> $$
> \begin{{aligned}} J &= \begin{{bmatrix}} 1 \\ 2 \end{{bmatrix}} && \text{{as $m$ is 2}} \\[4pt]
> &= 3 \end{{aligned}} \tag{{1.3}}
> $$

$$
{WIDE}
+ 1 \tag{{1.4}}
$$

<details><summary>Hint 1 on $\eta$</summary>

Folded words.

$${WIDE}$$

```python
price = "$a$"
```

</details>
"""


def make_course(folder, lesson=LESSON):
    png = io.BytesIO()
    Image.new("RGB", (2000, 700), "teal").save(png, "png")
    picture = base64.b64encode(png.getvalue()).decode()
    live = new_output(
        "display_data",
        {"image/png": picture, "text/plain": "a live figure", WIDGET_VIEW: {"model_id": "1"}},
        metadata={"mathlearn": {"live": True}, "image/png": {"width": 1000, "alt": ALT}},
    )
    unattempted = new_output("stream", text="not attempted yet")
    cells = [
        new_markdown_cell(lesson),
        new_code_cell("explore()", outputs=[live, new_output("stream", text="<b>0.25</b>")]),
        new_code_cell("def mine(): ...", outputs=[unattempted], metadata={"tags": ["exercise"]}),
        new_markdown_cell("A nudge.", metadata={"tags": ["hint"]}),
        new_markdown_cell("The whole working.", metadata={"tags": ["solution"]}),
    ]
    for name in ["notebooks", "data"]:
        (folder / name).mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), folder / "notebooks/01_loss.ipynb")
    second = new_notebook(cells=[new_markdown_cell("# 02 梯度\n## The slope")])
    nbformat.write(second, folder / "notebooks/02_gradient.ipynb")
    (folder / "data/README.md").write_text("# Data\n[Back](../notebooks/01_loss.ipynb)")
    return folder


def export(course, folder, *flags):
    run(["export", str(folder), "--from", str(course), *flags])
    return folder


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def handouts(course):
    return export(course, course / "讲义 for class")


def test_pages_link_to_each_other(handouts):
    def links(name):
        return [link["href"] for link in read(handouts / name).select("main a")]

    assert links("index.html") == ["01_loss.html", "02_gradient.html", "data.html"]
    assert "02 梯度" in read(handouts / "index.html").main.text
    assert links("data.html") == ["01_loss.html"]
    expected = ["02_gradient.html#The-slope", "data.html", "https://example.org/a.ipynb"]
    assert links("01_loss.html") == expected
    assert read(handouts / "02_gradient.html").find(id="The-slope")


def test_a_handout_has_pictures_and_hints_but_no_solutions_or_feedback(handouts):
    page = read(handouts / "01_loss.html").main
    assert [(image["alt"], image["width"]) for image in page("img")] == [(ALT, "1000")]
    for words in ["A nudge.", "def mine", "<b>0.25</b>", "the code"]:
        assert words in page.text
    for words in ["The whole working.", "not attempted", "a live figure", "model_id"]:
        assert words not in str(page)


def test_formulas_become_mathml_and_other_dollars_stay(handouts):
    page = read(handouts / "01_loss.html").main
    assert len(page("math")) == 7
    assert [cell.math.text for cell in page.select("td")] == ["|r|", "a∗b∗c<d"]
    assert page.summary.math.text == "η"
    assert [words.text.split() for words in page.blockquote("mtext")] == [["as"], ["is", "2"]]
    assert not set(">4") & set(page.blockquote.text)
    assert page.blockquote.text.strip().endswith("(1.3)")
    assert "$5 or $6, and $x$ is code" in page.text
    assert '"$a$"' in page.details.pre.text


def test_exporting_again_replaces_our_own_pages(course, handouts, tmp_path):
    again = export(course, shutil.copytree(handouts, tmp_path / "again"), "--solutions")
    text = read(again / "01_loss.html").main.text
    assert "The whole working." in text and "A nudge." in text and "not attempted" not in text


def test_foreign_and_edited_files_stop_the_export(course, handouts, tmp_path):
    folder = shutil.copytree(handouts, tmp_path / "again")
    (folder / "index.html").write_text("My home page")
    edited = folder / "data.html"
    edited.write_bytes(edited.read_bytes().replace(b"Back", b"Return"))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(CourseError, match="data.html, index.html"):
        export(course, folder, "--solutions")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_bad_formula_or_notebook_is_named(tmp_path):
    course = make_course(tmp_path, r"$\thetta$")
    with pytest.raises(CourseError, match=r"01_loss.ipynb.*\\thetta"):
        export(course, tmp_path / "out")
    (course / "notebooks/00_cut.ipynb").write_text('{"cells": [')
    with pytest.raises(CourseError, match="00_cut.ipynb.*JSON"):
        export(course, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_picture_file_goes_into_the_page(tmp_path):
    course = make_course(tmp_path, "![a sketch of $J$](sketch.png)")
    with pytest.raises(CourseError, match="sketch.png is not a picture"):
        export(course, tmp_path / "out")
    (course / "notebooks/sketch.png").write_bytes(b"abc")
    picture = read(export(course, tmp_path / "out") / "01_loss.html").img
    assert picture.attrs == {"alt": "a sketch of $J$", "src": "data:image/png;base64,YWJj"}


def test_in_a_browser_the_page_is_offline_fits_and_unfolds_to_print(handouts, browser):
    page = browser.new_page(offline=True)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((handouts / "01_loss.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]

    folded = page.get_by_text("Folded words.")
    assert not folded.is_visible()
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printedOpen = document.querySelector("details").open})""")
    page.pdf()
    assert page.evaluate("printedOpen") and not folded.is_visible()

    page.locator("summary").click()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 650, "height": 980})  # A4 less its margins
    assert page.evaluate("document.documentElement.scrollWidth") <= 650
    assert page.locator(".formula").count() == 3
    for place in page.locator(".formula").all():
        assert 50 < place.locator("math").bounding_box()["width"] <= place.bounding_box()["width"]
    assert not errors


@pytest.mark.parametrize("solutions", [True, False])
def test_the_real_course_exports(tmp_path, solutions):
    export_course(ROOT, tmp_path, solutions=solutions)
    for lesson in LESSONS:
        page = read(tmp_path / f"{lesson.stem}.html")
        assert "$" not in page.get_text()
        assert page.find_all("img")
        folded = [summary.text for summary in page.find_all("summary")]
        assert folded.count("Solution") == solutions * len(tagged(lesson, "solution"))
        assert all(
            (tmp_path / link["href"].partition("#")[0]).exists() for link in page("a", href=True)
        )
