"""Run an exercise on fresh inputs and decide what to tell the learner."""

import reprlib
import textwrap
import traceback
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from ..language import tr
from . import slips
from .attempt import Attempt, attempt
from .catalogue import EXERCISES
from .diagnosis import diagnose
from .exercise import Arguments, Calculation, Exercise, Function, draw
from .feedback import Feedback, Finding, finding, named
from .messages import say
from .paper import check_result
from .values import as_text, same_numbers

MOST_LINES = 10  # of what a function printed


def check(
    function: Any,
    exercise: Exercise | str | None = None,
    *,
    seed: int | None = None,
    given: Arguments | None = None,
) -> Feedback:
    """Mark a function, or a result found on paper.

    `exercise` is an Exercise, or the name of one in the course; by default, the function's name.
    A seed repeats a function's inputs, and gives a calculation fresh numbers. `given` sets a
    calculation's numbers, as homework does.
    """
    exercise = _exercise_for(function, exercise)
    if isinstance(exercise, Calculation):
        return check_result(function, exercise, seed, given)
    name, rng = exercise.name, np.random.default_rng(seed)
    attempts = _run(function, exercise, draw(exercise.inputs, rng))
    if not attempts:
        raise ValueError(tr("The exercise {name} has no inputs.", name=name))
    if slips.is_empty(function) or all(_is_placeholder(a, function) for a in attempts):
        return Feedback(name, "not attempted yet", tuple(slips.code_below_raise(function)))

    failed = _failures(exercise, attempts)
    if failed:
        findings = _explain(function, exercise, attempts, rng)
    elif borrowed := slips.borrowed_answer(attempts):
        return Feedback(name, "not right yet", tuple(borrowed))
    else:
        findings, failed = _spring_traps(function, exercise, rng)
    findings += slips.changed_arguments(exercise, attempts)
    if not findings:
        return Feedback(name, "passed", (finding("right"),))
    if exercise.equation and any(map(_is_in_the_formula, findings)):
        findings.append(finding("reread", equation=exercise.equation))
    shown = failed or [a for a in attempts if a.changed]
    example = _show(exercise, _most_telling(exercise, shown))
    return Feedback(name, "not right yet", (*findings, finding("example")), example)


def _is_right(exercise: Exercise, attempt: Attempt) -> bool:
    expected = exercise.expected(attempt.arguments)
    return same_numbers(attempt.numbers, expected) and not _is_misshapen(exercise, attempt)


def _exercise_for(function: Any, exercise: Exercise | str | None) -> Exercise:
    if exercise is None and callable(function):
        exercise = _name_of(function)
    if isinstance(exercise, str):
        if exercise not in EXERCISES:
            names = ", ".join(sorted(EXERCISES))
            raise ValueError(
                tr(
                    "No exercise is named {name}. The names are: {names}.",
                    name=exercise,
                    names=names,
                )
            )
        exercise = EXERCISES[exercise]
    if not callable(function) and not isinstance(exercise, Calculation):
        raise TypeError(
            tr(
                "check needs the function itself, with no brackets after its name, as in "
                'check(loss), or a result and its name, as in check(0.25, "line_loss"). '
                "It got {value}.",
                value=reprlib.repr(function),
            )
        )
    if not isinstance(exercise, Exercise):
        raise TypeError(tr("The second argument of check must be an Exercise, or the name of one."))
    return exercise


def _name_of(function: Function) -> str:
    """Its own name or, for a lambda, the exercise's name that the notebook has given it."""
    own = getattr(function, "__name__", type(function).__name__)
    notebook = getattr(function, "__globals__", {})
    return next((name for name in EXERCISES if notebook.get(name) is function), own)


def _run(function: Function, exercise: Exercise, inputs: Sequence[Arguments]) -> list[Attempt]:
    attempts = []
    for arguments in inputs:
        attempts.append(attempt(function, arguments, exercise.helpers))
        if attempts[-1].endless:
            return attempts[-1:]
    return attempts


def _failures(exercise: Exercise, attempts: list[Attempt]) -> list[Attempt]:
    return [a for a in attempts if not _is_right(exercise, a)]


def _is_placeholder(attempt: Attempt, function: Function) -> bool:
    """`return ...`, or `raise NotImplementedError` unless it is in another exercise."""
    if not isinstance(attempt.error, NotImplementedError):
        return attempt.returned is ...
    raised_in = traceback.extract_tb(attempt.error.__traceback__)[-1].name
    return raised_in == getattr(function, "__name__", "") or raised_in not in EXERCISES


def _is_misshapen(exercise: Exercise, attempt: Attempt) -> bool:
    if attempt.numbers is None:
        return False
    expected = exercise.expected(attempt.arguments)
    if exercise.exact_shape:
        return attempt.numbers.shape != expected.shape
    return attempt.numbers.squeeze().shape != expected.squeeze().shape


def _most_telling(exercise: Exercise, failed: list[Attempt]) -> Attempt:
    """The one call that the feedback describes and shows: no answer, or else a wrong shape."""
    return min(failed, key=lambda a: (a.numbers is not None, not _is_misshapen(exercise, a)))


def _is_in_the_formula(each: Finding) -> bool:
    return each.mistake.reread if each.mistake else each.kind in ("unknown", "constant")


def _explain(
    function: Function, exercise: Exercise, attempts: list[Attempt], rng: Generator
) -> list[Finding]:
    """First what we saw, a wrong shape or no answer, and then its cause if we can find one."""
    if not slips.takes(function, exercise.parameters):
        return [finding("signature", signature=exercise.signature)]
    unanswered = [a for a in attempts if a.numbers is None]
    first = _most_telling(exercise, _failures(exercise, attempts))
    seen = wrong_shape(exercise, [first])
    seen += slips.no_answer(function, first) if first.numbers is None else []
    if attempts[0].endless:
        return seen
    if outside := slips.notebook_variables(function):
        return seen + outside
    probes = _run(function, exercise, draw(exercise.probes, rng)) if unanswered else []
    causes = _extra_ones(function, exercise, attempts) or [
        named(mistake) for mistake in diagnose(exercise, probes + attempts)
    ]
    return seen + (causes or slips.np_matrix(function)) or _observations(function, attempts)


def wrong_shape(exercise: Exercise, attempts: list[Attempt]) -> list[Finding]:
    for a in attempts:
        if a.numbers is not None and _is_misshapen(exercise, a):
            expected = exercise.expected(a.arguments)
            if same_numbers(a.numbers, expected):
                kind = "only_shape"
            elif a.numbers.size == 1:
                kind = "one_number"
            else:
                kind = "shape" if expected.ndim else "many_numbers"
            return [finding(kind, shape=a.numbers.shape, expected=expected.shape)]
    return []


def _extra_ones(function: Function, exercise: Exercise, attempts: list[Attempt]) -> list[Finding]:
    """Is it right once X has lost its column of ones?"""
    if exercise.parameters[:1] != ("X",):
        return []
    retries = []
    for a in attempts:
        X, *others = a.arguments
        if isinstance(X, np.ndarray) and X.ndim == 2 and (X[:, 0] == 1).all():
            retries.append(replace(attempt(function, (X[:, 1:], *others)), arguments=a.arguments))
            if retries[-1].numbers is None or same_numbers(retries[-1].numbers, a.numbers):
                return []
    if len(retries) < 2 or any(_is_misshapen(exercise, a) for a in retries):
        return []
    return [] if _failures(exercise, retries) else [finding("extra_ones")]


def _observations(function: Function, attempts: list[Attempt]) -> list[Finding]:
    """With no diagnosis, say only what we saw."""
    if not all(same_numbers(attempt(function, a.arguments).numbers, a.numbers) for a in attempts):
        return [finding("random")]
    if len(attempts) > 1 and all(same_numbers(a.numbers, attempts[0].numbers) for a in attempts):
        return [finding("constant")]
    return [finding("unknown")]


def _spring_traps(
    function: Function, exercise: Exercise, rng: Generator
) -> tuple[list[Finding], list[Attempt]]:
    for trap in exercise.traps:
        if failed := _failures(exercise, _run(function, exercise, draw(trap.inputs, rng))):
            return [Finding("trap", tr(trap.message))], failed
    return [], []


def _show(exercise: Exercise, failure: Attempt) -> str:
    """The input and both answers, one under another."""
    rows = list(zip(exercise.parameters, map(as_text, failure.arguments), strict=False))
    rows.append((say("expected"), as_text(exercise.answer(*failure.arguments))))
    yours = type(failure.error).__name__ if failure.error else as_text(failure.returned)
    rows.append((say("yours"), say("stopped") if failure.endless else yours))
    if lines := [line[:200] for line in failure.printed.strip().splitlines()]:
        shown = lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES)
        rows.append((say("printed"), "\n".join(shown)))
    width = max(_columns(label) for label, _ in rows) + 2
    return "\n".join(
        f"{label}:" + textwrap.indent(text, " " * width)[_columns(label) + 1 :]
        for label, text in rows
    )


def _columns(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in text)
