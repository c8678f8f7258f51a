"""The harness: call the learner's function, and record everything that it did.

The checker and the figures call it through here, and nowhere else.
"""

import inspect
import io
import linecache
import textwrap
import traceback
import warnings
from collections.abc import Collection
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from numbers import Number
from threading import RLock
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .exercise import Arguments, Function
from .messages import say
from .values import real_numbers
from .watch import OutOfTime, Watch

MOST_PRINTED = 2000  # characters kept from one call
ONE_AT_A_TIME = RLock()  # a slider can call while a cell does, and both would swap sys.stdout


@dataclass(frozen=True)
class Attempt:
    arguments: Arguments
    returned: Any
    numbers: Array | None  # what it returned, if that was numbers
    error: BaseException | None
    changed: list[int]  # positions of the arguments that it wrote to
    printed: str  # warnings too
    borrowed: list[tuple[str, Any]]  # each of the helpers that it called, and the result

    @property
    def endless(self) -> bool:
        return isinstance(self.error, OutOfTime)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)

    def warn(self, message: Warning | str, category: type[Warning], *where: Any) -> None:
        line = f"{category.__name__}: {message}\n"
        if line not in self.getvalue():
            self.write(line)


def attempt(function: Function, arguments: Arguments, helpers: Collection[str] = ()) -> Attempt:
    copies = deepcopy(arguments)
    returned, error, output, watch = None, None, _Printed(), Watch(helpers)
    with (
        ONE_AT_A_TIME,
        redirect_stdout(output),
        redirect_stderr(output),
        warnings.catch_warnings(action="always"),
        np.errstate(all="warn"),
    ):
        warnings.showwarning = output.warn  # type: ignore[assignment]
        try:
            with watch:
                returned = function(*copies)
        except (Exception, SystemExit, OutOfTime) as raised:
            error = raised
    changed = [i for i, copy in enumerate(copies) if _differs(copy, arguments[i])]
    numbers = real_numbers(returned)
    return Attempt(arguments, returned, numbers, error, changed, output.getvalue(), watch.borrowed)


def _differs(copy: Any, original: Any) -> bool:
    if isinstance(original, np.ndarray):
        return copy.shape != original.shape or copy.tobytes() != original.tobytes()
    if isinstance(original, list | tuple):
        return len(copy) != len(original) or any(map(_differs, copy, original))
    return isinstance(original, Number) and repr(copy) != repr(original)  # so nan equals nan


def describe_error(error: BaseException, function: Function) -> str:
    """One sentence: the exception, and the last line of the learner's own that ran."""
    reason = textwrap.shorten(str(error), 300, placeholder=" …").rstrip(".")
    text = type(error).__name__ + (f": {reason}" if reason else "")
    sentence = say("error", error=text)
    # Every cell of a notebook has its own file name, but they all share one set of globals.
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is notebook:
            code = frame.f_code
            line = linecache.getline(code.co_filename, number).strip()
            name = code.co_qualname.replace(".<locals>", "")
            kind = "error_at_line" if line else "error_at_number"
            sentence = say(kind, number=number, name=name, line=line, error=text)
    return sentence
