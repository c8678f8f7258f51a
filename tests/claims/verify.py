"""Find the claims that are false, and the prose that needs a claim and has none."""

import ast
import json
import re

import numpy as np
from equations.grammar import maths_only
from equations.verify import UnreadableError, verify
from lessons import MATHS, Formula, prose

from .quoted import numbers
from .running import as_in_a_lesson, namespaces

EXPLANATION = "explanation"  # in place of an expression, for a paragraph that only gives a reason
SMALL = range(11)  # these count and label things more often than they report them
ANSWER = re.compile(r"<summary>Answers?</summary>(.*?)</details>", re.DOTALL)
PARAGRAPH = re.compile(r"\S.*?(?=\n\s*\n|\n(?:\d+\.|-) |\s*\Z)", re.DOTALL)
LABELS = re.compile(
    r"""(?:\[\d\d)?\]\([^)]*\) | </?[a-z][^>$]*>  # a link's target, an HTML tag
    | \([1-9]\d?\.\d{1,2}\)  # an equation's number
    | \b[Ll]essons?\s+\[?\d\d(?:(?:,|,?\s+and|\s+to|\s+or)\s+\[?\d\d)*
    | \b\d\d\ · | (?<![\d.])0\d\b  # a lesson's number
    | About\s+\d+\s+minutes(?:,\s+or\s+\d+)?  # study_time.py has these
    | (?<!10)[_^]\{[^{}]*\}  # an index or a power""",
    re.VERBOSE,
)


def faults(lesson, cells):
    """One message for each fault, with its place."""
    found, defined = [], {}
    with as_in_a_lesson():
        for k, (cell, names) in enumerate(zip(cells, namespaces(cells), strict=True)):
            if cell.cell_type == "markdown":
                for position, fault in _faults_of(lesson, cells[k:], names, defined):
                    line = cell.source[:position].count("\n") + 1
                    found.append(f"{lesson}, cell {k + 1} ({cell.id}), line {line}: {fault}")
    return found


def _notes(cell):
    return cell.metadata.get("mathlearn", {})


def _faults_of(lesson, cells_from_here, names, defined):
    cell = cells_from_here[0]
    notes, claimed = _notes(cell), {}
    names |= defined
    before = dict(names)
    exec(notes.get("let", ""), names)
    defined |= {name: value for name, value in names.items() if value is not before.get(name)}

    for quote, expression in notes.get("claims", {}).items():
        pattern = r"(?<![\d.])" + r"\s+".join(map(re.escape, quote.split())) + r"(?![.,]?\d)"
        places = [found.span() for found in re.finditer(pattern, cell.source)]
        claimed |= dict.fromkeys(places, expression)
        if not places:
            yield 0, f"the cell does not say {quote!r}"
        elif expression != EXPLANATION and (fault := _test(quote, str(expression), names)):
            yield places[0][0], f"{quote!r}: {fault}"

    tested = [span for span, expression in claimed.items() if expression != EXPLANATION]
    for answer in ANSWER.finditer(cell.source):
        for paragraph in PARAGRAPH.finditer(cell.source, *answer.span(1)):
            has_claim = any(start in range(*paragraph.span()) for start, _ in claimed)
            if not (tested and (has_claim or paragraph[0].startswith("$$"))):
                yield paragraph.start(), f"no claim tests this answer: {paragraph[0][:60]!r}"

    text, known = prose(cell), _settings(cells_from_here)
    for formula in MATHS.finditer(prose(cell)):
        if formula["displayed"]:  # the equation checker has these numbers
            known += [number.value for number in numbers(maths_only(formula["displayed"]))]
        elif not _is_arithmetic(formula["inline"]):
            continue
        else:
            try:
                verify(Formula(lesson, 0, 0, formula["inline"], False, {}))
            except UnreadableError:
                continue
            except AssertionError as error:
                yield formula.start(), f"{formula[0]} is false: {str(error).splitlines()[-1]}"
            known += [number.value for number in numbers(formula["inline"])]
        text = text[: formula.start()] + " " * len(formula[0]) + text[formula.end() :]
    for number in numbers(LABELS.sub(lambda label: " " * len(label[0]), text)):
        is_tested = any(number.start in range(*span) for span in tested)
        is_small = number.text.lstrip("-−").isdigit() and abs(number.value) in SMALL
        if not (is_tested or is_small or number.is_among(known)):
            around = " ".join(cell.source[max(0, number.start - 25) : number.start + 25].split())
            yield number.start, f"no claim tests {number.text} in '…{around}…'"


def _is_arithmetic(latex):
    without_commands = re.sub(r"\\(cdot|times|[dt]?frac|sqrt|approx|left|right)", "", latex)
    return re.search(r"=|\\approx", latex) and not re.search(r"[A-Za-z]", without_commands)


def _settings(cells_from_here):
    """The numbers that a cell chooses. A Predict's are those at which its answer is tested."""
    cell = cells_from_here[0]
    answers = [each for each in cells_from_here if ANSWER.search(each.source)]
    sources = [cell, *answers[:1]] if "**Predict" in cell.source else [cell]
    code = [_notes(each).get("let", "") for each in sources]
    code += [str(e) for each in sources for e in _notes(each).get("claims", {}).values()]
    stated = json.dumps([_notes(cell).get("given"), _notes(cell).get("chosen")])
    return [v for source in code for v in _literals(source)] + [n.value for n in numbers(stated)]


def _literals(source):
    values = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [number.value for value in values for number in numbers(str(value))]


def _test(quote, expression, names):
    """What is wrong with this claim, if anything."""
    if re.fullmatch(r"True|[-\d.,()\[\] ]+", expression):
        return f"{expression} computes nothing; list a number that is only a setting in `chosen`"
    try:
        result = np.hstack([np.ravel(part) for part in _parts(eval(f"({expression})", names))])
    except Exception as error:
        return f"{expression} raised {type(error).__name__}: {error}"
    quoted = numbers(LABELS.sub(" ", quote))
    if result.dtype == bool:
        if not (result.size and result.all()):
            return f"{expression} is false"
        others = quoted
    elif result.dtype.kind not in "iuf" or not result.size:
        return f"{expression} gives {result}, which is neither numbers nor True"
    else:
        others, values = [], result.tolist()
        for number in quoted:
            if values and number.agrees_with(values[0]):
                values.pop(0)
            else:
                others.append(number)
        if values:
            return f"{expression} gives {', '.join(f'{value:.7g}' for value in result)}"
    settings = [*_literals(expression), *SMALL]
    if untested := [number.text for number in others if not number.is_among(settings)]:
        return f"{expression} neither gives nor uses {', '.join(untested)}"
    return None


def _parts(result):
    return result if isinstance(result, tuple) else [result]
