"""In IPython, explain a SyntaxError that comes from full-width punctuation."""

import sys
from typing import Any

from IPython.core.getipython import get_ipython

from ..full_width import full_width_note


def explain_syntax_errors() -> None:
    if shell := get_ipython():
        # If mathlearn has been imported afresh, the earlier copy must fall silent.
        for earlier in [*shell.events.callbacks["post_run_cell"]]:
            if getattr(earlier, "__module__", "") == __name__:
                shell.events.unregister("post_run_cell", earlier)
        shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    failed = result and isinstance(result.error_before_exec, SyntaxError)
    if failed and (note := full_width_note(result.info.raw_cell or "")):
        print(note, file=sys.stderr)
