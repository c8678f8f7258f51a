"""Where things go, in pixels. Every host follows this, so their pictures agree.

A narrow window gets a new layout, not a shrunken picture, so its text stays readable.
"""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import combining, east_asian_width

import numpy as np

from ..numerics.inputs import Array
from .clipping import clipped
from .marks import SIDES, Arrow, Label, Pen, Squares, Stroke
from .panel import Axis, Panel
from .ticks import ticks

WIDTH = 840  # of a still, and of a live figure until it has measured its window
WIDEST_PANEL, STACKED_HEIGHT = 600, 190
LEAST_IN_ONE_ROW = {1: 0, 2: 440, 3: 530, 4: 680, 5: 780}  # the width that so many panels need
SAMPLE = 22  # the room for a pen's sample in a legend


class Layout:
    """One panel. `corner` is its place in the figure, and all else is measured from there."""

    def __init__(self, panel: Panel, corner: tuple[int, int], width: int, height: int) -> None:
        self.panel, self.corner, self.width, self.height = panel, corner, width, height
        self.font = 13 if width >= 270 else 11
        self.line = self.font + 4
        self.legend = self._legend()
        self.fit_under(self.head)

    @property
    def head(self) -> int:
        """The height that the title and the legend need."""
        last = self.legend[-1][1] if self.legend else self.line * (bool(self.panel.title) - 0.5)
        return round(last + self.line / 2 + 6)

    def fit_under(self, head: int) -> None:
        """Fit the axes into what is left. Panels in one row are given the same head."""
        panel = self.panel
        self.x, self.y = panel.x, panel.y
        self.top, self.bottom = head, self.height - (2 * self.line + 6 if panel.axes else 2)
        last = max(map(self.length, ticks(self.x, 6).texts[-1:]), default=0)
        self.left, self.right = (
            2,
            self.width - (round(_within(last / 2 + 2, 10, self.width / 14)) if panel.axes else 2),
        )
        rows = max(3, (self.bottom - self.top) // 34)
        for _ in range(2 if panel.square else 1):  # widening an axis can lengthen its numbers
            if panel.axes:
                widest = max(map(self.length, ticks(self.y, rows).texts), default=0)
                self.left = max(self.left, round(self.line + 8 + widest))
            if panel.square:
                self._make_square()
        room = 14 + max(map(self.length, ticks(self.x, 6).texts), default=0)
        self.x_ticks = ticks(self.x, max(2, min(8, int((self.right - self.left) / max(32, room)))))
        self.y_ticks = ticks(self.y, rows)
        self.x_label = self.shortened(self.x_ticks.label, self.width - 8)
        self.y_label = self.shortened(self.y_ticks.label, self.height - 8)

    def across(self, x: Array | float) -> Array:
        return self.left + self.x.share(x) * (self.right - self.left)

    def down(self, y: Array | float) -> Array:
        return self.bottom - self.y.share(y) * (self.bottom - self.top)

    def pixels(self, stroke: Stroke) -> tuple[Array, Array]:
        points = np.stack([self.across(stroke.x), self.down(stroke.y)], axis=-1)
        points = clipped(points, joined=not stroke.pen.dots)
        return points[..., 0], points[..., 1]

    def point(self, across: Array | float, down: Array | float) -> tuple[Array, Array]:
        """From pixels back to the units of the axes."""
        return (
            self.x.value((across - self.left) / (self.right - self.left)),
            self.y.value((self.bottom - down) / (self.bottom - self.top)),
        )

    def holds(self, across: Array | float, down: Array | float) -> Array:
        inside = np.logical_and(self.left - 1 <= across, across <= self.right + 1)
        return inside & (self.top - 1 <= down) & (down <= self.bottom + 1)

    def middle_of(self, label: Label) -> tuple[float, float] | None:
        """Where a label's words go, or None if the point that it names is out of sight."""
        x, y = float(self.across(label.x)), float(self.down(label.y))
        if not self.holds(x, y):
            return None
        (right, down), half = SIDES[label.side], self.length(label.text) / 2
        return (
            _within(x + right * (half + 7), half + self.left, self.right - half),
            _within(y + down * (self.font - 1), self.top + 7, self.bottom - 7),
        )

    def strokes_of(self, mark: Arrow | Squares) -> list[Stroke]:
        """These are shaped in pixels, as complex numbers, so that they look right on any axes."""
        start, end = (self.across(mark.x) + 1j * self.down(mark.y)).T[:, :, None]
        length = np.maximum(abs(start - end), 1e-9)
        if isinstance(mark, Squares):
            parts = [(mark.pen, np.hstack([start, end, end + length, start + length, start]))]
        else:
            back = (start - end) * np.minimum((6 + 2 * mark.pen.width) / length, 0.7)
            shaft, head = np.hstack([start, end + 0.9 * back]), end + back * [0, 1 + 0.4j, 1 - 0.4j]
            parts = [(mark.pen, shaft), (replace(mark.pen, filled=True), head)]
        return [pen(*self.point(points.real, points.imag)) for pen, points in parts]

    def length(self, text: str) -> float:
        return text_length(text, self.font)

    def shortened(self, text: str, room: float) -> str:
        """The end is kept, because it often holds the unit."""
        text = " ".join(text.split())
        if self.length(text) <= room:
            return text
        start, end = text[:-8][:200], text[-8:]
        while start and self.length(f"{start}…{end}") > room:
            start = start[:-1]
        return f"{start}…{end}"

    def centred(self, text: str, at: float, room: float) -> float:
        """As near to `at` as the middle of this text can be, without leaving the panel."""
        half = self.length(text) / 2 + 1
        return _within(at, half, room - half)

    def _legend(self) -> list[tuple[float, float, str, Pen]]:
        entries: list[tuple[float, float, str, Pen]] = []
        x, y = 8.0, self.line * (bool(self.panel.title) + 0.5)
        for name, pen in self.panel.legend.items():
            text = self.shortened(name, self.width - SAMPLE - 10)
            if entries and x + SAMPLE + self.length(text) > self.width:
                x, y = 8, y + self.line
            sample = pen if pen.dots else replace(pen, width=min(pen.width, 4))
            entries.append((x, y, text, sample))
            x += SAMPLE + self.length(text) + 10
        return entries

    def _make_square(self) -> None:
        x, y = self.panel.x, self.panel.y
        across, up = self.right - self.left, self.bottom - self.top
        unit = max((x.high - x.low) / across, (y.high - y.low) / up)
        self.x, self.y = _spanning(x, unit * across), _spanning(y, unit * up)


def lay_out(panels: Sequence[Panel], width: int = WIDTH) -> list[Layout]:
    """Side by side if they fit, and otherwise in two low rows, so that all are seen at once."""
    count = len(panels)
    stacked = width < LEAST_IN_ONE_ROW[count]
    rows = [panels[: count // 2], panels[count // 2 :]] if stacked else [panels]
    layouts, top = [], 0
    for row in rows:
        each = min(width // len(row), WIDEST_PANEL)
        height = min(max(panel.height for panel in row), STACKED_HEIGHT if stacked else 10**4)
        placed = [Layout(panel, (i * each, top), each, height) for i, panel in enumerate(row)]
        head = max(layout.head for layout in placed)
        for layout in placed:
            if layout.top != head:
                layout.fit_under(head)
        layouts += placed
        top += height
    return layouts


def size_of(layouts: Sequence[Layout]) -> tuple[int, int]:
    return (
        max(each.corner[0] + each.width for each in layouts),
        max(each.corner[1] + each.height for each in layouts),
    )


def text_length(text: str, font: float) -> float:
    """About how long a text is in a wide sans-serif font. The reader's own font is unknown."""
    return font * sum(map(_letter_width, text))


def wrapped(text: str, width: float, font: float) -> list[str]:
    """Lines that fit, broken at a space where there is one."""
    lines, line, room = [], "", width / font
    for letter in text:
        line, room = line + letter, room - _letter_width(letter)
        if room < 0:
            done, _, line = line.rpartition(" ") if " " in line else (line[:-1], "", letter)
            lines.append(done)
            room = width / font - text_length(line, 1)
    return [*lines, line] if line else lines


def _letter_width(letter: str) -> float:
    if letter in " .,:;!'|()[]fijlrtI⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃ᵀ":
        return 0.37
    if east_asian_width(letter) in "WF" or letter in "mwMW%…":
        return 1.0
    return 0 if combining(letter) else 0.8 if letter in "=+−×<>" else 0.63


def _within(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def _spanning(axis: Axis, span: float) -> Axis:
    middle = (axis.low + axis.high) / 2
    return replace(axis, low=middle - span / 2, high=middle + span / 2)
