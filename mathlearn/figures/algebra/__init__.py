"""The figures of lessons 04 to 07."""

from .columns import alike_powers, bend
from .eigenvectors import error_parts, factors, turning
from .exact_fit import closing_in, trough, zero_slopes
from .parabolas import five_parabolas
from .products import matrix_product
from .right_angle import projection
from .valleys import valley

__all__ = [
    "alike_powers",
    "bend",
    "closing_in",
    "error_parts",
    "factors",
    "five_parabolas",
    "matrix_product",
    "projection",
    "trough",
    "turning",
    "valley",
    "zero_slopes",
]
