"""Lesson 02's own symbols."""

ASSUMPTIONS = {
    "delta is the change in F": lambda w, rng: {r"\delta": w["F()"](w["t"] + w["h"]) - w["F"]},
}
