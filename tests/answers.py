"""Functions as a learner's notebook defines them."""

import linecache
import textwrap

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import mathlearn as ml
from mathlearn.exercises import EXERCISES


def defined(source, name, **variables):
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    notebook = {"np": np, "ml": ml, "inv": np.linalg.inv, "solve": np.linalg.solve, **variables}
    notebook |= {"LinearRegression": LinearRegression, "StandardScaler": StandardScaler}
    exec(compile(source, file, "exec"), notebook)
    return notebook[name]


def source_of(name, body):
    exercise = EXERCISES[name]
    prelude = "m = len(X)\n" if "X" in exercise.parameters else ""
    return f"def {exercise.signature}:\n" + textwrap.indent(prelude + body, "    ")


def written(name, body, **variables):
    """The function that a cell with this body defines."""
    return defined(source_of(name, body), name, **variables)
