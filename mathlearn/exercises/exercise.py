"""What an exercise is, and what a known mistake is."""

import inspect
import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import product
from typing import Any

from numpy.random import Generator

from ..language import tr
from ..numerics.inputs import Array
from .values import as_text, real_numbers

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Inputs = Callable[[Generator], Any] | Sequence[Any]

DRAWS = 6  # from a function that gives one input at a time


def draw(inputs: Inputs, rng: Generator) -> list[Arguments]:
    """`inputs` is a list, or a function of `rng` that gives one input or a list of them.

    An input is a tuple of arguments. A single argument needs no tuple.
    """
    cases = inputs(rng) if callable(inputs) else list(inputs)
    if callable(inputs) and not isinstance(cases, list):
        cases = [cases, *(inputs(rng) for _ in range(DRAWS - 1))]
    return [case if isinstance(case, tuple) else (case,) for case in cases]


class Mistake:
    """A message, and one or more wrong functions. The message must be true of each.

    In place of whole functions, keywords may list replacements for parts of the exercise's
    `formula`. Mistakes in different parts are then recognised together too.
    """

    def __init__(
        self,
        message: str,
        *wrong: Function,
        label: str = "",  # a short name for tests, which stays when the message is reworded
        reread: bool = True,  # False when the slip is not in the exercise's equation
        at_random: bool = False,  # each call may behave like another of the wrong functions
        **parts: Sequence[Any],
    ) -> None:
        if not isinstance(message, str) or not all(map(callable, wrong)) or not (wrong or parts):
            raise TypeError(tr("A Mistake takes a message and then a wrong function."))
        self.message, self.wrong, self.reread, self.at_random = message, wrong, reread, at_random
        self.label, self.parts = label, set(parts)
        picks = product(*parts.values()) if parts else ()
        self.forms = [dict(zip(parts, pick, strict=True)) for pick in picks]

    def __repr__(self) -> str:
        return f"Mistake({self.message!r})"


class Trap:
    """Unusual inputs, and what to tell a learner whose function is right on all the others."""

    def __init__(self, message: str, inputs: Inputs) -> None:
        self.message, self.inputs = message, inputs


class Exercise:
    """A function to write. It takes its name and its arguments from the right `answer`."""

    def __init__(
        self,
        answer: Function,
        inputs: Inputs,  # smallest first
        mistakes: Sequence[Mistake] = (),
        *,
        equation: str = "",  # the one to reread
        name: str = "",
        exact_shape: bool = False,  # otherwise a vector may come back as a row or a column
        helpers: Sequence[str] = (),  # mathlearn's functions that would do all the work
        traps: Sequence[Trap] = (),
        formula: Function | None = None,  # the answer, with a keyword for each part
        probes: Inputs = (),  # where a formula with clashing shapes still gives numbers
    ) -> None:
        if not callable(answer):
            raise TypeError(
                tr("The right answer must be a function, with no brackets after its name.")
            )
        self.answer, self.inputs, self.mistakes = answer, inputs, mistakes
        self.equation, self.exact_shape, self.traps = equation, exact_shape, traps
        self.formula, self.probes = formula or answer, probes
        self.name = name or answer.__name__
        self.helpers = {self.name, *helpers}
        self.parameters = tuple(
            each.name
            for each in inspect.signature(answer).parameters.values()
            if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        )

    def expected(self, arguments: Arguments) -> Array:
        numbers = real_numbers(self.answer(*deepcopy(arguments)))
        if numbers is None:
            raise TypeError(tr("The right answer to {name} must return numbers.", name=self.name))
        return numbers

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @property
    def equations(self) -> set[str]:
        """Every equation number that the feedback may cite, such as "1.3"."""
        messages = " ".join(mistake.message for mistake in self.mistakes)
        return {self.equation, *re.findall(r"\((\d+\.\d+)\)", messages)} - {""}


class Calculation(Exercise):
    """A result to find on paper: the `answer` on the `given` numbers, or on fresh `inputs`."""

    def __init__(
        self,
        answer: Function,
        inputs: Inputs,
        mistakes: Sequence[Mistake] = (),
        *,
        given: Any,  # the input that the lesson's own question uses
        question: str,  # with each argument's name in braces
        equation: str = "",
        name: str = "",
    ) -> None:
        super().__init__(answer, inputs, mistakes, equation=equation, name=name)
        self.given: Arguments = given if isinstance(given, tuple) else (given,)
        self.question = question

    def ask(self, arguments: Arguments) -> str:
        texts = (each if isinstance(each, str) else _on_one_line(each) for each in arguments)
        return tr(self.question).format(**dict(zip(self.parameters, texts, strict=True)))


def _on_one_line(value: Any) -> str:
    return " ".join(as_text(value).split()).replace("[ ", "[")
