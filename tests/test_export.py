import base64
import io
import re
import shutil
from html import unescape
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from lessons import LESSONS, ROOT, tagged
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from mathlearn.command.arguments import run
from mathlearn.command.course import CourseError, languages_of, lessons
from mathlearn.command.export import export_course
from mathlearn.command.pages.formulas import typeset
from mathlearn.command.pages.markdown import markdown_html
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


def page_of(markdown, tmp_path):
    return read(export(make_course(tmp_path, markdown), tmp_path / "out") / "01_loss.html").main


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def handouts(course):
    return export(course, course / "讲义 for class")


def test_pages_link_to_each_other(handouts):
    def links(name):
        return [link["href"] for link in read(handouts / name).select("main a")]

    assert links("index.html")[-3:] == ["01_loss.html", "02_gradient.html", "data.html"]
    around = read(handouts / "02_gradient.html").select("footer a")
    assert [link["href"] for link in around] == ["01_loss.html", "data.html"]
    assert read(handouts / "01_loss.html").title.text == "01 The loss J & more"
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


def test_formulas_are_set_and_other_dollars_stay(handouts):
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


@pytest.mark.parametrize(
    ("markdown", "formulas", "words"),
    [
        ("\\begin{align}\na &= b \\\\\n- c &= d\n\\end{align}", ["a=b−c=d"], ""),
        (r"$x \mbox{ if} y$", ["x ify"], ""),
        ("Run\n\n    echo $HOME $PATH\n", [], "Run echo $HOME $PATH"),
        ("~~~\n$a$\n~~~", [], "$a$"),
        (r"**So $a*b$** and *$c_1*d_2$*", ["a∗b", "c1∗d2"], "So and"),
        ("| a |\n|---|\n| $\\|v\\|$ |", ["∥v∥"], "a"),
        ("1. First\n\n   $$\n   a\n   - b\n   $$\n2. Then", ["a−b"], "First Then"),
        (r"Let $\begin{bmatrix}1\\2\end{bmatrix}$ be", ["[12]"], "Let be"),
        ("<details><summary>If $a<b$</summary>$c>d$ *e*</details>", ["a<b", "c>d"], "If *e*"),
    ],
)
def test_formulas_are_found_where_jupyter_finds_them(markdown, formulas, words):
    page = BeautifulSoup(markdown_html(markdown), "html.parser")
    found = []
    for mark in page.select("[class^=tex-]"):
        mathml = typeset(mark.extract().text[1:-1], display=True).mathml
        found.append(BeautifulSoup(mathml, "html.parser").text.replace("\xa0", " "))
    assert (found, " ".join(page.text.split())) == (formulas, words)


def test_a_formula_is_drawn_without_any_font(tmp_path):
    page = page_of(r"$\bar x$ $x$", tmp_path).parent
    barred, plain = ([use["xlink:href"] for use in svg("use")] for svg in page.select(".maths svg"))
    assert barred[:-1] == plain and not page.select("svg text")
    assert all(page.select_one(f".glyphs {glyph}")["d"] for glyph in barred)


def test_an_equations_number_leads_to_it(tmp_path):
    lesson = r"""$$a \tag{1.1}$$ By (1.1), not (9.9), f(1.1) or `(1.1)`. $$b \text{ by (1.1)}$$"""
    page = page_of(lesson, tmp_path)
    assert [link["href"] for link in page("a")] == ["01_loss.html#equation-1.1"] * 2
    assert page.find(id="equation-1.1") and "not (9.9), f(1.1) or (1.1)." in page.text


def test_a_bad_formula_or_absent_picture_is_named_and_the_export_goes_on(tmp_path, capsys):
    lesson = r"$\thetta$ ![a cat](https://example.org/cat.png) ![a dog](dog.png)"
    page = page_of(lesson, tmp_path).p
    assert (page.code.text, page.a["href"]) == (r"\thetta", "https://example.org/cat.png")
    assert "a dog" in page.text and not page.img
    assert re.findall(r"01_loss.ipynb.*?(cat.png|dog.png|thetta)", capsys.readouterr().err) == [
        "cat.png",
        "dog.png",
        "thetta",
    ]


def test_a_damaged_notebook_is_named(tmp_path):
    course = make_course(tmp_path)
    (course / "notebooks/00_cut.ipynb").write_text('{"cells": [')
    with pytest.raises(CourseError, match="00_cut.ipynb.*JSON"):
        export(course, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_notebooks_html_brings_no_script_and_nothing_from_another_host(tmp_path):
    html = """<script>go()</script><iframe src="https://example.org"></iframe>
<p onclick="go()" style="background:url(https://example.org)"><a href="javascript:go()">Hi</a>"""
    page = str(page_of(html, tmp_path))
    assert "Hi" in page and "go()" not in page and "example.org" not in page


def test_answers_typed_in_class_stay_out_of_the_edition_without_solutions(tmp_path):
    lesson = next(lesson for lesson in LESSONS if tagged(lesson, "exercise"))
    notebook = nbformat.read(lesson, 4)
    stub = next(c for c in notebook.cells if c.cell_type == "code" and "NotImpl" in c.source)
    original, name = stub.source, re.search(r"def (\w+)", stub.source)[1]
    stub.source = original.replace("raise NotImplementedError", "return SECRET")
    own = [
        'def mine(x):\n    """Double x."""\n    return SECRET\n\n\ncheck(mine)',
        "slope = SECRET  # on paper\ncheck(slope)",
        "def half(:\n    return SECRET",
    ]
    notebook.cells += [new_code_cell(source, metadata={"tags": ["exercise"]}) for source in own]
    notebook.cells.append(new_code_cell(f"def {name}(x):\n    return SECRET"))
    notebook.cells.append(new_code_cell("def remark():\n    return KEPT"))
    (tmp_path / "notebooks").mkdir()
    nbformat.write(notebook, tmp_path / "notebooks" / lesson.name)

    def text(*flags):
        return read(export(tmp_path, tmp_path / "out", *flags) / f"{lesson.stem}.html").text

    assert text("--solutions").count("SECRET") == 5
    handout = text()
    assert "SECRET" not in handout
    for kept in [original, "Double x.", "check(mine)", "slope = ...", "KEPT"]:
        assert kept in handout


def test_a_picture_file_goes_into_the_page(tmp_path):
    course = make_course(tmp_path, "![a sketch of $J$](sketch.png)")
    (course / "notebooks/sketch.png").write_bytes(b"abc")
    picture = read(export(course, tmp_path / "out") / "01_loss.html").img
    assert picture.attrs == {"alt": "a sketch of $J$", "src": "data:image/png;base64,YWJj"}


def test_a_formula_keeps_its_punctuation_on_its_line(tmp_path, browser):
    course = make_course(tmp_path, "So ($x$), and $y$. 即（$z$），得 $w$。" * 12)
    export_course(course, tmp_path / "out")
    with browser.new_page() as page:
        page.goto((tmp_path / "out" / "01_loss.html").as_uri())
        stranded = """() => [...document.querySelectorAll(".maths")].filter((maths) => {
            const mark = new Range();
            mark.setStart(maths.nextSibling, 0);
            mark.setEnd(maths.nextSibling, 1);
            return mark.getBoundingClientRect().left < maths.getBoundingClientRect().left;
        }).length"""
        for width in range(320, 420, 4):
            page.set_viewport_size({"width": width, "height": 600})
            assert page.evaluate(stranded) == 0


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
        assert 50 < place.locator("svg").bounding_box()["width"] <= place.bounding_box()["width"]
    assert not errors


@pytest.mark.parametrize("language", languages_of(ROOT))
@pytest.mark.parametrize("solutions", [True, False])
def test_the_real_course_exports(tmp_path, capsys, solutions, language):
    export_course(ROOT, tmp_path, solutions=solutions, language=language)
    assert not capsys.readouterr().err
    pages = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    ids = {
        name: {unescape(found[2]) for found in re.finditer(r""" id=(["'])(.*?)\1""", html)}
        for name, html in pages.items()
    }
    for name, html in pages.items():
        words = re.sub(r"<(svg|script|style|pre|code)\b.*?</\1>|<[^>]*>", "", html, flags=re.DOTALL)
        assert not re.findall(r".{0,30}(?:\$|\\[a-z]{3}|\*\*).{0,30}", words), name
        for page, place in re.findall(r'<a [^>]*href="(?!http)([^"#]*)#?([^"]*)"', html):
            target = ids[unquote(page) or name]
            assert not place or unquote(unescape(place)) in target, (name, page, place)
    for lesson in lessons(ROOT, language)[:-1]:  # but for the glossary
        html = pages[f"{lesson.stem}.html"]
        assert '<img alt="' in html
        assert len(re.findall("<summary>(?:Solution|解答)<", html)) == solutions * len(
            tagged(lesson, "solution")
        )
