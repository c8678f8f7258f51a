"""A network with one input and one hidden layer of n units (lesson 18).

All its parameters stand in one vector: n weights w, n biases b, and then θ₀ to θₙ.
"""

import numpy as np

from .inputs import Array


def unpack(params: Array) -> tuple[Array, Array, Array]:
    """w, b and θ, of one vector or of each row of a table."""
    n = params.shape[-1] // 3
    return params[..., :n], params[..., n : 2 * n], params[..., 2 * n :]


def random_start(units: int, seed: int) -> Array:
    """Units that differ, and an output of zero."""
    return np.append(np.random.default_rng(seed).normal(size=2 * units), np.zeros(units + 1))


def parts(params: Array, x: Array) -> Array:
    """θⱼaⱼ: what each unit adds to the prediction at each x, with a row for each unit."""
    w, b, theta = unpack(params)
    return theta[..., 1:, None] * np.tanh(w[..., None] * x + b[..., None])


def predict(params: Array, x: Array) -> Array:
    """Equation (18.2), for one vector of parameters or for each row of a table."""
    return unpack(params)[2][..., :1] + parts(params, x).sum(axis=-2)


def gradient(params: Array, X: Array, y: Array) -> Array:
    """Backpropagation, equations (18.3) to (18.6). X has two rows: every x, and ones."""
    n = len(params) // 3
    theta = params[2 * n + 1 :]
    A = np.tanh(params[: 2 * n].reshape(2, n).T.dot(X))  # a row for each unit
    r = theta.dot(A) + params[2 * n] - y
    hidden = (X * r).dot((1.0 - A * A).T) * theta  # a row for the weights, and one for the biases
    return np.concatenate([hidden.ravel(), X[1:].dot(r), A.dot(r)]) / len(y)
