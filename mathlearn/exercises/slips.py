"""Mistakes of Python, which have nothing to do with the formula and can happen in any exercise."""

import ast
import dis
import inspect
import re
import textwrap
from collections.abc import Iterator
from types import CodeType

import numpy as np

from .attempt import Attempt, describe_error
from .catalogue import EXERCISES
from .exercise import Exercise, Function
from .feedback import Finding, finding
from .values import real_numbers, same_numbers
from .watch import SECONDS


def is_empty(function: Function) -> bool:
    """A body of only `pass`, `...` or a docstring compiles to the same steps as this lambda."""

    def steps(code: Function) -> list[tuple[str, object]]:
        return [(i.opname, i.argval) for i in dis.get_instructions(code) if i.opname != "NOP"]

    return inspect.isfunction(function) and steps(function) == steps(lambda: None)


def code_below_raise(function: Function) -> list[Finding]:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):  # Python does not always keep the source
        return []
    body = getattr(tree.body[0], "body", [])
    return [finding("below_raise")] * any(isinstance(line, ast.Raise) for line in body[:-1])


def takes(function: Function, parameters: tuple[str, ...]) -> bool:
    """Can it take these arguments by position? It may rename them, but not reorder them."""
    try:
        bound = inspect.signature(function).bind(*parameters).arguments
    except TypeError:
        return False
    except ValueError:  # a function written in C need not say what it takes
        return True
    return set(bound) != set(parameters) or tuple(bound) == parameters


def no_answer(function: Function, failure: Attempt) -> list[Finding]:
    """Why this call gave no numbers."""
    error = failure.error
    if error is None:
        return [finding("no_return" if failure.returned is None else "not_numbers")]
    if failure.endless:
        return [finding("endless", seconds=SECONDS)]
    findings = [Finding("error", describe_error(error, function))]
    if isinstance(error, NameError) and error.name:
        kind = "earlier_function" if error.name in EXERCISES else "undefined"
        findings.append(finding(kind, name=error.name))
    elif isinstance(error, AttributeError | ImportError) and "mat" in _names(function):
        findings.append(finding("np_mat"))
    elif isinstance(error, TypeError) and "converted to Python scalars" in str(error):
        findings.append(finding("float_of_array"))
    elif isinstance(error, TypeError) and re.search(r"bitwise_xor|for \^", str(error)):
        findings.append(finding("caret"))
    elif isinstance(error, TypeError) and "object is not callable" in str(error):
        findings.append(finding("not_callable"))
    return findings


def notebook_variables(function: Function) -> list[Finding]:
    """Numbers and arrays that it reads from outside itself."""
    notebook = getattr(function, "__globals__", {})
    return [
        finding("global", name=name)
        for name in _names(function, ("LOAD_GLOBAL",))
        if isinstance(notebook.get(name), int | float | np.number | np.ndarray)
    ]


def np_matrix(function: Function) -> list[Finding]:
    attributes = _names(function, ("LOAD_ATTR", "LOAD_METHOD"))
    return [finding("np_matrix")] * bool({"matrix", "asmatrix"} & set(attributes))


def changed_arguments(exercise: Exercise, attempts: list[Attempt]) -> list[Finding]:
    return [
        finding("in_place", name=name)
        for position, name in enumerate(exercise.parameters)
        if any(position in a.changed for a in attempts)
    ]


def borrowed_answer(attempts: list[Attempt]) -> list[Finding]:
    """A helper ran on every input, and gave the answer itself or an object that holds it."""

    def sources(attempt: Attempt) -> list[str]:
        results = ((name, real_numbers(result)) for name, result in attempt.borrowed)
        return [name for name, x in results if x is None or same_numbers(attempt.numbers, x)]

    names = [sources(a) for a in attempts]
    return [finding("helper", name=names[0][-1])] if all(names) else []


def _names(function: Function, operations: tuple[str, ...] = ()) -> list[str]:
    """The outside names and attributes that it uses, or those that these operations use."""

    def walk(code: CodeType) -> Iterator[str]:
        for step in dis.get_instructions(code):
            if isinstance(step.argval, CodeType):
                yield from walk(step.argval)
            elif step.opname in operations if operations else step.opcode in dis.hasname:
                yield step.argval

    return list(dict.fromkeys(walk(function.__code__))) if inspect.isfunction(function) else []
