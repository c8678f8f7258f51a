"""Run an exercise on fresh inputs and decide what to tell the learner."""

import dis
import inspect
import reprlib
import textwrap
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from .attempt import Attempt, attempt, describe_error
from .catalogue import EXERCISES
from .diagnosis import diagnose, same_numbers
from .exercise import Exercise
from .feedback import Feedback


def check(function: Callable[..., Any], *, seed: int | None = None) -> Feedback:
    """Mark the exercise that has this function's name. A seed repeats the same inputs."""
    exercise = _exercise_for(function)
    rng = np.random.default_rng(seed)
    attempts = [attempt(function, arguments) for arguments in exercise.inputs(rng)]
    if _is_empty(function) or all(_is_placeholder(a.error, exercise) for a in attempts):
        return Feedback(exercise.name, "not attempted yet")

    failed = [a for a in attempts if not _is_right(exercise, a)]
    side_effects = _side_effects(exercise, attempts)
    if not failed and not side_effects:
        summary = f"It gave the right answer on {len(attempts)} fresh inputs."
        return Feedback(exercise.name, "passed", (summary,))
    if failed and not _takes(function, exercise.parameters):
        advice = f"Keep the exercise's arguments, in this order: `{exercise.signature}`."
        return Feedback(exercise.name, "not right yet", (advice,))

    errors = [describe_error(a.error, function) for a in failed if a.error is not None]
    probes = [attempt(function, arguments) for arguments in exercise.probes(rng)] if errors else []
    causes = _slips_of_python(exercise, failed) or diagnose(exercise, probes + attempts)
    paragraphs = [*errors[:1], *causes, *side_effects, f"Reread equation ({exercise.equation})."]
    if causes or not failed:
        return Feedback(exercise.name, "not right yet", tuple(paragraphs))
    paragraphs[-1:-1] = _observations(function, attempts)
    paragraphs.append("Here is the smallest of the inputs on which it failed.")
    return Feedback(exercise.name, "not right yet", tuple(paragraphs), _show(exercise, failed[0]))


def _exercise_for(function: Callable[..., Any]) -> Exercise:
    if not callable(function):
        raise TypeError(
            "check needs the function itself, with no brackets after its name, as in check(loss). "
            f"It got {reprlib.repr(function)}."
        )
    name = getattr(function, "__name__", type(function).__name__)
    if name not in EXERCISES:
        raise ValueError(f"No exercise is named {name}. The names are: {', '.join(EXERCISES)}.")
    return EXERCISES[name]


def _is_empty(function: Callable[..., Any]) -> bool:
    """A body of only `pass`, `...` or a docstring compiles to the same steps as this lambda."""

    def steps(code: Callable[..., Any]) -> list[tuple[str, Any]]:
        return [(i.opname, i.argval) for i in dis.get_instructions(code) if i.opname != "NOP"]

    return inspect.isfunction(function) and steps(function) == steps(lambda: None)


def _is_placeholder(error: BaseException | None, exercise: Exercise) -> bool:
    """`raise NotImplementedError`, unless it is in another exercise that this one calls."""
    if not isinstance(error, NotImplementedError):
        return False
    raised_in = traceback.extract_tb(error.__traceback__)[-1].name
    return raised_in == exercise.name or raised_in not in EXERCISES


def _takes(function: Callable[..., Any], parameters: tuple[str, ...]) -> bool:
    """Can it take these arguments by position? It may rename them, but not reorder them."""
    try:
        bound = inspect.signature(function).bind(*parameters).arguments
    except TypeError:
        return False
    return set(bound) != set(parameters) or tuple(bound) == parameters


def _is_right(exercise: Exercise, attempt: Attempt) -> bool:
    expected = np.asarray(exercise.answer(*attempt.arguments))
    if attempt.numbers is None or not same_numbers(attempt.numbers, expected):
        return False
    if exercise.exact_shape:
        return attempt.numbers.shape == expected.shape
    return attempt.numbers.squeeze().shape == expected.squeeze().shape


def _side_effects(exercise: Exercise, attempts: list[Attempt]) -> list[str]:
    return [
        f"Your function changes the caller's `{name}` in place, so the caller loses the old "
        "values. `-=` and assigning to an entry both write into the array, and a second name for "
        "it is not a copy. Build a new array, or copy it first."
        for position, name in enumerate(exercise.parameters)
        if any(position in a.changed for a in attempts)
    ]


def _slips_of_python(exercise: Exercise, failed: list[Attempt]) -> list[str]:
    """Mistakes that have nothing to do with the formula, and can happen in any exercise."""
    if not failed:
        return []
    first = failed[0]
    if str(first.error).startswith(("`np.mat` was", "cannot import name 'mat' from 'numpy'")):
        return ["NumPy 2 removed `np.mat`. Keep to plain arrays, whose matrix product is `@`."]
    if first.error is None and first.returned is None:
        return [
            "Your function gave back None: it ended without a `return` of the answer. "
            "Every path through it needs one, and printing is not returning."
        ]
    if all(same_numbers(a.numbers, exercise.answer(*a.arguments)) for a in failed):
        wanted = np.shape(exercise.answer(*first.arguments))
        return [
            f"The numbers are right, but their shape is {np.shape(first.returned)}, not {wanted}."
        ]
    return []


def _observations(function: Callable[..., Any], attempts: list[Attempt]) -> list[str]:
    """With no diagnosis, say only what we saw."""
    if any(a.numbers is None or not np.isfinite(a.numbers).all() for a in attempts):
        return []
    last = attempts[-1]
    if not all(same_numbers(attempt(function, a.arguments).numbers, a.numbers) for a in attempts):
        return [
            "Two calls with the same input gave different answers. Look for something random, "
            "such as shuffled rows, or a value kept from an earlier call."
        ]
    if all(same_numbers(a.numbers, last.numbers) for a in attempts):
        return ["It gave the same answer for every input. The answer must come from the arguments."]
    return ["Its answer is wrong, and it matches none of the mistakes that this check knows."]


def _show(exercise: Exercise, failure: Attempt) -> str:
    """The input and both answers, one under another."""
    rows = dict(zip(exercise.parameters, map(_text, failure.arguments), strict=True))
    rows["expected"] = _text(exercise.answer(*failure.arguments))
    if failure.error is not None:
        rows["yours"] = type(failure.error).__name__
    elif failure.numbers is None or isinstance(failure.returned, bool | np.bool_):
        rows["yours"] = reprlib.repr(failure.returned)
    else:
        rows["yours"] = _text(failure.numbers)
    if failure.printed.strip():
        lines = failure.printed.strip().splitlines()
        rows["printed"] = "\n".join([line[:200] for line in lines[:10]] + ["…"] * (len(lines) > 10))
    width = max(map(len, rows)) + 2
    return "\n".join(
        f"{label + ':':<{width}}{textwrap.indent(text, ' ' * width).lstrip()}"
        for label, text in rows.items()
    )


def _text(value: Any) -> str:
    return np.array2string(
        np.asarray(value), separator=", ", threshold=200, formatter={"float_kind": "{:.8g}".format}
    )
