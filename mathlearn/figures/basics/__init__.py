"""The figures of lessons 01 to 03."""

from .line import descent, line_and_loss, slopes

__all__ = ["descent", "line_and_loss", "slopes"]
