"""What the lessons' prose says is true of their code and figures, and the test of it can fail."""

import pytest
from claims.quoted import numbers
from claims.verify import faults
from lessons import LESSONS, cells
from nbformat.v4 import new_code_cell, new_markdown_cell

ANSWER = "<details><summary>Answer</summary>\n\n1. It falls.\n2. It rises.\n\n</details>"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_claim_is_true_and_none_is_missing(lesson):
    if found := faults(lesson.name, cells(lesson)):
        pytest.fail("\n".join(found), pytrace=False)


def faults_of(text, claims=None, **notes):
    cell = new_markdown_cell(text, metadata={"mathlearn": {"claims": claims or {}} | notes})
    code = [new_code_cell("loss = np.array([130.74])"), new_code_cell("loss += 1; later = 25")]
    return faults("01_made_up.ipynb", [code[0], cell, code[1]])


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("The loss\nis 130.7.", {"loss is 130.7": "loss"}),
        ("It is about 130, on 25 days.", {"about 130, on 25": "loss, later"}),
        ("Times 20 it is 2,615.", {"it is 2,615": "20 * loss"}),
        ("It is over 100.", {"over 100": "loss > 100"}),
        (r"By (4.12) and [lesson 11](11_a.ipynb), $0.1 + 1.1 \cdot 2 = 2.3$ for $A_{11}$.", {}),
        (ANSWER, {"It falls": "loss < 200", "It rises": "explanation"}),
    ],
)
def test_true_prose_passes(text, claims):
    assert faults_of(text, claims) == []


@pytest.mark.parametrize(
    ("text", "claims", "fault"),
    [
        ("The loss is 130.8.", {"130.8": "loss"}, "gives 130.74"),
        ("The loss is 130.", {"is 130": "loss"}, "gives 130.74"),
        ("The loss is −130.7.", {"−130.7": "loss"}, "gives 130.74"),
        ("The loss is 130.79.", {"is 130.7": "loss"}, "does not say"),
        ("A line.\nThe loss is 130.7.", {}, "line 2: no claim tests 130.7"),
        ("The loss is 130.7.", {"130.7": "130.7"}, "computes nothing"),
        ("The loss is 130.7.", {"130.7": "explanation"}, "no claim tests"),
        ("It is over 120.", {"over 120": "loss > 100"}, "neither gives nor uses 120"),
        ("It is small.", {"small": "loss < 1"}, "is false"),
        ("It is small.", {"small": "lost < 1"}, "NameError"),
        (r"So $0.1 + 1.1 \cdot 2 = 2.4$.", {}, "is false"),
        (ANSWER, {"It falls": "loss < 200"}, "no claim tests this answer: '2. It rises"),
        (ANSWER, {"It falls": "explanation", "It rises": "explanation"}, "no claim tests"),
    ],
)
def test_false_or_untested_prose_fails(text, claims, fault):
    assert fault in faults_of(text, claims)[0]


def test_a_setting_needs_no_claim():
    assert faults_of("Take 0.25 and 40.", chosen=[40], given={"eta": 0.25}) == []


@pytest.mark.parametrize(
    ("text", "value", "tolerance"),
    [
        ("3×10⁻¹²", 3e-12, 0.5e-12),
        (r"$-2.5 \times 10^{4}$", -25000, 500),
        ("$1{,}200$", 1200, 0.5),
        ("about 780,000", 780_000, 5000),
        ("about 100", 100, 10),
        ("95%", 0.95, 0.005),
        ("20 million", 2e7, 5e5),
    ],
)
def test_a_number_is_read_with_its_precision(text, value, tolerance):
    (number,) = numbers(text)
    assert (number.value, number.tolerance) == pytest.approx((value, tolerance), abs=0, rel=1e-9)
