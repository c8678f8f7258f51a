"""Stochastic descent beside batch descent (lesson 08)."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, choice, counter, dots, logarithmic, position, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.descent import gradient_descent
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import (
    CURRENT,
    EXACT,
    FAINT,
    RIVAL,
    contour_panel,
    history,
    keeps_its_data,
    loss_panel,
    rings,
    single_feature,
    trail,
)
from .words import excess_text

MOST_ROWS, MOST_UPDATES = 100, 1200
GAMMA = 0.02
RACE_EPOCHS = np.arange(1001)


@keeps_its_data
def race(data: Data, degree: int = 3) -> Figure:
    """One epoch of SGD, against batch descent with an η of the reader's choice."""
    X, m = design_matrix(data.x, degree), len(data.y)
    bowl, sgd_eta = Bowl.of(X, data.y), min(0.02, float(f"{50 / m:.1g}"))
    path = gradient_descent(X, data.y, sgd_eta, m, batch_size=1).path
    updates = np.unique(np.geomspace(1, len(path) - 1, 200).round().astype(int))
    sgd, first = bowl.excess(path[updates]), float(bowl.excess(path[0]))
    drawn = np.unique(np.geomspace(1, RACE_EPOCHS[-1], 70).round().astype(int))

    def draw(eta: float) -> Frame:
        batch = bowl.excess(bowl.theta_after(eta, RACE_EPOCHS))
        as_low = RACE_EPOCHS[batch <= sgd[-1]]
        needed = as_low[0] if len(as_low) else np.inf
        # Nothing moves until an epoch has been read to its end, so the curve is a staircase.
        stairs = RIVAL([1 / m, *drawn.repeat(2)], [*batch[[0, *drawn]].repeat(2)][:-1])
        return Frame(
            [[stairs, dots(RIVAL)(as_low[:1], batch[as_low[:1]])]],
            tr("Epochs that batch descent needs to get as low: {needed}.", needed=needed)
            if len(as_low)
            else tr("Batch descent does not get as low within 1,000 epochs."),
            [
                tr(
                    "After one epoch, J − J* is {sgd} for SGD with η = {sgd_eta}, and {batch} "
                    "for batch descent.",
                    sgd=excess_text(sgd[-1], first),
                    sgd_eta=number(sgd_eta),
                    batch=excess_text(batch[1], first),
                )
            ],
            {"sgd": sgd[-1], "batch": batch[1], "needed": needed, "limit": bowl.eta_limit},
        )

    axis = Axis(tr("epochs"), min(0.1, max(1 / m, 1e-3)), 1.5 * RACE_EPOCHS[-1], "log")
    legend = {"SGD": CURRENT, tr("batch descent"): RIVAL}
    target = replace(FAINT, dashed=True)([1, axis.high], [sgd[-1]] * 2)
    panel = loss_panel(axis, sgd.min() / 10, 5 * first, legend, "J − J*")
    return Figure(
        tr("The loss of SGD through one epoch, and of batch descent through a thousand."),
        [replace(panel, still=[target, history(updates / m, sgd, CURRENT)])],
        draw,
        eta=logarithmic(tr("batch descent's η"), float(f"{bowl.eta_limit / 2:.1g}"), -2, 0.4, 0.01),
    )


@keeps_its_data
def stochastic(data: Data) -> Figure:
    """Stochastic descent on a line with standardised x, beside batch descent with the same η."""
    X, y, notes = some_rows(data, MOST_ROWS)
    bowl, m = Bowl.of(X, y), len(y)
    most_epochs = min(60, MOST_UPDATES // m)
    reach = 1.2 * np.sqrt(2 * bowl.least_loss) + 0.01 * np.std(y) or 1.0
    z, misses = X[:, 1], X @ bowl.best - y
    terms = np.array([z, z * z, misses, misses * z])

    @lru_cache(1)
    def shuffled(seed: int) -> Array:
        rng = np.random.default_rng(seed)
        return terms[:, rng.permuted(np.tile(np.arange(m), (most_epochs, 1)), axis=1).ravel()]

    def draw(
        eta: float, batch_size: int, epochs: int, decay: bool, seed: int, start: tuple[float, float]
    ) -> Frame:
        # Rows left over from one epoch join the next, so that every batch is full.
        updates = epochs * m // batch_size
        batches = shuffled(seed)[:, : updates * batch_size].reshape(4, updates, batch_size)
        etas = eta / (1 + decay * GAMMA * np.arange(updates))
        path = bowl.best + line_errors(start - bowl.best, etas, batches.mean(axis=2))
        batch = bowl.theta_after(eta, np.arange(epochs + 1), np.array(start))
        ours, theirs = bowl.excess(path), bowl.excess(batch)
        # A stride with no factor in common with an epoch, whose ends are unusually calm.
        stride = next(s for s in range(updates // 200 + 1, 999) if np.gcd(s, m) == 1)
        drawn = np.append(np.arange(0, updates, stride), updates)
        floor = ours[updates // 2 :].mean()
        near: Marks = [
            trail(batch, RIVAL, bowl.best, reach),
            FAINT(*path[: min(60, updates + 1)].T),
            dots(CURRENT, 3.5)(*path[drawn[len(drawn) // 2 :]].T),
            dots(EXACT)(*bowl.best),
            CURRENT.handle(*start, "start", tr("start")),
            CURRENT.label(*start, tr("start"), "below"),
        ]
        losses = [
            history(np.arange(epochs + 1), theirs, RIVAL),
            history(drawn * batch_size / m, ours[drawn], replace(CURRENT, width=1.2)),
        ]
        if not updates:
            sentence = tr("Not started: no update has been made.")
        elif not floor < 100 * max(ours[0], reach**2):
            sentence = tr("Not settling: at this η the updates overshoot wildly.")
        else:
            average = excess_text(floor, reach**2)
            sentence = tr(
                "Over the second half of the run, J − J* averages {average} for SGD.",
                average=average,
            )
        facts = {"floor": floor, "path": path, "batch": batch, "excess": ours}
        return Frame([near, losses], sentence, notes, facts)

    legend = {"SGD": CURRENT, tr("batch, same η"): RIVAL}
    return Figure(
        tr("Stochastic and batch descent: a close-up of the bottom of the bowl, and the losses."),
        [
            contour_panel(bowl.best, reach, legend, [rings(bowl, bowl.best, reach)]),
            loss_panel(
                Axis(tr("epochs"), 0, most_epochs), reach**2 / 1e6, 5 * reach**2, legend, "J − J*"
            ),
        ],
        draw,
        eta=logarithmic("η", 0.1, -3, 0.4),
        batch_size=whole(tr("batch size"), 1, 1, m),
        epochs=whole(tr("epochs"), most_epochs, 0, most_epochs),
        decay=choice(tr("decay"), False, {tr("off"): False, tr("on"): True}),
        seed=counter(tr("reshuffle")),
        start=position(bowl.best - reach * np.array([0.85, 0.7])),
    )


def some_rows(data: Data, most: int) -> tuple[Array, Array, list[str]]:
    """X and y for a line through at most this many rows, and a note if any were left out."""
    m = len(data.y)
    rows = np.sort(np.random.default_rng(0).permutation(m)[:most])
    notes = [tr("The figure uses {most} of the {m:,} rows.", most=most, m=m)] if most < m else []
    return design_matrix(single_feature(data))[rows], data.y[rows], notes


def line_errors(first: Array, etas: Array, batches: Array) -> Array:
    """θ − θ* after each update (8.5) of a line. Plain floats make this loop quick.

    `batches` has four rows: each batch's mean of z, z², r and rz, with r the residual at θ*.
    """
    e0, e1 = first.tolist()
    errors = [e0, e1]
    for eta, z, zz, r, rz in zip(etas.tolist(), *batches.tolist(), strict=True):
        e0, e1 = e0 - eta * (e0 + z * e1 + r), e1 - eta * (z * e0 + zz * e1 + rz)
        errors += e0, e1
    return np.reshape(errors, (-1, 2))
