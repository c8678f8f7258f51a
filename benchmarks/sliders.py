"""Time sliders in real JupyterLab, from the key press to the redrawn figure."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat
from playwright.sync_api import Browser, FloatRect, Locator, Page, sync_playwright

from tools.lab_browser import Lab, bring_into_view, launch, run_all, serve, set_slider

from . import peers

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
QUIET_MS = 120  # a figure that has not changed for this long is finished
DEAREST_AT_THE_TOP = ("degree", "iterations", "epochs", "sample size")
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


class Timing(NamedTuple):
    slider: str
    milliseconds: float  # the median
    pictures_per_second: float
    blank_frames: int


def time_slider(slider: Locator, presses: int, drag: bool) -> Timing:
    page, handle = slider.page, slider.locator(".noUi-handle")
    handle.evaluate("watch")
    handle.focus()
    knob, track = handle.bounding_box(), slider.locator(".noUi-base").bounding_box()
    assert knob and track
    keys = ["ArrowRight", "ArrowLeft"]
    if knob["x"] > track["x"] + track["width"] / 2:
        keys.reverse()
    times = []
    for press in range(presses + 2):
        # A redraw waits for the next display frame, so press at every point of that 1/60 s.
        time.sleep(press * 0.618 % 1 / 60)
        page.keyboard.press(keys[press % 2])
        times.append(page.evaluate("settled", QUIET_MS))
    pictures = pictures_in_a_drag(page, knob, track) if drag else 0
    label = slider.locator(".widget-label").inner_text().strip()
    return Timing(label, statistics.median(times[2:]), pictures, page.evaluate("probe.blank"))


def pictures_in_a_drag(page: Page, knob: FloatRect, track: FloatRect, seconds: int = 10) -> float:
    """Pictures per second while the mouse crosses the track once a second, moving at 60 Hz."""
    y = knob["y"] + knob["height"] / 2
    page.mouse.move(knob["x"] + knob["width"] / 2, y)
    page.mouse.down()
    # Playwright's own move looks for drag-and-drop each time, and manages only about 35 Hz.
    chromium = page.context.new_cdp_session(page)
    move = {"type": "mouseMoved", "button": "left", "buttons": 1, "y": y}
    page.evaluate("probe.frames = probe.sent = 0")
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        x = track["x"] + track["width"] * (0.05 + 0.9 * abs(elapsed % 2 - 1))
        chromium.send("Input.dispatchMouseEvent", move | {"x": x})
        time.sleep(max(0, start + elapsed + 1 / 60 - time.perf_counter()))
    # A picture that is drawn in two parts counts once.
    pictures = page.evaluate("Math.min(probe.frames, probe.sent)")
    page.mouse.up()
    return pictures / seconds


def time_cell(lab: Lab, browser: Browser, source: str, every_slider: bool = False) -> list[Timing]:
    """The sliders of a notebook with this one cell. η comes last, because its drag moves it."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cell = nbformat.v4.new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=kernel)
    nbformat.write(notebook, lab.folder / "notebooks" / "timed.ipynb")
    with lab.open(browser, "timed.ipynb", PROBE) as page:
        eta, *others = _sliders_after_running(page).all()
        timings = [time_slider(each, 100, drag=False) for each in others if every_slider]
        return [time_slider(eta, 100, drag=True), *timings]


def time_lesson(lab: Lab, browser: Browser, lesson: Path) -> Iterator[tuple[int, list[Timing]]]:
    """Every slider of every figure in the lesson's own page, at its dearest setting."""
    with lab.open(browser, lesson.name, PROBE) as page:
        _sliders_after_running(page)
        for number, figure in enumerate(page.locator(".mathlearn-figure").all(), 1):
            bring_into_view(figure)
            sliders = figure.locator(".widget-slider").all()
            for slider in sliders:
                if slider.locator(".widget-label").inner_text().strip() in DEAREST_AT_THE_TOP:
                    set_slider(slider, 1)
            page.wait_for_timeout(300)
            yield number, [time_slider(slider, 40, drag=False) for slider in sliders]


def _sliders_after_running(page: Page) -> Locator:
    run_all(page)
    page.wait_for_selector(".widget-slider .noUi-handle", state="attached")
    page.wait_for_timeout(1500)
    return page.locator(".widget-slider")


def report() -> None:
    print("| figure | key press to picture, ms | pictures/s in a drag | blank frames |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        with serve(Path(scratch)) as lab:
            for peer in ("round trip", "bqplot"):
                _row(f"{peer}, our websocket", time_cell(lab, browser, peers.source(peer, 1000)))
            for name, source in EXPLORERS.items():
                _row(f"explorer, {name}", time_cell(lab, browser, source, every_slider=True))
            for lesson in sorted((lab.folder / "notebooks").glob("[0-9]*.ipynb")):
                for number, timings in time_lesson(lab, browser, lesson):
                    _row(f"lesson {lesson.name[:2]}, figure {number}", timings)
        with serve(Path(scratch), plain=True) as lab:
            _row("explorer, plain JupyterLab", time_cell(lab, browser, CLICKS + "ml.explore(data)"))
            for peer in peers.PEERS:
                for count in (1000,) if peer == "round trip" else (1000, 10_000):
                    _row(f"{peer}, {count:,}", time_cell(lab, browser, peers.source(peer, count)))


def _row(name: str, timings: list[Timing]) -> None:
    each = ", ".join(f"{timing.slider} {timing.milliseconds:.1f}" for timing in timings)
    blank = sum(timing.blank_frames for timing in timings)
    print(f"| {name} | {each} | {timings[0].pictures_per_second or ''} | {blank} |", flush=True)
