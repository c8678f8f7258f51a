"""What an exercise is, and what a known mistake is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from numpy.random import Generator

Arguments = tuple[Any, ...]
Inputs = Callable[[Generator], list[Arguments]]


class Mistake:
    """A message, and the parts of an exercise's formula to replace in order to make the mistake.

    Each keyword names a part and lists its replacements. Every way to pick one from each list
    is a form of the mistake, so the message must be true of them all.
    """

    def __init__(self, message: str, **parts: Sequence[Any]) -> None:
        self.message = message
        self.parts = set(parts)
        self.forms = [dict(zip(parts, picks, strict=True)) for picks in product(*parts.values())]


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: tuple[str, ...]
    equation: str  # the one to reread
    answer: Callable[..., Any]
    formula: Callable[..., Any]  # the answer again, with a keyword for each part that can go wrong
    mistakes: Sequence[Mistake]
    inputs: Inputs  # smallest first
    probes: Inputs = lambda rng: []  # where a formula with clashing shapes still gives numbers
    exact_shape: bool = False  # otherwise a vector may come back as a row or a column

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @property
    def equations(self) -> set[str]:
        """Every equation number that the feedback may cite, such as "1.3"."""
        messages = " ".join(mistake.message for mistake in self.mistakes)
        return {self.equation, *re.findall(r"\((\d+\.\d+)\)", messages)}
