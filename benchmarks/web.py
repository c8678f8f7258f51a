"""Time the live site beside JupyterLite's best case, which is a slider and one dot.

JupyterLite is built and timed by shared/tools/lite_peer.py, if that is beside the checkout. It runs
in this Python, or in the one that MATHLEARN_LITE_PYTHON names.
"""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from threading import Event, Thread

import psutil
from platformdirs import user_cache_path
from playwright.sync_api import Locator, Page, Playwright, sync_playwright

from mathlearn.command.course import installed_course
from mathlearn.command.export import export_course
from tools.lab_browser import launch
from tools.site_browser import ALL_RAN, FIRST_SLIDER, Host, host

PEER = Path(__file__).resolve().parents[2] / "shared/tools/lite_peer.py"
DRAG_SECONDS = 2
# The time of the first display frame in which a figure has had an answer from Python.
STOPWATCH = f"""window.sliderWorks = new Promise((done) => {{
  const look = () => document.querySelector({FIRST_SLIDER!r})
    ? done(performance.now() / 1000) : requestAnimationFrame(look);
  look();
}})"""
# Display frames in which the picture has changed, as lite_peer.py counts them.
COUNTER = """slider => {
  window.counter?.changes.disconnect();
  const counter = window.counter = {pictures: 0, changed: false};
  counter.changes = new MutationObserver(() => (counter.changed = true));
  const figure = slider.closest(".mathlearn-figure");
  for (const part of figure.querySelectorAll(".mathlearn-picture, .mathlearn-words"))
    counter.changes.observe(part, {subtree: true, childList: true, attributes: true});
  const count = () => {
    counter.pictures += counter.changed;
    counter.changed = false;
    if (window.counter === counter) requestAnimationFrame(count);
  };
  count();
}"""


@cache
def peer() -> dict[str, float]:
    if not PEER.exists():
        print(f"There is no {PEER}, so JupyterLite is left out.")
        return dict.fromkeys(["text_s", "live_s", "mb", "drag_fps"], float("nan"))
    python = os.environ.get("MATHLEARN_LITE_PYTHON", sys.executable)
    folder = user_cache_path("mathlearn", appauthor=False) / "jupyterlite"
    return json.loads(subprocess.check_output([python, PEER, folder]))


@contextmanager
def workbench() -> Iterator[tuple[Host, Playwright, list[str]]]:
    """The course on a plain host, and its lessons' pages."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        with redirect_stdout(None):
            export_course(installed_course(), site, solutions=True, live=True)
        with host(site) as served:
            yield (
                served,
                playwright,
                sorted(
                    page.name for page in site.glob("[0-9]*.html") if page.suffixes == [".html"]
                ),
            )


@contextmanager
def slowed_four_times() -> Iterator[None]:
    """Chromium's own throttle spares workers. So its pages are halted for 6 ms in every 8."""
    children = psutil.Process().children(recursive=True)
    pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    over = Event()

    def halt_in_turns() -> None:
        while not over.is_set():
            for action, seconds in [
                (psutil.Process.suspend, 0.006),
                (psutil.Process.resume, 0.002),
            ]:
                for each in pages:
                    with suppress(psutil.NoSuchProcess):
                        action(each)
                time.sleep(seconds)

    thread = Thread(target=halt_in_turns)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def visit(page: Page, served: Host, name: str) -> tuple[float, float, float]:
    """Seconds until the text shows and until the first slider works, and the MB fetched by then."""
    served.fetched.clear()
    page.goto(served.url + name, wait_until="commit")
    slider, fetched = page.evaluate("sliderWorks"), set(served.fetched)
    text = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    page.wait_for_selector(ALL_RAN, timeout=120_000)
    return text / 1000, slider, megabytes(fetched)


def megabytes(paths: set[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / 1e6


def drag(slider: Locator) -> float:
    """Pictures a second, with lite_peer.py's hand. Each move reaches another stop."""
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    page, track = slider.page, slider.bounding_box()
    assert track
    steps = min(int(slider.get_attribute("max") or 1), 54)
    y = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 8, y)
    page.mouse.down()
    slider.evaluate(COUNTER)
    start, moves = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
        moves += 1
        share = 1 - abs(moves % (2 * steps) / steps - 1)
        page.mouse.move(track["x"] + 8 + share * (track["width"] - 16), y)
        time.sleep(max(0, start + elapsed + 1 / 60 - time.perf_counter()))
    pictures = page.evaluate("counter.pictures")
    page.mouse.up()
    return pictures / DRAG_SECONDS


def start_up(runs: str = "3") -> None:
    """Each run has a new browser, with an empty cache."""
    lite, rows = peer(), {}
    with workbench() as (served, playwright, lessons):
        for slowed in [False] * int(runs) + [True]:
            with launch(playwright) as browser:
                page = browser.new_page()
                page.add_init_script(STOPWATCH)
                page.goto(f"{served.url}nothing")  # so that the page's process exists, to be slowed
                with slowed_four_times() if slowed else nullcontext():
                    first = visit(page, served, lessons[0])
                    first += (drag(page.locator(FIRST_SLIDER).first),)
                    page.wait_for_selector("#offline:not(:empty)", timeout=120_000)
                    whole = megabytes(set(served.fetched))
                    second = visit(page, served, lessons[1])
                    second += (drag(page.locator(FIRST_SLIDER).first),)
            how = ", CPU slowed four times" * slowed
            rows.setdefault(f"first lesson, empty cache{how}", []).append(first)
            rows.setdefault(f"the next lesson{how}", []).append(second)

    print("| | text, s | first slider, s | MB until then | pictures/s | times as soon |")
    print("|---|---|---|---|---|---|")
    rows["JupyterLite"] = [[lite[name] for name in ("text_s", "live_s", "mb", "drag_fps")]]
    for name, results in rows.items():
        text, slider, size, rate = map(statistics.median, zip(*results, strict=True))
        sooner = lite["live_s"] / slider
        print(f"| {name} | {text:.2f} | {slider:.2f} | {size:.1f} | {rate:.0f} | {sooner:.1f} |")
    print(f"\nWith the whole course saved for offline use: {whole:.1f} MB.")


def every_lesson(which: str = "") -> None:
    """Every slider of every figure. `which` is the start of the lessons' names, such as 0 or 13."""
    lite = peer()
    print(f"JupyterLite: {lite['live_s']} s to its slider, then {lite['drag_fps']} pictures/s.\n")
    print("| figure | first slider, s | pictures/s | slowest ÷ JupyterLite |\n|---|---|---|---|")
    with workbench() as (served, playwright, lessons), launch(playwright) as browser:
        for lesson in (name for name in lessons if name.startswith(which)):
            with browser.new_page(service_workers="block") as page:
                page.add_init_script(STOPWATCH)
                start = f"{visit(page, served, lesson)[1]:.2f}"
                figures = page.locator(".mathlearn-figure:has([type=range])").all()
                for number, figure in enumerate(figures, 1):
                    sliders = figure.locator("[type=range]").all()
                    rates = {each.get_attribute("data-control"): drag(each) for each in sliders}
                    listed = ", ".join(f"{name} {rate:.0f}" for name, rate in rates.items())
                    ratio = min(rates.values()) / lite["drag_fps"]
                    print(
                        f"| {lesson[:2]}, {number} | {start} | {listed} | {ratio:.2f} |", flush=True
                    )
                    start = ""
