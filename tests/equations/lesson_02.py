"""Lesson 02's own symbols."""

import numpy as np

MEANINGS = {"G'()": lambda w: np.cos}  # G is the sine

ASSUMPTIONS = {
    "delta is the change in F": lambda w, rng: {r"\delta": w["F()"](w["t"] + w["h"]) - w["F"]},
}
