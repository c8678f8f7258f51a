"""Take out the answers that were typed into a copy of the course."""

import ast
import re
from collections.abc import Mapping
from copy import deepcopy

from nbformat import NotebookNode

UNATTEMPTED = "raise NotImplementedError"


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def functions_in(source: str) -> set[str]:
    """By pattern, since half an answer may not parse."""
    return set(re.findall(r"^def\s+(\w+)", source, re.MULTILINE))


def without_answers(
    cells: list[NotebookNode], originals: Mapping[str, NotebookNode]
) -> list[NotebookNode]:
    """`originals` holds the course's own cells, by id."""
    cells = deepcopy(cells)
    code = [cell for cell in cells if cell.cell_type == "code"]
    asked = {name for c in code if has_tag(c, "exercise") for name in functions_in(c.source)}
    for cell in code:
        original = originals.get(cell.id)
        if has_tag(cell, "exercise"):
            is_same = original and functions_in(original.source) <= functions_in(cell.source)
            cell.source = original.source if original and is_same else blanked(cell.source)
        elif original and original.source == cell.source:
            if asked & set(re.findall(r"\w+", cell.source)):
                cell.outputs = original.outputs  # it ran on the answer
        elif typed := asked & functions_in(cell.source) - functions_in(
            original.source if original else ""
        ):
            cell.source, cell.outputs = blanked(cell.source, typed), []
    return cells


def blanked(source: str, only: set[str] | None = None) -> str:
    """Each function keeps its first line and docstring. With no function, the values go."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return "\n".join(f"def {name}(): {UNATTEMPTED}" for name in sorted(functions_in(source)))
    functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
    lines = source.split("\n")
    for each in reversed(functions or statements):
        if isinstance(each, ast.FunctionDef) and (only is None or each.name in only):
            each.body = [
                *each.body[: ast.get_docstring(each) is not None],
                ast.parse(UNATTEMPTED).body[0],
            ]
            each.decorator_list = []  # they stand above `lineno`, and stay as they are
        elif isinstance(each, ast.Assign):
            each.value = ast.Constant(...)
        else:
            continue
        lines[each.lineno - 1 : each.end_lineno] = [ast.unparse(each)]
    return "\n".join(lines)
