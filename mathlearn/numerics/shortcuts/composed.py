"""A short cut for descent on a quadratic loss: many updates at once.

The gradient is linear in θ, so an update multiplies the state (θ, 1, velocity) by a matrix. Two
updates are the product of two matrices, and NumPy forms thousands of such products in one call.
"""

import numpy as np

from ..inputs import Array


def run_updates(
    batches: Array, etas: Array, theta: Array, velocity: Array, momentum: float, penalty: Array
) -> tuple[Array, Array]:
    """θ after every update, and the last velocity.

    `batches` holds, for each update or for all of them, the rows [x, −y] / √(batch size).
    """
    p = len(theta)
    gradient = batches[:, :, :p].mT @ batches  # times (θ, 1), this is the batch's gradient
    gradient[:, range(p), range(p)] += penalty
    state = np.concatenate([theta, [1.0], velocity if momentum else []])

    all_alike = len(batches) == 1 and etas[0] == etas[-1]
    rates = etas[:1] if all_alike else etas
    maps = np.zeros((len(rates), len(state), len(state)))
    maps[:, :p, : p + 1] = -rates[:, None, None] * gradient
    if momentum:
        maps[:, :p, p + 1 :] = momentum * np.eye(p)
        maps[:, p + 1 :] = maps[:, :p]
    maps[:, range(p + 1), range(p + 1)] += 1

    states = _repeat(maps[0], state, len(etas)) if all_alike else _apply_in_turn(maps, state)
    return states[:, :p], states[-1, p + 1 :] if momentum else velocity


def _repeat(matrix: Array, start: Array, count: int) -> Array:
    """The state after each use of one map. Its kth power takes the first k states to the next k."""
    states = (matrix @ start)[None]
    while len(states) < count:
        states = np.vstack([states, states[: count - len(states)] @ matrix.T])
        matrix = matrix @ matrix
    return states


def _apply_in_turn(maps: Array, start: Array) -> Array:
    """The state after each map. Pairing neighbours halves the problem each time."""
    if len(maps) == 1:
        return maps @ start
    states = np.empty((len(maps) + 1, len(start)))
    states[0] = start
    states[2::2] = _apply_in_turn(maps[1::2] @ maps[:-1:2], start)
    states[1::2] = np.einsum("kij,kj->ki", maps[::2], states[:-1:2])
    return states[1:]
