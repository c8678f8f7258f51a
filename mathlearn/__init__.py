"""The helper package of the mathlearn course. Lessons use it as `import mathlearn as ml`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .data import Data
from .language import set_language
from .numerics.bowl import Bowl
from .numerics.descend import descend
from .numerics.descent import gradient_descent
from .numerics.exact import fit, least_squares
from .numerics.features import Features, design_matrix
from .numerics.lasso import fit_lasso
from .numerics.logistic import fit_logistic
from .numerics.model import gradient, loss, residuals, step
from .numerics.validation import cross_validate, folds

if TYPE_CHECKING:
    from .exercises import Calculation, Exercise, Mistake, Trap, check
    from .figures import explore
    from .reading import read_data

__all__ = [
    "Bowl",
    "Calculation",
    "Data",
    "Exercise",
    "Features",
    "Mistake",
    "Trap",
    "check",
    "cross_validate",
    "descend",
    "design_matrix",
    "explore",
    "fit",
    "fit_lasso",
    "fit_logistic",
    "folds",
    "gradient",
    "gradient_descent",
    "least_squares",
    "loss",
    "read_data",
    "residuals",
    "set_language",
    "step",
]

if sys.modules.get("IPython"):  # as it is in a notebook
    from .hosts.syntax_notes import explain_syntax_errors

    explain_syntax_errors()

# Loaded on first use, so that the mathematics needs nothing but NumPy.
_HOME_OF = {"explore": "figures", "read_data": "reading"} | dict.fromkeys(
    ["check", "Calculation", "Exercise", "Mistake", "Trap"], "exercises"
)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'mathlearn' has no attribute {name!r}")
    return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
