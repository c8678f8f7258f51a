"""Hold each Chinese lesson to its English twin, cell for cell.

python -m tools.twins [NN]            name every difference
python -m tools.twins NN CELL_ID ...  record that these cells' Chinese is now up to date
"""

import ast
import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import nbformat

from mathlearn.command.merge import fingerprint

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
SET_LANGUAGE = 'ml.set_language("zh")'
BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
DISPLAYED, INLINE = re.compile(r"\$\$(.+?)\$\$", re.DOTALL), re.compile(r"\$([^$]+)\$")
WORDS_IN_MATHS = re.compile(r"\\text\{([^{}]*)\}")
UNITS = {"million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}
NUMBER = re.compile(rf"(\d+(?:,\d{{3}})*(?:\.\d+)?)\s*({'|'.join(UNITS)})?")
LINK = re.compile(r"\]\(([^)#]*)[^)]*\)")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


def twin_of(english: Path) -> Path:
    return english.parent / "zh" / english.name


def differences(english: Any, chinese: Any) -> Iterator[str]:
    ids = [[cell.id for cell in each.cells] for each in (english, chinese)]
    if ids[0] != ids[1]:
        yield f"the cells differ, in their order or in these: {sorted({*ids[0]} ^ {*ids[1]})}"
    twins = {cell.id: cell for cell in chinese.cells}
    for place, cell in enumerate(english.cells, 1):
        if twin := twins.get(cell.id):
            ours, theirs = _what_is_shared(cell), _what_is_shared(twin)
            found = [
                f"its {name} differ: {_apart(ours[name], theirs[name])}"
                for name in ours
                if ours[name] != theirs[name]
            ]
            if cell.cell_type == twin.cell_type == "code":
                found += ["its code differs"] * (not _same_code(cell.source, twin.source))
            elif len(blocks := BLOCK.findall(cell.source)) != len(BLOCK.findall(twin.source)):
                found.append("its blocks of code differ")
            elif not all(map(_same_code, blocks, BLOCK.findall(twin.source))):
                found.append("a block of code differs")
            if twin.metadata.get("mathlearn", {}).get("translates") != mark_of(cell):
                found.append("the English has changed since it was translated")
            yield from (f"cell {place} ({cell.id}): {each}" for each in found)


def mark_of(cell: Any) -> str:
    return fingerprint(cell.source.encode())


def _what_is_shared(cell: Any) -> dict[str, list[Any]]:
    text = CODE.sub("", cell.source) if cell.cell_type == "markdown" else ""
    prose = DISPLAYED.sub("", text)
    outputs = [each.get("text") or each.get("data", {}) for each in cell.get("outputs", [])]
    printed = [each if isinstance(each, str) else each.get("text/plain", "") for each in outputs]
    words = LINK.sub("", INLINE.sub("", prose)) + " ".join(WORDS_IN_MATHS.findall(text))
    return {
        "kinds": [cell.cell_type, cell.metadata.get("slideshow"), cell.metadata.get("tags")],
        "equations": [_without_words(each) for each in DISPLAYED.findall(text)],
        "formulas": sorted({_without_words(each) for each in INLINE.findall(prose)}),
        "numbers": _numbers(words),
        "links": sorted(each.replace("../", "") for each in LINK.findall(prose)),
        "outputs": [isinstance(each, dict) and "image/png" in each for each in outputs],
        "printed numbers": _numbers(" ".join(printed)),
    }


def _without_words(latex: str) -> str:
    """Chinese may put a reason's words before its symbols, or after them."""
    return re.sub(r"\s", "", WORDS_IN_MATHS.sub("", latex))


def _numbers(text: str) -> list[str]:
    """All but the small whole ones, which either language may write in words."""
    written = ((digits.replace(",", ""), unit) for digits, unit in NUMBER.findall(text))
    found = {str(int(Decimal(each) * UNITS[unit])) if unit else each for each, unit in written}
    return sorted(each for each in found if "." in each or int(each) > 20)


def _apart(ours: list[Any], theirs: list[Any]) -> str:
    return f"{[e for e in ours if e not in theirs]} against {[e for e in theirs if e not in ours]}"


def _same_code(english: str, chinese: str) -> bool:
    chinese = chinese.replace("../../data/", "../data/").replace(SET_LANGUAGE, "")
    return _alike(ast.parse(english), ast.parse(chinese))


def _alike(ours: Any, theirs: Any) -> bool:
    """Only comments and the words in strings may differ."""
    if type(ours) is not type(theirs):
        return False
    if isinstance(ours, ast.Constant) and isinstance(ours.value, str):
        return ours.value == theirs.value or bool(CHINESE.search(str(theirs.value)))
    if isinstance(ours, ast.JoinedStr):
        return _values_in(ours) == _values_in(theirs)
    if isinstance(ours, ast.AST):
        return all(_alike(getattr(ours, name), getattr(theirs, name)) for name in ours._fields)
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(_alike, ours, theirs))
    return ours == theirs


def _values_in(text: ast.JoinedStr) -> list[str]:
    return sorted(ast.dump(part) for part in text.values if isinstance(part, ast.FormattedValue))


def main(start: str = "", *ids: str) -> None:
    for path in sorted(NOTEBOOKS.glob(f"{start}*.ipynb")):
        english, chinese = nbformat.read(path, 4), nbformat.read(twin_of(path), 4)
        marks = {cell.id: mark_of(cell) for cell in english.cells if cell.id in ids}
        for cell in chinese.cells:
            if cell.id in marks:
                cell.metadata["mathlearn"] = {"translates": marks[cell.id]}
        if marks:
            twin_of(path).write_bytes(f"{nbformat.writes(chinese)}\n".encode())
        for difference in differences(english, chinese):
            print(f"{path.name}, {difference}")


if __name__ == "__main__":
    main(*sys.argv[1:])
