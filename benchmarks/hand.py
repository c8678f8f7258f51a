"""Move sliders as a hand would, and time the pictures that follow."""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import FloatRect, Locator

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
QUIET_MS = 120  # a peer that has not changed for this long is finished
STILL_MS = 1400  # a figure of ours has made its new still this long after its last move
PRESSES = 10  # in one turn; an even number, so the slider ends where it began
DRAG_SECONDS = 2  # in one turn


@dataclass
class Timed:
    """One slider, and what has been measured of it."""

    slider: Locator
    waits: list[float] = field(default_factory=list)
    drags: list[float] = field(default_factory=list)  # pictures per second
    blank_frames: int = 0
    quiet_ms: int = QUIET_MS
    margin = 0.05  # the share of the track, at its left, that a drag stays out of

    @property
    def label(self) -> str:
        return self.slider.locator(".widget-label").inner_text().strip()

    @property
    def milliseconds(self) -> float:
        return statistics.median(self.waits)

    def press(self) -> None:
        page = self.slider.page
        with self._watched() as (knob, track):
            keys = ["ArrowRight", "ArrowLeft"]
            if knob["x"] > track["x"] + track["width"] / 2:
                keys.reverse()
            waits = []
            for press in range(PRESSES + 2):
                # A redraw waits for the next display frame, so press at every point of that 1/60 s.
                time.sleep((len(self.waits) + press) * 0.618 % 1 / 60)
                page.keyboard.press(keys[press % 2])
                waits.append(page.evaluate("settled", self.quiet_ms))
            # The first two warm it up. A press that changes only the words is not timed.
            self.waits += filter(None, waits[2:])

    def drag(self) -> None:
        """Across the track and back, with the mouse moving at 60 Hz."""
        page = self.slider.page
        with self._watched() as (knob, track):
            y = knob["y"] + knob["height"] / 2
            page.mouse.move(knob["x"] + knob["width"] / 2, y)
            page.mouse.down()
            # Playwright's own move looks for drag-and-drop each time, and manages only 35 Hz.
            chromium = page.context.new_cdp_session(page)
            move = {"type": "mouseMoved", "button": "left", "buttons": 1, "y": y}
            # A knob with few stops is swept faster, so that every move asks for a new picture.
            stops = float(self._parts()[0].get_attribute("aria-valuemax") or 0)
            stops = stops if stops >= 1 else 60  # a handle, or a slider that does not count stops
            start, moves, steps = time.perf_counter(), 0, int(max(1, min(0.9 * stops, 54)))
            while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
                moves += 1
                share = abs(moves % (2 * steps) / steps - 1)
                x = track["x"] + track["width"] * (self.margin + (0.95 - self.margin) * share)
                chromium.send("Input.dispatchMouseEvent", move | {"x": x})
                time.sleep(max(0, start + elapsed + 1 / 60 - time.perf_counter()))
            # A picture that is drawn in two parts counts once.
            self.drags.append(page.evaluate("Math.min(probe.frames, probe.sent)") / DRAG_SECONDS)
            page.mouse.up()
            page.wait_for_timeout(STILL_MS)  # nothing of this turn may run into the next

    def _parts(self) -> tuple[Locator, Locator]:
        return self.slider.locator(".noUi-handle"), self.slider.locator(".noUi-base")

    @contextmanager
    def _watched(self) -> Iterator[tuple[FloatRect, FloatRect]]:
        handle, base = self._parts()
        handle.focus()
        knob, track = handle.bounding_box(), base.bounding_box()
        assert knob and track
        handle.evaluate("watch")
        yield knob, track
        self.blank_frames += handle.evaluate("() => (probe.stop(), probe.blank)")


class TimedHandle(Timed):
    """The first handle of a panel, which is given in place of a slider."""

    margin = 0.3  # the numbers of the axis are there

    @property
    def label(self) -> str:
        return self._parts()[0].get_attribute("data-name") or ""

    def _parts(self) -> tuple[Locator, Locator]:
        return self.slider.locator("circle").first, self.slider.locator("rect")


def take_turns(pressed: Sequence[Timed], dragged: Sequence[Timed] = (), turns: int = 10) -> None:
    """A machine's speed drifts, so sliders that will be compared are timed in rotation."""
    for _ in range(turns):
        for each in pressed:
            each.press()
    for _ in range(turns):
        for each in dragged:
            each.drag()
