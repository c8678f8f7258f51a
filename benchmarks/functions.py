"""Time the package from Python, each call beside the plain way of doing the same."""

import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from sklearn.linear_model import LinearRegression, SGDRegressor

import mathlearn as ml
from mathlearn.numerics.inputs import Array

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"

Call = Callable[[], object]


def problem(m: int, n: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(m + n)
    X = np.column_stack([np.ones(m), rng.normal(size=(m, n))])
    return X, X @ rng.normal(size=n + 1) + rng.normal(size=m)


def batch_loop(X: Array, y: Array, steps: int, beta: float = 0) -> Array:
    theta, velocity, losses = np.zeros(X.shape[1]), np.zeros(X.shape[1]), np.empty(steps)
    for k in range(steps):
        r = X @ theta - y
        losses[k] = r @ r / (2 * len(y))
        if beta:
            velocity = beta * velocity - 0.001 / len(y) * (X.T @ r)
            theta = theta + velocity
        else:
            theta = theta - 0.001 / len(y) * (X.T @ r)
    return losses


def sgd_loop(X: Array, y: Array, updates: int) -> Array:
    rng, theta, losses = np.random.default_rng(0), np.zeros(X.shape[1]), np.empty(updates)
    for k in range(updates):
        if k % len(y) == 0:
            order = rng.permutation(len(y))
        r, i = X @ theta - y, order[k % len(y)]
        losses[k] = r @ r / (2 * len(y))
        theta = theta - 0.001 * r[i] * X[i]
    return losses


def seconds(call: Call) -> float:
    return min(timeit.repeat(call, number=1, repeat=7))


def compare(task: str, ours: Call, other: str, theirs: Call) -> None:
    mine, others = seconds(ours), seconds(theirs)
    print(f"| {task} | {1000 * mine:.1f} | {other} | {1000 * others:.1f} | {others / mine:.2g} |")


def descents(m: int, n: int, steps: int) -> None:
    X, y = problem(m, n)
    size = f"{m:,} × {n}"

    def descend(count: int, **options: float) -> Call:
        return lambda: ml.gradient_descent(X, y, 0.001, count, **options)  # type: ignore[arg-type]

    compare(
        f"batch, {steps:,} steps, {size}", descend(steps), "loop", lambda: batch_loop(X, y, steps)
    )
    heavy = descend(steps, momentum=0.9)
    compare(
        f"momentum, {steps:,} steps, {size}", heavy, "loop", lambda: batch_loop(X, y, steps, 0.9)
    )
    if m <= 10_000:
        task, sgd = f"SGD, 10,000 updates, {size}", descend(10_000, batch_size=1)
        compare(task, sgd, "loop", lambda: sgd_loop(X, y, 10_000))
        theirs = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.001, tol=None)
        theirs.set_params(max_iter=10_000 // m)
        compare(task, sgd, "SGDRegressor", lambda: theirs.fit(X[:, 1:], y))
    exact = LinearRegression()
    compare(
        f"fit, {size}",
        lambda: ml.fit(X[:, 1:], y).coefficients,
        "LinearRegression",
        lambda: exact.fit(X[:, 1:], y),
    )


def wide_table() -> None:
    X, y = problem(20, 4000)
    exact = LinearRegression()
    compare(
        "fit, 20 × 4,000",
        lambda: ml.fit(X[:, 1:], y).coefficients,
        "LinearRegression",
        lambda: exact.fit(X[:, 1:], y),
    )


def report() -> None:
    print(
        "| task (rows × features) | ours, ms | beside | ms | times as fast |\n|---|---|---|---|---|"
    )
    for m, n, steps in [(20, 2, 10_000), (100_000, 2, 1000), (500, 7, 3000), (2000, 60, 1000)]:
        descents(m, n, steps)
    wide_table()

    start = seconds(lambda: subprocess.run([sys.executable, "-c", "import mathlearn"], check=True))
    print(f"\nStarting Python and importing mathlearn: {start:.2f} s")
    times = {}
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        client = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": NOTEBOOKS}})
        began = time.perf_counter()
        client.execute(stderr=subprocess.DEVNULL)
        times[path.stem] = time.perf_counter() - began
    slowest = max(times, key=times.__getitem__)
    print(f"A whole lesson, with its kernel's start: {min(times.values()):.1f} s", end=" ")
    print(f"to {times[slowest]:.1f} s ({slowest})")
