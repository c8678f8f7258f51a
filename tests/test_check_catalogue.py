"""Every exercise in the catalogue agrees with itself. A new one is tested as soon as it exists."""

import numpy as np
import pytest

from mathlearn.exercises import EXERCISES, Calculation, Exercise, check
from mathlearn.exercises.catalogue import FILES
from mathlearn.exercises.diagnosis import outcome, suspects
from mathlearn.exercises.exercise import draw
from mathlearn.exercises.paper import agrees, fresh_numbers, wrong_results
from mathlearn.exercises.values import same_numbers

PAPER = [name for name, each in EXERCISES.items() if isinstance(each, Calculation)]
CODE = [name for name in EXERCISES if name not in PAPER]


def rounded(numbers):
    """To three significant digits, as a learner would write them."""
    return np.vectorize(lambda x: x if abs(x - round(x)) < 1e-9 else float(f"{x:.3g}"))(numbers)


def test_no_two_exercises_share_a_name():
    found = {each for file in FILES for each in vars(file).values() if isinstance(each, Exercise)}
    assert sorted(each.name for each in found) == sorted(EXERCISES)
    assert all(name.isidentifier() for name in EXERCISES)


@pytest.mark.parametrize("name", CODE)
def test_the_formula_is_the_answer_and_the_inputs_tell_it_from_a_constant(name):
    exercise = EXERCISES[name]
    for seed in range(5):
        inputs = draw(exercise.inputs, np.random.default_rng(seed))
        answers = [exercise.expected(arguments) for arguments in inputs]
        for arguments, answer in zip(inputs, answers, strict=True):
            assert np.isfinite(answer).all()
            assert same_numbers(outcome(exercise.formula, arguments), answer)
        assert not all(same_numbers(answer, answers[0]) for answer in answers)


@pytest.mark.parametrize("name", CODE)
def test_every_mistake_in_code_shows_and_is_told_from_the_others(name):
    """Two mistakes that behave alike are never named: give them one message that fits both."""
    exercise, shown = EXERCISES[name], set()
    for (mistake,), imitations in suspects(exercise, 1):
        for imitation in imitations[:1]:
            feedback = check(lambda *given, wrong=imitation: wrong(*given), exercise, seed=0)
            if feedback.example:  # otherwise this form picks the right part from each list
                assert [m.message for m in feedback.mistakes] == [mistake.message], feedback
                shown.add(mistake)
    assert [mistake for mistake in exercise.mistakes if mistake not in shown] == []


@pytest.mark.parametrize("name", PAPER)
def test_a_calculation_passes_when_right_to_three_digits(name):
    exercise = EXERCISES[name]
    for seed in (None, 1, 2, 3):
        arguments = exercise.given if seed is None else fresh_numbers(exercise, seed)
        answer = exercise.expected(arguments)
        assert not check(..., name, seed=seed).attempted
        assert check(rounded(answer).tolist(), name, seed=seed).passed
        assert not check(1.1 * answer + np.copysign(0.1, answer), name, seed=seed).passed


@pytest.mark.parametrize("name", PAPER)
def test_a_calculation_asks_for_all_its_numbers_and_has_fresh_ones(name):
    exercise = EXERCISES[name]
    assert [each for each in exercise.parameters if f"{{{each}}}" not in exercise.question] == []
    assert len({exercise.ask(fresh_numbers(exercise, seed)) for seed in range(8)}) >= 3


@pytest.mark.parametrize("name", PAPER)
def test_every_mistake_on_paper_shows_and_is_told_from_the_others(name):
    exercise, shown = EXERCISES[name], set()
    for seed in (None, 1, 2, 3):
        arguments = exercise.given if seed is None else fresh_numbers(exercise, seed)
        for mistake, result in wrong_results(exercise, arguments):
            if not agrees(result, exercise.expected(arguments)):
                named = check(result, name, seed=seed).mistakes
                assert [each.message for each in named] in ([], [mistake.message])
                shown.update(named)
    assert exercise.mistakes
    assert [mistake for mistake in exercise.mistakes if mistake not in shown] == []
