"""The Chinese edition cannot fall behind: its messages and its lessons are held to the English."""

import ast
import re
from copy import deepcopy
from string import Formatter

import nbformat
import pytest
from lessons import GLOSSARY, LESSONS, ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mathlearn as ml
from tools import catalogue
from tools.twins import CHINESE, CODE, DISPLAYED, INLINE, differences, mark_of, twin_of

each_page = pytest.mark.parametrize("page", [*LESSONS, GLOSSARY], ids=lambda page: page.stem)


@pytest.fixture(scope="module")
def messages():
    return catalogue.extracted(catalogue.translations())


def test_every_message_has_its_chinese(messages):
    assert not (missing := catalogue.untranslated(messages)), "\n".join(missing)


def test_the_compiled_catalogue_is_current(messages):
    assert catalogue.MO.read_bytes() == catalogue.compiled(messages), "python -m tools.catalogue"


def test_a_translation_has_the_fields_of_its_message(messages):
    def fields(text):
        return {parts[1:] for parts in Formatter().parse(text) if parts[1]}

    for message in list(messages)[1:]:
        english = message.id[-1] if message.pluralizable else message.id
        assert fields("".join(message.string)) == fields(english), message.locations


def test_no_error_is_raised_in_english_alone():
    plain = [
        f"{path.name}, line {node.lineno}"
        for part in ("numerics", "reading", "kit", "figures", "exercises")
        for path in (ROOT / "mathlearn" / part).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)
        for given in node.exc.args[:1]
        if isinstance(given, ast.Constant | ast.JoinedStr)
    ]
    assert plain == []


def test_the_language_can_be_set_and_set_back():
    try:
        ml.set_language("zh")
        with pytest.raises(ValueError, match=CHINESE):
            ml.fit([1, 2], [1, 2, 3])
    finally:
        ml.set_language("en")
    with pytest.raises(ValueError, match="^[ -~]+$"):
        ml.fit([1, 2], [1, 2, 3])


@each_page
def test_a_chinese_lesson_is_level_with_its_twin(page):
    found = list(differences(nbformat.read(page, 4), nbformat.read(twin_of(page), 4)))
    assert not found, f"{page.name}, " + "\n".join(found)


@each_page
def test_chinese_prose_is_set_as_chinese(page):
    faults = {
        "half-width punctuation": r"[\u4e00-\u9fff][,;:?!.](?!\d)",
        "a line break, which shows as a space": r"[\u4e00-\u9fff，。：；]\n[\u4e00-\u9fff]",
    }
    for cell in nbformat.read(twin_of(page), 4).cells:
        if cell.cell_type == "markdown":
            text = INLINE.sub("$$", DISPLAYED.sub("\n", CODE.sub("``", cell.source)))
            for fault, pattern in faults.items():
                assert not re.findall(pattern, text), f"cell {cell.id}: {fault}"
            # Bold that starts or ends in punctuation fails if a letter stands just outside it.
            for bold in re.finditer(r"\*\*(.+?)\*\*", text):
                around = f" {text} "[bold.start()], f" {text} "[bold.end() + 1]
                for inside, outside in zip((bold[1][0], bold[1][-1]), around, strict=True):
                    assert inside.isalnum() or not outside.isalnum(), f"cell {cell.id}: {bold[0]}"


@each_page
def test_no_displayed_formula_holds_a_blank_line(page):
    # Jupyter ends the mathematics at a blank line, and shows the formula as raw LaTeX.
    broken = [
        f"{edition.relative_to(ROOT)}, cell {cell.id}"
        for edition in (page, twin_of(page))
        for cell in nbformat.read(edition, 4).cells
        if cell.cell_type == "markdown"
        for formula in DISPLAYED.findall(cell.source)
        if re.search(r"\n\s*\n", formula)
    ]
    assert broken == []


@pytest.fixture
def twins():
    def notebook(prose, code, printed):
        cell = new_code_cell(code, id="b", outputs=[new_output("stream", text=printed)])
        return new_notebook(cells=[new_markdown_cell(prose, id="a"), cell])

    english = notebook(
        r"It is 3.5 at $x$. $$a = b \text{ by (2.1)}$$", 'print("loss", f(2), k="x")', "loss 1.25"
    )
    chinese = notebook(
        r"在 $x$ 处是 3.5。$$a = b \text{由 (2.1)}$$",
        'print("损失", f(2), k="x")  # 注',
        "损失 1.25",
    )
    for cell, twin in zip(english.cells, chinese.cells, strict=True):
        twin.metadata["mathlearn"] = {"translates": mark_of(cell)}
    assert list(differences(english, chinese)) == []
    return english, chinese


@pytest.mark.parametrize(
    ("place", "old", "new"),
    [
        (0, "3.5", "3.6"),
        (0, "$x$", "$y$"),
        (0, "= b", "= c"),
        (0, "2.1", "2.2"),
        (1, "(2)", "(3)"),
        (1, '"x"', '"y"'),
    ],
)
def test_a_slip_in_a_translation_is_found_at_its_cell(twins, place, old, new):
    english, chinese = twins
    chinese.cells[place].source = chinese.cells[place].source.replace(old, new)
    (found,) = differences(english, chinese)
    assert found.startswith(f"cell {place + 1} ")


def test_any_change_to_the_english_is_found(twins):
    english, chinese = twins
    reworded = deepcopy(english)
    reworded.cells[0].source += " Indeed."
    assert "cell 1 (a)" in next(differences(reworded, chinese))
    english.cells.append(new_markdown_cell("More.", id="c"))
    assert "'c'" in next(differences(english, chinese))
