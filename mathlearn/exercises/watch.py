"""Follow a learner's function line by line: stop an endless loop, and see which helpers it calls.

A trace function needs no thread or signal, so this works in a browser too.
"""

import dis
import sys
from collections.abc import Collection
from functools import lru_cache
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

SECONDS = 2
FEWEST_LINES = 100  # a slow import takes long too, but it is not a loop
STEPS = ("line", "opcode")
LIBRARIES = sys.stdlib_module_names - {"__main__", "builtins"} | {"numpy", "mathlearn"}


class OutOfTime(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it through."""

    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        # Python stops tracing once a trace function raises. If a bare `except` drops this
        # exception and the loop goes on, start again.
        if self.watch.running:
            sys._getframe(1).f_trace = self.watch.on_line
            sys.settrace(self.watch.on_call)


class Watch:
    def __init__(self, helpers: Collection[str] = ()) -> None:
        self.helpers = helpers
        self.borrowed: list[tuple[str, Any]] = []  # each helper that ran, and what it returned
        self.lines = 0
        self.running = False

    def __enter__(self) -> None:
        self.deadline = perf_counter() + SECONDS
        self.earlier = sys.gettrace()
        self.running = True
        sys.settrace(self.on_call)

    def __exit__(self, *error: object) -> None:
        self.running = False
        sys.settrace(self.earlier)

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("mathlearn.") and frame.f_code.co_name in self.helpers:
            return self.on_helper
        if module.partition(".")[0] in LIBRARIES or "site-packages" in frame.f_code.co_filename:
            return None
        frame.f_trace = self.on_line
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, value: Any) -> Any:
        self.lines += 1
        if self.lines > FEWEST_LINES and perf_counter() > self.deadline and event in STEPS:
            raise OutOfTime(self)
        return self.on_line

    def on_helper(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return" and value is not None:
            self.borrowed.append((frame.f_code.co_name, value))
        return self.on_helper


@lru_cache(maxsize=64)
def _jumps_to_itself(code: CodeType) -> bool:
    """As `while True: pass` does, without ever starting a new line."""
    steps = dis.get_instructions(code)
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in steps)
