"""Every displayed equation in the lessons is evaluated, and the evaluation can fail."""

import re
from dataclasses import replace

import pytest
from equations.grammar import maths_only
from equations.verify import UnreadableError, verify
from lessons import LESSONS, formulas

DISPLAYED = [formula for lesson in LESSONS for formula in formulas(lesson) if formula.displayed]
CHECKED = [formula for formula in DISPLAYED if not formula.notes.get("exempt")]

SLIPS = {
    "sign": [(r"\+", "-"), (r"-", "+")],
    "transpose": [(r"\^\\top", " ")],
    "inverse": [(r"\^\{-1\}", "")],
    "lost 2": [(r"(?<![\d.^_(\[])2(?= ?[a-zA-Z]| ?\\[a-df-z]| ?\\eta| \()", ""), (r"\^2", " ")],
    "lost 1/m": [(r"\\frac\{1\}\{2?m\}", ""), (r"(?<![a-z\\])m (?=\\(lambda|eta))", "")],
    "index": [
        (r"_0", "_1"),
        (r"_[12jl]", "_0"),
        (r"\^\{\([i23]\)\}", "^{(1)}"),
        (r"\^\{\[k\]\}", "^{[k-1]}"),
        (r"\\max", r"\min"),
        (r"\\min", r"\max"),
    ],
}


def numbered(tag):
    return next(formula for formula in DISPLAYED if rf"\tag{{{tag}}}" in formula.latex)


@pytest.mark.parametrize("formula", CHECKED, ids=lambda formula: formula.place())
def test_equation_is_true(formula):
    verify(formula)


def test_exemptions_are_few_and_outside_the_core_derivations():
    exempt = [formula for formula in DISPLAYED if formula not in CHECKED]
    assert len(DISPLAYED) > 100
    assert len(exempt) < len(DISPLAYED) / 10
    assert not [formula for formula in exempt if formula.lesson[:2] in ("02", "03", "04", "06")]


def test_a_slip_of_one_symbol_is_caught():
    """Every slip is tried on seeded data. One that leaves its equation true counts as a miss."""
    slipped = [
        replace(formula, latex=formula.latex[: at.start()] + new + formula.latex[at.end() :])
        for formula in CHECKED
        for changes in SLIPS.values()
        for old, new in changes
        for at in re.finditer(old, maths_only(formula.latex))
    ]
    caught, missed = 0, []
    for formula in slipped:
        try:
            verify(formula)
            missed.append(f"{formula.place()}: {formula.latex}")
        except UnreadableError:
            pass  # no longer an equation, so it proves nothing
        except AssertionError:
            caught += 1
    print(f"caught {caught} of {caught + len(missed)}")
    assert caught > 1000
    assert caught >= 0.95 * (caught + len(missed)), "\n".join(missed)


def test_the_normal_equation_without_its_transpose_fails():
    right = numbered("6.4")
    wrong = replace(right, latex=right.latex.replace(r"X^\top y", "X y"))
    assert wrong.latex != right.latex
    with pytest.raises(AssertionError, match="ValueError"):
        verify(wrong)


def test_a_failure_names_the_place_and_both_values():
    right = numbered("4.3")
    wrong = replace(right, latex=right.latex.replace(r"\frac{1}{2m} r^\top", r"\frac{1}{m} r^\top"))
    place = f"04_matrix_form.ipynb, cell {right.cell}, line {right.line + 3}"
    with pytest.raises(AssertionError, match=rf"(?s){place}.* is \d.* next is \d"):
        verify(wrong)


@pytest.mark.parametrize("latex", [r"\oint J = 0", "Q = 1", "J"])
def test_an_equation_that_cannot_be_evaluated_fails(latex):
    with pytest.raises(AssertionError):
        verify(replace(numbered("4.3"), latex=latex))


@pytest.mark.parametrize(
    ("latex", "right", "wrong"),
    [
        (r"\ln \prod_{i=1}^{m} \exp\left(r^{(i)}\right) = \sum_i r^{(i)}", r"\ln", ""),
        (r"\ln t^2 = 2 \ln(t)", "= 2", "= 3"),
        (r"\frac{d}{dt} \tanh(t) = 1 - \tanh(t)^2", "1 -", "1 +"),
        (r"|r^{(i)}| = \operatorname{sign}(r^{(i)}) r^{(i)} \ge 0", r"\ge", "<"),
        (r"\lVert r \rVert_1 = \sum_i \max(r^{(i)}, -r^{(i)})", "max", "min"),
        (
            "|r^{(i)}| = \\begin{cases} r^{(i)} & \\text{if } r^{(i)} > 0 \\\\\n"
            r"-r^{(i)} & \text{otherwise} \end{cases}",
            ">",
            "<",
        ),
        (r"\operatorname{Var}[y^{(i)}] = \operatorname{Cov}(y^{(i)}, y^{(i)}) = s_y^2", "^2", ""),
        (r"(r \odot y)_i = r^{(i)} y^{(i)}", r"\odot y", r"\odot r"),
        (r"\frac{\partial J}{\partial y} = -r / m", "-", ""),
        ("& 2 [t + h] \\\\\n&= t + h \\\\\n&\\quad + t + h && \\text{why}", "+ t", "- t"),
    ],
)
def test_notation(latex, right, wrong):
    formula = replace(numbered("4.3"), latex=latex, notes={})
    verify(formula)
    with pytest.raises(AssertionError, match="one side is"):
        verify(replace(formula, latex=latex.replace(right, wrong)))
