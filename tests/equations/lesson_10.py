"""Cross-validation of the simplest model."""

import mathlearn as ml

ASSUMPTIONS = {
    "a constant, cross-validated": lambda w, rng: {
        r"J_\text{cv}": ml.cross_validate(w["x"], w["y"], 0, count=3)
    },
}
