"""How check behaves, whatever the exercise, and that the catalogue agrees with itself."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from test_check_answers import SGD, G, R, written

from mathlearn.exercises import EXERCISES, check, describe_error
from mathlearn.exercises.attempt import attempt
from mathlearn.exercises.diagnosis import diagnose, same_numbers


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_exercise_is_not_attempted_yet(name):
    for body in ("raise NotImplementedError", "raise NotImplementedError('to do')\nreturn 1"):
        feedback = check(written(name, body))
        assert str(feedback) == repr(feedback) == f"{name}: not attempted yet."
        assert not feedback.passed and not feedback


@pytest.mark.parametrize("body", ["...", "pass", "'''A docstring.'''", "'''Both.'''\n..."])
def test_an_empty_body_is_not_attempted_yet(body):
    assert "not attempted yet" in str(check(written("powers", body)))


def gradient(X, y, theta):
    raise NotImplementedError


def test_calling_an_untouched_exercise_points_at_that_one():
    def step(X, y, theta, eta):
        return theta - eta * gradient(X, y, theta)

    assert "in gradient, `raise NotImplementedError`" in str(check(step))


def test_an_exception_is_reported_at_the_learners_line_not_inside_numpy():
    function = written("normal_equation", "A = np.zeros((2, 2))\nreturn inv(A)")
    with pytest.raises(np.linalg.LinAlgError) as caught:
        function(np.ones((3, 2)), np.ones(3))
    sentence = "Line 4, in normal_equation, `return inv(A)`, raised LinAlgError: Singular matrix."
    assert describe_error(caught.value, function) == sentence
    assert sentence in check(function, seed=0).paragraphs


def test_an_error_outside_the_function_has_no_line():
    assert describe_error(ValueError("a\nb"), gradient) == "Your function raised ValueError: a b."


def test_exit_is_reported_but_an_interrupt_gets_through():
    assert "raised SystemExit" in str(check(written("loss", "raise SystemExit")))
    with pytest.raises(KeyboardInterrupt):
        check(written("loss", "raise KeyboardInterrupt"))


def test_the_example_is_the_smallest_input_that_fails():
    seen = []
    function = written("loss", R + "seen.append(r)\nreturn r @ r / (2 * m) + (m > 3)")
    function.__globals__["seen"] = seen
    lines = check(function, seed=0).example.splitlines()
    r = next(r for r in seen if len(r) == 4)
    assert [line.split(":")[0] for line in lines].index("y") == 4
    assert [float(line.split()[1]) for line in lines[-2:]] == [r @ r / 8, r @ r / 8 + 1]


def test_inputs_are_fresh_and_of_several_shapes():
    seen = []

    def loss(X, y, theta):
        seen.append(X)
        return 0

    check(loss)
    first = seen[-1]
    check(loss)
    assert not np.array_equal(first, seen[-1])
    assert len({X.shape for X in seen}) > 4
    assert all(len(X) != X.shape[1] and (X[:, 0] == 1).all() for X in seen)


def test_prints_and_warnings_are_held_back_and_shown_with_the_example(capsys):
    noisy = "print('hello')\nnp.log(-y @ y)\n"
    with warnings.catch_warnings(action="error"), np.errstate(all="raise"):
        assert check(written("gradient", f"{noisy}return {G}")).passed
        example = check(written("gradient", f"{noisy}return 3 * {G}"), seed=0).example
    assert "hello" in example and "RuntimeWarning: invalid value" in example
    assert capsys.readouterr() == ("", "")


def test_shuffled_rows_are_pointed_out():
    shuffle = "order = rng.permutation(m)\nX, y = X[order], y[order]\n"
    update = SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i]")
    function = written("sgd_epoch", shuffle + update)
    function.__globals__["rng"] = np.random.default_rng(0)
    assert "same input gave different answers" in str(check(function, seed=0))


@pytest.mark.parametrize(
    "value", ["'1.5'", "{1: 2}", "(theta, 1)", "(t for t in theta)", "[]", "1j", "10**999", "..."]
)
def test_an_answer_that_is_not_numbers_is_shown(value):
    assert "yours:" in check(written("loss", f"return {value}"), seed=0).example


@pytest.mark.parametrize(
    "body", ["raise ValueError('<img src=x>')", "return '<img src=x>'", "print('<img>'); return 1"]
)
def test_the_learners_text_stays_text_in_html(body):
    page = check(written("loss", body), seed=0)._repr_html_()
    assert "<img" not in page and "&lt;img" in page


@pytest.mark.parametrize("function", [lambda X, y: 0, lambda theta, X, y: X @ theta])
def test_missing_or_reordered_arguments_are_named(function):
    function.__name__ = "loss"
    assert "in this order: `loss(X, y, theta)`" in str(check(function))


def test_anything_but_an_exercise_is_refused():
    with pytest.raises(TypeError, match="function itself"):
        check(1.5)
    with pytest.raises(ValueError, match="No exercise is named sum. The names are: loss, "):
        check(sum)


def test_checking_needs_only_numpy():
    code = "import sys, mathlearn.exercises; print({'matplotlib', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_a_formula_with_no_part_replaced_is_the_answer(exercise):
    for arguments in exercise.inputs(np.random.default_rng(0)):
        np.testing.assert_allclose(
            exercise.formula(*arguments), exercise.answer(*arguments), atol=1e-9
        )


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_every_known_mistake_can_be_seen_and_told_from_the_others(exercise):
    """Two mistakes that behave alike would get the first one's message: give them one message."""
    rng = np.random.default_rng(0)
    inputs, probes = exercise.inputs(rng), exercise.probes(rng)
    for mistake in exercise.mistakes:
        seen = False
        for form in mistake.forms:

            def imitation(*arguments, form=form):
                return exercise.formula(*arguments, **form)

            attempts = [attempt(imitation, arguments) for arguments in inputs]
            if all(same_numbers(a.numbers, exercise.answer(*a.arguments)) for a in attempts):
                continue  # this form picks the right part from each list
            if any(a.error for a in attempts):
                attempts += [attempt(imitation, arguments) for arguments in probes]
            assert diagnose(exercise, attempts) == [mistake.message], form
            seen = True
        assert seen, mistake.message
