"""Run a lesson's code without drawing anything, and keep the names that each claim may use."""

import ast
import contextlib
import io
import warnings
from types import SimpleNamespace

import matplotlib
import numpy as np
from lessons import ROOT, python_blocks

import mathlearn as ml


def namespaces(cells):
    """For each cell, the names as the code above it left them, or else as the lesson ends."""
    matplotlib.use("Agg")
    names, shown, above = {"np": np, "ml": ml, "printed": ""}, [], []
    for cell in cells:
        above.append(({name: _kept(value) for name, value in names.items()}, len(shown)))
        if cell.cell_type == "code":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                last = _run(cell.source, names)
            names["printed"] = printed.getvalue()
            if hasattr(last, "frame"):
                shown.append(last)
        elif "claims" in cell.metadata.get("mathlearn", {}):  # its own code is for its claims
            for source in python_blocks(cell):
                with contextlib.redirect_stdout(io.StringIO()):
                    _run(source, above[-1][0])
    return [names | then | _figures(shown, count) for then, count in above]


@contextlib.contextmanager
def as_in_a_lesson():
    with contextlib.chdir(ROOT / "notebooks"), warnings.catch_warnings(action="ignore"):
        yield


def _kept(value):
    """A copy of what a later cell might change in place."""
    return value.copy() if isinstance(value, np.ndarray | list) else value


def _run(source, names):
    """The value of the last line, which Jupyter would show."""
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def _figures(shown, count_above):
    figure = shown[count_above - 1] if count_above else None

    def at(figure=figure, /, **values):
        frame = figure.frame(**values)
        return SimpleNamespace(**{"sentence": frame.sentence, "notes": frame.notes} | frame.facts)

    following = shown[count_above] if count_above < len(shown) else None
    return {"shown": shown, "figure": figure, "next_figure": following, "at": at}
