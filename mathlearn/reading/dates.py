"""Read a column of dates as days, in the one order of day, month and year that fits it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from ..language import tr
from ..numerics.inputs import Array
from .options import Question

# How the months' names start in English, French, German, Italian, Portuguese and Spanish.
MONTHS = "jan|ene|gen f[eé][bv] m[aä]r a[pbv]r ma[yig] ju[i]?n|giu ju[i]?l|lug a[uo][gû]|ago"
MONTHS += " se[pt] o[cku]t|ott nov d[eéi][cz]"
_NAME = rf"(?:{MONTHS.replace(' ', '|')})[^\W\d]{{0,7}}"
_FIELD = rf"(?:\d\d?(?:st|nd|rd|th)?|\d{{4}}|{_NAME})"
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<day>{_FIELD}(?:(?:[-/.年月]|[.,]? ){_FIELD}){{2}}日?|\d\d?{_NAME}\d{{2,4}}"
    rf"|\d{{4}}(?:[-/年M]\d\d?月?|[- ]?Q\d|[- ]{_NAME})|(?:\d\d?[-/]|Q\d |{_NAME}[-. ]+)\d{{4}})"
    r"(?:[T, ]+(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?P<half>[AP]M)?"
    r" ?(?:Z|UTC|GMT)?(?P<zone>[+-]\d\d(?::?\d\d)?)?)?",
    re.IGNORECASE,
)
ORDERS = "dmy", "mdy", "ymd"


def read_dates(cells: list[str], name: str, order: str | None) -> tuple[Array, str]:
    """Days since the column's first day, NaN where there is no date, and that first day."""
    readings = {way: np.array([_seconds(cell, way) for cell in cells]) for way in ORDERS}
    counts = {way: np.isfinite(seconds).sum() for way, seconds in readings.items()}
    best = [way for way in ORDERS if counts[way] == max(counts.values())]
    seconds = readings[order or best[0]]
    if not order and len(differ := np.flatnonzero(np.abs(seconds - readings[best[-1]]) > 0)):
        doubt = tr("The date {cell!r} in column {name!r} can be read two ways.")
        words = tr("The day is first."), tr("The month is first."), tr("The year is first.")
        answers = {words[ORDERS.index(way)]: {"dates": way} for way in best}
        raise Question(doubt.format(cell=cells[differ[0]], name=name), answers)
    # 2011-12 is a month, unless 2012-13 shows that these are school or tax years.
    if np.isnan(seconds).all() or re.search(r"(?m)^\d{4}.(1[3-9]|[2-9]\d)$", "\n".join(cells)):
        raise ValueError(tr("Column {name!r} holds dates that are not in the calendar.", name=name))
    first = int(np.nanmin(seconds) // 86_400)
    return seconds / 86_400 - first, str(np.datetime64(first, "D"))


def _seconds(cell: str, order: str) -> float:
    with suppress(ValueError):
        try:
            time = datetime.fromisoformat(cell)
        except ValueError:
            time = datetime.fromisoformat(_as_iso(cell, order))
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return np.nan


def _as_iso(cell: str, order: str) -> str:
    if not (date := DATE.fullmatch(cell)):
        return ""
    text = re.sub(r"q(\d)", lambda q: f" {3 * int(q[1]) - 2}", date["day"].lower())
    fields = re.findall(rf"\d+|{_NAME}", text)
    for month, start in enumerate(MONTHS.split(), 1):
        if named := [field for field in fields if re.match(start, field)]:
            fields.remove(named[0])
            fields, order = [fields[0], str(month), *fields[1:]], "dmy"
    if len(fields) == 2:  # a month with no day
        fields = [*sorted(fields, key=len, reverse=True), "1"]
    part = dict(zip("ymd" if len(fields[0]) == 4 else order, fields, strict=True))
    year = datetime.strptime(part["y"], "%Y" if len(part["y"]) == 4 else "%y").year
    hour = int(date["hour"] or 0)
    if date["half"]:
        hour = hour % 12 + 12 * (date["half"].lower() == "pm")
    clock = f"{hour:02}:{date['rest'] or '00'}{date['zone'] or ''}"
    return f"{year:04}-{part['m']:0>2}-{part['d']:0>2}T{clock}"
