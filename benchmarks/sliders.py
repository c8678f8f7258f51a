"""Time sliders in real JupyterLab: the explorer beside its peers, then every lesson's figures."""

import secrets
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from mathlearn.command.course import installed_course, lessons
from tools.lab_browser import Lab, bring_into_view, launch, run_all, serve, set_slider

from . import peers
from .hand import PROBE, Timed, take_turns

DEAREST_AT_THE_TOP = ("degree", "iterations", "epochs", "sample size")
# After a run of a second or more, JupyterLab redraws its toolbar with every picture, which costs
# about 2 ms. Every lesson runs that long, so every figure that is compared must too.
ONE_SECOND = "import time\ntime.sleep(1)\n"
CLICKS = 'import mathlearn as ml\ndata = ml.read_data("../data/click.csv")\n'
MANY_ROWS = """import numpy as np, mathlearn as ml
x, noise = np.random.default_rng(1).normal(size=(2, 100_000))
data = ml.Data(x, np.sin(x) + noise)
"""
EXPLORERS = {
    "1,000 iterations": CLICKS + "ml.explore(data)",
    "10,000 iterations": CLICKS + "ml.explore(data, iterations=10_000)",
    "10⁹ iterations, degree 12": CLICKS + "ml.explore(data, iterations=10**9, degree=12)",
    "100,000 rows": MANY_ROWS + "ml.explore(data)",
}


@contextmanager
def workbench() -> Iterator[tuple[Lab, Browser]]:
    """`mathlearn lab` on a scratch folder, and a browser."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        serve(Path(scratch)) as lab,
    ):
        yield lab, launch(playwright)


@contextmanager
def running(lab: Lab, browser: Browser, notebook: str) -> Iterator[Page]:
    with lab.open(browser, notebook, PROBE) as page:
        run_all(page)
        page.wait_for_selector(".widget-slider .noUi-handle", state="attached")
        page.wait_for_timeout(1500)
        yield page


@contextmanager
def sliders_of(lab: Lab, browser: Browser, source: str) -> Iterator[list[Timed]]:
    """The sliders of a notebook with this one cell. The first is η."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cell = nbformat.v4.new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})
    path = lab.folder / "notebooks" / f"timed_{secrets.token_hex(4)}.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), path)
    with running(lab, browser, path.name) as page:
        yield [Timed(slider) for slider in page.locator(".widget-slider").all()]


def beside_the_peers() -> None:
    cells = {(f"explorer, {name}", "ours"): source for name, source in EXPLORERS.items()}
    cells["explorer, 1,000 iterations", "plain"] = EXPLORERS["1,000 iterations"]
    for peer in ("round trip", "bqplot"):
        cells[f"{peer}, 1,000", "ours"] = peers.source(peer, 1000)
    for peer in peers.PEERS:
        for count in (1000,) if peer == "round trip" else (1000, 10_000):
            cells[f"{peer}, {count:,}", "plain"] = peers.source(peer, count)

    print("| figure | server | key press to picture, ms | pictures/s in a drag | blank frames |")
    print("|---|---|---|---|---|")
    with (
        workbench() as (ours, browser),
        serve(ours.folder, plain=True) as plain,
        ExitStack() as pages,
    ):
        rows = {}
        for (name, server), source in cells.items():
            lab = ours if server == "ours" else plain
            sliders = pages.enter_context(sliders_of(lab, browser, ONE_SECOND + source))
            rows[f"{name} | {server}"] = sliders if name.startswith("explorer") else sliders[:1]
        take_turns(sum(rows.values(), []), [row[0] for row in rows.values()])
        for name, row in rows.items():
            _print_row(name, row, statistics.mean(row[0].drags))


def every_lesson() -> None:
    """Every slider of every figure in the lesson's own page, at its dearest setting."""
    print("| figure | key press to picture, ms | slowest ÷ round trip | blank frames |")
    print("|---|---|---|---|")
    dot = peers.source("round trip", 1000)
    with workbench() as (lab, browser), sliders_of(lab, browser, dot) as (bare, *_):
        for lesson in lessons(installed_course()):
            with running(lab, browser, lesson.name) as page:
                for number, figure in enumerate(page.locator(".mathlearn-figure").all(), 1):
                    bring_into_view(figure)
                    row = [Timed(slider) for slider in figure.locator(".widget-slider").all()]
                    for each in row:
                        if each.label in DEAREST_AT_THE_TOP:
                            set_slider(each.slider, 1)
                    page.wait_for_timeout(300)
                    round_trip = Timed(bare.slider)
                    take_turns([*row, round_trip], turns=4)
                    ratio = max(each.milliseconds for each in row) / round_trip.milliseconds
                    _print_row(f"lesson {lesson.name[:2]}, figure {number}", row, ratio)


def _print_row(name: str, row: list[Timed], figure: float) -> None:
    waits = ", ".join(f"{each.label} {each.milliseconds:.1f}" for each in row)
    blank = sum(each.blank_frames for each in row)
    print(f"| {name} | {waits} | {figure:.1f} | {blank} |", flush=True)
