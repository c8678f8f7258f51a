"""Turn what a learner passes in into clean float arrays, or say what is wrong with it."""

import math
import reprlib
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..language import tr

Array = NDArray[Any]  # floats, except where it holds row numbers or step counts


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Floats, all of them finite. Callers never write to the result: it may be the input."""
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":  # NumPy would drop the imaginary part or the unit of time
            raise TypeError(tr("it holds {kind} values", kind=given.dtype))
        numbers = given.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            tr(
                "{name} must hold only real numbers, in equal rows: {reason}.",
                name=name,
                reason=error,
            )
        ) from None
    if np.ma.is_masked(values):
        raise ValueError(
            tr("{name} has masked values. Leave those rows out of both x and y.", name=name)
        )
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0][0]
        raise ValueError(
            tr("{name} has a missing (NaN) or infinite value at index {row}.", name=name, row=row)
        )
    return numbers


def as_table(values: ArrayLike, name: str) -> Array:
    """Shape (m, n): one row per sample. A flat list is a single column."""
    table = as_numbers(values, name)
    if table.ndim > 2:
        raise ValueError(
            tr(
                "{name} must be a list or a table, but its shape is {shape}.",
                name=name,
                shape=table.shape,
            )
        )
    if table.ndim < 2:
        table = table.reshape(-1, 1)
    if len(table) == 0:
        raise ValueError(tr("{name} has no rows.", name=name))
    if table.size == 0:
        raise ValueError(tr("{name} has no columns.", name=name))
    return table


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,). An (m, 1) column is flattened, so that it cannot broadcast to (m, m)."""
    table = as_table(values, name)
    if table.shape[1] != 1:
        raise ValueError(
            tr(
                "{name} must be one column of numbers, but its shape is {shape}.",
                name=name,
                shape=table.shape,
            )
        )
    return table[:, 0]


def as_samples(x: ArrayLike, y: ArrayLike, name: str = "X") -> tuple[Array, Array]:
    """A table of inputs and one target for each of its rows."""
    table, targets = as_table(x, name), as_vector(y, "y")
    if len(table) != len(targets):
        raise ValueError(
            tr(
                "{name} has {rows} rows but y has {targets}: their lengths must match.",
                name=name,
                rows=len(table),
                targets=len(targets),
            )
        )
    return table, targets


def as_theta(theta: ArrayLike, columns: int) -> Array:
    """One parameter for each column of X."""
    parameters = as_vector(theta, "theta")
    if len(parameters) != columns:
        raise ValueError(
            tr(
                "theta has {entries} entries but X has {columns} columns.",
                entries=len(parameters),
                columns=columns,
            )
        )
    return parameters


def checked(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> tuple[Array, Array, Array]:
    """X as (m, n + 1), y as (m,) and θ as (n + 1,)."""
    X, y = as_samples(X, y)
    return X, y, as_theta(theta, X.shape[1])


def like_theta(values: ArrayLike, theta: Array, function: str) -> Array:
    """What a learner's function returned, if it has one number for each parameter."""
    result = np.asarray(values)
    if result.size != len(theta) or result.dtype.kind not in "fiu":
        raise ValueError(
            tr(
                "{function} must return one number for each entry of theta, {n} in all, but it "
                "returned {result}.",
                function=function,
                n=len(theta),
                result=reprlib.repr(values),
            )
        )
    return result.ravel()


def check_function(value: object, name: str) -> None:
    if not callable(value):
        raise ValueError(
            tr(
                "{name} must be a function of theta, not {value}. Pass the function itself, not "
                "its result.",
                name=name,
                value=reprlib.repr(value),
            )
        )


def as_count(value: float, name: str, least: int = 0) -> int:
    """A whole number; 1e4 is welcome."""
    if not (_is_finite(value) and value == int(value) and value >= least):
        raise ValueError(
            tr(
                "{name} must be a whole number, {least} or more, not {value!r}.",
                name=name,
                least=least,
                value=value,
            )
        )
    return int(value)


def as_positive(value: float, name: str) -> float:
    if not (_is_finite(value) and value > 0):
        raise ValueError(
            tr("{name} must be a positive number, not {value!r}.", name=name, value=value)
        )
    return float(value)


def as_non_negative(value: float, name: str) -> float:
    if not (_is_finite(value) and value >= 0):
        raise ValueError(
            tr("{name} must be zero or a positive number, not {value!r}.", name=name, value=value)
        )
    return float(value)


def as_fraction(value: float, name: str) -> float:
    """From 0 up to, but not including, 1."""
    if as_non_negative(value, name) >= 1:
        raise ValueError(tr("{name} must be below 1, not {value!r}.", name=name, value=value))
    return float(value)


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
