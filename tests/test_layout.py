"""The stored lessons fit in real JupyterLab. One page opens them all, with no kernel."""

import shutil

import nbformat
import pytest
from lessons import LESSONS, formulas

from tools.lab_browser import NOTEBOOK, command
from tools.twins import twin_of

TOO_WIDE = f"""() => {NOTEBOOK}.content.widgets.flatMap((cell, k) => {{
  cell.node.querySelectorAll("details").forEach(folded => folded.open = true);
  const extra = [...cell.node.querySelectorAll("mjx-container[display]")].map(formula =>
    Math.max(formula.scrollWidth, formula.offsetWidth) - formula.parentNode.clientWidth);
  return extra.filter(px => px > 1)
    .map(px => `cell ${{k + 1}} (${{cell.model.id}}): ${{px}} px too wide`);
}})"""
BARE_BOLD = f"""() => {NOTEBOOK}.content.widgets.flatMap((cell, k) => {{
  const prose = cell.node.querySelector(".jp-MarkdownOutput")?.cloneNode(true);
  prose?.querySelectorAll("code").forEach(code => code.remove());
  return prose?.textContent.includes("**") ? [`cell ${{k + 1}}: bold shows as asterisks`] : [];
}})"""
TOO_TALL = f"""async () => {{
  const notebook = {NOTEBOOK}.content, found = [];
  const kind = cell => cell.model.getMetadata("slideshow")?.slide_type;
  const cells = notebook.widgets.filter(cell => kind(cell) !== "skip");
  for (const [k, cell] of cells.entries()) {{
    if (cells[k + 1] && kind(cells[k + 1]) !== "slide") continue;
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await new Promise(requestAnimationFrame);
    const place = `cell ${{notebook.activeCellIndex + 1}} (${{cell.model.id}})`;
    if (!cell.node.offsetHeight) found.push(`${{place}} does not show`);
    const first = cells.slice(0, k + 1).findLast(each => kind(each) === "slide");
    const [top, last] = [first, cell].map(each => each.node.getBoundingClientRect());
    const px = Math.round(last.bottom - top.top - innerHeight);
    if (px > 0) found.push(`the slide that ends at ${{place}}: ${{px}} px too tall`);
  }}
  return found;
}}"""


@pytest.fixture(scope="module")
def page(browser, lab):
    shutil.copytree(twin_of(LESSONS[0]).parent, lab.folder / "notebooks" / "zh")
    page = browser.new_page()
    page.goto(f"{lab.url}/lab?token={lab.token}")
    page.locator(".jp-Launcher").wait_for(timeout=90_000)
    page.evaluate("jupyterapp.restored.then(() => null)")
    yield page
    page.close()


def place_of(lesson):
    return f"zh/{lesson.name}" if lesson.parent.name == "zh" else lesson.name


def misfits(page, lesson):
    page.set_viewport_size({"width": 960, "height": 720})
    page.evaluate(
        """async path => { await jupyterapp.commands.execute("docmanager:open",
          {path, kernelPreference: {shouldStart: false, canStart: false}}) }""",
        f"notebooks/{place_of(lesson)}",
    )
    try:
        page.wait_for_function(
            "n => document.querySelectorAll('.jp-MarkdownOutput mjx-container').length === n",
            arg=len([*formulas(lesson)]),
            timeout=90_000,
        )
        page.evaluate("jupyterapp.shell.activateById('filebrowser')")
        page.locator("#filebrowser").wait_for()
        found = page.evaluate(TOO_WIDE) + page.evaluate(BARE_BOLD)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = false)")
        page.set_viewport_size({"width": 1280, "height": 720})
        command(page, "deck:start")
        found += page.evaluate(TOO_TALL)
        command(page, "deck:stop")
    finally:
        page.evaluate(f"{NOTEBOOK}.dispose()")
    return found


@pytest.mark.parametrize("lesson", [*LESSONS, *map(twin_of, LESSONS)], ids=place_of)
def test_derivations_fit_a_narrow_window_and_slides_a_projector(page, lesson):
    if found := misfits(page, lesson):
        pytest.fail("\n".join(found), pytrace=False)


def test_a_wide_equation_and_a_tall_slide_are_found(lab, page):
    texts = "$$1 = 1$$", "$$" + "x + " * 20 + r"x = 21 x \tag{1.1}$$", "A line.\n\n" * 30
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_markdown_cell(text, metadata=slide) for text in texts]
    planted = lab.folder / "notebooks" / "planted.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), planted)
    wide, tall = misfits(page, planted)
    assert cells[1].id in wide
    assert cells[2].id in tall
