"""The lessons as the tests read them: cells, and the formulas in them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
GLOSSARY = ROOT / "notebooks" / "glossary.ipynb"

CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
MATHS = re.compile(r"\$\$(?P<displayed>.+?)\$\$|\$(?P<inline>[^$]+)\$", re.DOTALL)


@dataclass(frozen=True)
class Formula:
    lesson: str
    cell: int  # counted from 1, as is the line
    line: int
    latex: str
    displayed: bool
    notes: dict  # the cell's "mathlearn" metadata

    def place(self, offset=0):
        line = self.line + self.latex[:offset].count("\n")
        return f"{self.lesson}, cell {self.cell}, line {line}"


@cache
def cells(lesson):
    return nbformat.read(lesson, as_version=4).cells


def tagged(lesson, tag):
    return [cell for cell in cells(lesson) if tag in cell.metadata.get("tags", [])]


def heading_at(lesson, heading):
    """The position of the cell that opens this section, or the end if there is none."""
    opens = (re.search(rf"^## {heading}", cell.source, re.MULTILINE) for cell in cells(lesson))
    return next((k for k, found in enumerate(opens) if found), len(cells(lesson)))


def pictures(cell):
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]


def is_live(output):
    return output.get("metadata", {}).get("mathlearn", {}).get("live", False)


def python_blocks(cell):
    return re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)


def prose(cell):
    """A markdown cell with its code blanked out, line for line."""
    return CODE.sub(lambda code: re.sub(r".", " ", code[0]), cell.source)


def formulas(lesson):
    for number, cell in enumerate(cells(lesson), 1):
        if cell.cell_type == "markdown":
            for found in MATHS.finditer(prose(cell)):
                line = cell.source[: found.start()].count("\n") + 1
                latex, notes = (
                    found["displayed"] or found["inline"],
                    cell.metadata.get("mathlearn", {}),
                )
                yield Formula(lesson.name, number, line, latex, bool(found["displayed"]), notes)
