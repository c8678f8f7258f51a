"""Put a learner's work into a newer edition of a lesson, cell by cell.

An edition is recorded as a fingerprint of each cell, by id. That tells who changed a cell.
"""

import hashlib
import json
from collections import defaultdict
from typing import Any

Cell = dict[str, Any]
Edition = dict[str, str]  # from a cell's id to "fingerprint of its text:of its slide type and tags"
ROLE = "slideshow", "tags"


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def edition_of(cells: list[Cell]) -> Edition:
    return {cell["id"]: f"{_text(cell)}:{_role(cell)}" for cell in cells}


def is_same_lesson(known: Edition, other: Edition) -> bool:
    """Whatever its file is called, it has most of the same cells."""
    return 2 * len(known.keys() & other.keys()) > len(known)


def merged(mine: list[Cell], base: Edition, new: list[Cell]) -> list[Cell]:
    """The new cells, with all that the learner changed or added since `base`."""
    mine = _with_lost_ids_restored(mine, base)
    own, new_ids = {cell["id"]: cell for cell in mine}, {cell["id"] for cell in new}
    following: defaultdict[str | None, list[Cell]] = defaultdict(list)
    anchor = None
    for cell in mine:
        if cell["id"] in new_ids:
            anchor = cell["id"]
        elif not _has_text(cell, base):
            following[anchor].append(cell)
    cells = following[None]
    for cell in new:
        cells += _reconciled(own.get(cell["id"]), base, cell) + following[cell["id"]]
    return cells


def _reconciled(mine: Cell | None, base: Edition, new: Cell) -> list[Cell]:
    corrected = not _has_text(new, base)
    if mine is None:  # deleted by the learner, unless it is new
        return [new] * corrected
    if mine["id"] in base and not base[mine["id"]].endswith(_role(mine)):
        rest = {key: value for key, value in new["metadata"].items() if key not in ROLE}
        new = new | {"metadata": rest | {k: v for k, v in mine["metadata"].items() if k in ROLE}}
    if _has_text(mine, base) or _text(mine) == _text(new):
        return [new]
    if not corrected or "exercise" in new["metadata"].get("tags", []):
        return [mine | {"metadata": mine["metadata"] | new["metadata"]}]
    # Later cells may need the correction, so it follows the learner's version, and takes the id.
    return [mine | {"id": fingerprint(f"{mine['id']}{_text(mine)}{_text(new)}".encode())}, new]


def _with_lost_ids_restored(mine: list[Cell], base: Edition) -> list[Cell]:
    """Cutting and pasting a cell, or saving it with an old program, can change its id."""
    present = {cell["id"] for cell in mine}
    lost = {marks.partition(":")[0]: id for id, marks in base.items() if id not in present}
    return [
        cell if cell["id"] in base else cell | {"id": lost.pop(_text(cell), cell["id"])}
        for cell in mine
    ]


def _has_text(cell: Cell, edition: Edition) -> bool:
    return edition.get(cell["id"], "").startswith(_text(cell))


def _text(cell: Cell) -> str:
    parts = cell["cell_type"], cell["source"].strip(), cell.get("attachments") or {}
    return fingerprint(json.dumps(parts, sort_keys=True).encode())


def _role(cell: Cell) -> str:
    """JupyterLab writes an empty slide type and tags into cells that had none."""
    notes = cell["metadata"]
    parts = notes.get("slideshow", {}).get("slide_type") or "", sorted(notes.get("tags", []))
    return fingerprint(json.dumps(parts).encode())[:6]
