"""Read what a function returned as numbers, compare numbers, and write them out."""

import reprlib
from typing import Any

import numpy as np

from ..numerics.inputs import Array


def real_numbers(value: Any) -> Array | None:
    """A number, list, array or matrix as a new float array; None for anything else.

    A tuple of results with different shapes is laid end to end.
    """
    if isinstance(value, np.ndarray | np.float64) and value.dtype == float:
        return np.array(value)
    try:
        array = np.asarray(value)
        if array.dtype.kind in "SU" or (array.dtype == object and None in array):
            return None
        # np.linalg.eigvals can leave an imaginary part that is only round-off.
        numbers = np.real_if_close(array.astype(complex), tol=1e-9)
    except (TypeError, OverflowError):
        return None
    except ValueError:
        parts = [real_numbers(part) for part in value] if isinstance(value, tuple) else [None]
        flat = [part.ravel() for part in parts if part is not None]
        return np.concatenate(flat) if len(flat) == len(parts) else None
    return None if np.iscomplexobj(numbers) and numbers.size else numbers.real


def same_numbers(numbers: Array | None, other: Array | None) -> bool:
    """Equal up to round-off, entry by entry, whatever the two shapes."""
    if numbers is None or other is None or numbers.size != other.size:
        return False
    numbers, other = numbers.ravel(), other.ravel()
    size = abs(other)
    with np.errstate(all="ignore"):
        near_zero = 1e-12 + 1e-6 * np.fmin(1, size.max(initial=0))
        close = (abs(numbers - other) <= 1e-5 * size + near_zero) & (size < np.inf)
    return bool((close | (numbers == other) | (np.isnan(numbers) & np.isnan(other))).all())


def as_text(value: Any) -> str:
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, tuple):
        return f"({', '.join(map(as_text, value))})"
    if real_numbers(value) is None:
        return reprlib.repr(value)
    return np.array2string(
        np.asarray(value), separator=", ", threshold=200, formatter={"float_kind": "{:.8g}".format}
    )
