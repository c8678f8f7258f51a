"""Call the learner's function once, and record everything that it did."""

import inspect
import io
import linecache
import textwrap
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .exercise import Arguments


@dataclass(frozen=True)
class Attempt:
    arguments: Arguments
    returned: Any
    numbers: Array | None  # what it returned, if that was numbers
    error: BaseException | None
    changed: list[int]  # positions of the arguments that it wrote to
    printed: str  # warnings too


def attempt(function: Callable[..., Any], arguments: Arguments) -> Attempt:
    copies = deepcopy(arguments)
    returned, error, output = None, None, io.StringIO()
    with (
        redirect_stdout(output),
        redirect_stderr(output),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn"),
    ):
        warnings.simplefilter("always")
        try:
            returned = function(*copies)
        except (Exception, SystemExit) as raised:
            error = raised
    for warning in dict.fromkeys(f"{w.category.__name__}: {w.message}" for w in caught):
        print(warning, file=output)
    changed = [i for i, copy in enumerate(copies) if not np.array_equal(copy, arguments[i])]
    return Attempt(arguments, returned, real_numbers(returned), error, changed, output.getvalue())


def real_numbers(value: Any) -> Array | None:
    """A number, list, array or matrix as a new float array; None for anything else."""
    try:
        if value is None or np.asarray(value).dtype.kind in "SU":
            return None
        # np.linalg.eigvals can leave an imaginary part that is only round-off.
        numbers = np.real_if_close(np.array(value, dtype=complex), tol=1e-9)
    except (TypeError, ValueError, OverflowError):
        return None
    return None if np.iscomplexobj(numbers) and numbers.size else numbers.real


def describe_error(error: BaseException, function: Callable[..., Any]) -> str:
    """One sentence: the exception, and the last line of the learner's own that ran."""
    # Every cell of a notebook has its own file name, but they all share one set of globals.
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    place = "Your function"
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is notebook:
            code = frame.f_code
            line = linecache.getline(code.co_filename, number).strip()
            place = f"Line {number}, in {code.co_qualname.replace('.<locals>', '')},"
            place += f" `{line}`," if line else ""
    reason = textwrap.shorten(str(error), 300, placeholder=" …").rstrip(".")
    return f"{place} raised {type(error).__name__}{': ' if reason else ''}{reason}."
