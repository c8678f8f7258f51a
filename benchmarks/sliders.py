"""Time sliders in real JupyterLab: the explorer beside its peers, then every lesson's figures."""

import re
import secrets
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from mathlearn.command.course import installed_course
from tools.lab_browser import Lab, bring_into_view, launch, run_all, serve, set_slider

from . import peers
from .hand import PROBE, Timed, TimedHandle, take_turns

DEAREST_AT_THE_TOP = ("degree", "iterations", "epochs", "sample size", "units")
ONE_PART_MS = 25  # our pictures and the round trip's arrive in one piece, so need no long wait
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
    """The sliders and handles of a notebook with this one cell. The first is η."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cell = nbformat.v4.new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})
    path = lab.folder / "notebooks" / f"timed_{secrets.token_hex(4)}.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), path)
    with running(lab, browser, path.name) as page:
        panels = page.locator(".mathlearn-panel:has(circle)").all()
        yield [*map(Timed, page.locator(".widget-slider").all()), *map(TimedHandle, panels)]


def beside_the_peers(only: str = "") -> None:
    cells = {(f"explorer, {name}", "ours"): source for name, source in EXPLORERS.items()}
    cells["explorer, 1,000 iterations", "plain"] = EXPLORERS["1,000 iterations"]
    for peer in ("round trip", "bqplot"):
        cells[f"{peer}, 1,000", "ours"] = peers.source(peer, 1000)
    for peer in peers.PEERS:
        for count in (1000,) if peer == "round trip" else (1000, 10_000):
            cells[f"{peer}, {count:,}", "plain"] = peers.source(peer, count)

    cells = {key: source for key, source in cells.items() if re.search(only, " ".join(key))}

    print("| figure | server | key press to picture, ms | pictures/s in a drag |")
    print("|---|---|---|---|")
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
        take_turns(sum(rows.values(), []), [row[0] for row in rows.values()], turns=4)
        for name, row in rows.items():
            _print_row(name, row, f"{statistics.mean(row[0].drags):.1f}")


def every_lesson(only: str = "") -> None:
    """Every slider and handle of every figure, in the lesson's own page, at its dearest setting."""
    print("| figure | key press to picture, ms | slowest ÷ round trip | its drag ÷ round trip's |")
    print("|---|---|---|---|")
    dot = ONE_SECOND + peers.source("round trip", 1000)
    with workbench() as (lab, browser), sliders_of(lab, browser, dot) as (bare, *_):
        floor = Timed(bare.slider, quiet_ms=ONE_PART_MS)  # its times add up over the whole run
        take_turns([floor], turns=6)
        for lesson in sorted((installed_course() / "notebooks").glob(f"{only or '[0-9]'}*.ipynb")):
            with running(lab, browser, lesson.name) as page:
                figures = page.locator(".mathlearn-figure:has(.widget-slider, circle)").all()
                for number, figure in enumerate(figures, 1):
                    bring_into_view(figure)
                    row = _at_their_dearest(figure)
                    take_turns([floor, *row], turns=2)
                    slowest = max(row, key=lambda each: each.milliseconds)
                    take_turns([], [slowest, floor], turns=1)
                    ratios = (
                        slowest.milliseconds / floor.milliseconds,
                        slowest.drags[0] / floor.drags[-1],
                    )
                    _print_row(
                        f"{lesson.name[:2]}, figure {number}",
                        row,
                        "{:.2f} | {:.2f}".format(*ratios),
                    )


def _at_their_dearest(figure: Locator) -> list[Timed]:
    row = [Timed(each, quiet_ms=ONE_PART_MS) for each in figure.locator(".widget-slider").all()]
    for each in row:
        if each.label in DEAREST_AT_THE_TOP:
            set_slider(each.slider, 1)
    figure.page.wait_for_timeout(200)
    panels = figure.locator(".mathlearn-panel:has(circle)").all()
    return row + [TimedHandle(each, quiet_ms=ONE_PART_MS) for each in panels]


def _print_row(name: str, row: list[Timed], rest: str) -> None:
    waits = ", ".join(f"{each.label} {each.milliseconds:.1f}" for each in row)
    blank = sum(each.blank_frames for each in row)
    print(f"| {name} | {waits} | {rest} |{f' {blank} blank frames' if blank else ''}", flush=True)
