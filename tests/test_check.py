"""How check behaves, whatever the exercise."""

import re
import subprocess
import sys
import warnings

import numpy as np
import pytest
from answers import defined, written
from lessons import ROOT
from test_check_answers import RIGHT, SGD, G, R

import mathlearn as ml
from mathlearn.exercises import Calculation, Exercise, Mistake, check, describe_error, watch
from mathlearn.exercises.attempt import MOST_PRINTED, attempt
from mathlearn.exercises.messages import MESSAGES


@pytest.mark.parametrize("name", RIGHT)
def test_an_untouched_exercise_is_not_attempted_yet(name):
    for body in ("raise NotImplementedError", "raise NotImplementedError('to do')", "return ..."):
        feedback = check(written(name, body))
        assert not feedback.attempted and str(feedback) == feedback.heading
        assert not feedback.passed and not feedback


@pytest.mark.parametrize("body", ["...", "pass", "'''A docstring.'''", "'''Both.'''\n..."])
def test_an_empty_body_is_not_attempted_yet(body):
    assert not check(written("powers", body)).attempted


def gradient(X, y, theta):
    raise NotImplementedError


def test_calling_an_untouched_exercise_points_at_that_one():
    def step(X, y, theta, eta):
        return theta - eta * gradient(X, y, theta)

    assert check(step).attempted and "gradient" in check(step).paragraphs[0]


def test_an_exception_is_reported_at_the_learners_line_not_inside_numpy():
    function = written("normal_equation", "A = np.zeros((2, 2))\nreturn inv(A)")
    with pytest.raises(np.linalg.LinAlgError) as caught:
        function(np.ones((3, 2)), np.ones(3))
    sentence = MESSAGES["error_at_line"].format(
        number=4, name="normal_equation", line="return inv(A)", error="LinAlgError: Singular matrix"
    )
    assert describe_error(caught.value, function) == sentence
    assert sentence in check(function, seed=0).paragraphs


def test_an_error_outside_the_function_has_no_line():
    assert describe_error(ValueError("a\nb"), gradient) == MESSAGES["error"].format(
        error="ValueError: a b"
    )


def test_exit_is_reported_but_an_interrupt_gets_through():
    assert "SystemExit" in str(check(written("loss", "raise SystemExit")))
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


def test_the_example_is_the_input_that_raised():
    feedback = check(written("ridge_gradient", f"return {G} + lam * theta[1:]"))
    assert "ValueError" in feedback.paragraphs[0] and "ValueError" in feedback.example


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
    assert all(len(X) != X.shape[1] for X in seen if X.shape[1] > 4)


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
    assert "random" in check(function, seed=0).kinds


@pytest.mark.parametrize(
    "value", ["'1.5'", "{1: 2}", "(theta, 1)", "(t for t in theta)", "[]", "1j", "10**999"]
)
def test_an_answer_that_is_not_numbers_is_shown(value):
    assert MESSAGES["yours"] in check(written("loss", f"return {value}"), seed=0).example


@pytest.mark.parametrize(
    "body", ["raise ValueError('<img src=x>')", "return '<img src=x>'", "print('<img>'); return 1"]
)
def test_the_learners_text_stays_text_in_html(body):
    page = check(written("loss", body), seed=0)._repr_html_()
    assert "<img" not in page and "&lt;img" in page


@pytest.mark.parametrize("function", [lambda X, y: 0, lambda theta, X, y: X @ theta])
def test_missing_or_reordered_arguments_are_named(function):
    function.__name__ = "loss"
    assert check(function).kinds[0] == "signature"


def test_anything_but_an_exercise_is_refused():
    with pytest.raises(TypeError, match="1.5"):
        check(1.5)
    with pytest.raises(ValueError, match="sum.*loss"):
        check(sum)


def test_checking_needs_only_numpy():
    heavy = {"matplotlib", "pandas", "IPython"}
    code = f"import sys, mathlearn.exercises; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


ENDLESS = [
    "while True: pass",
    "i = 0\nwhile i < m:\n    print(X[i] @ theta)",
    "while True:\n    try:\n        np.sum(X)\n    except:\n        pass",
    "return sum(1 for _ in iter(int, 1))",
    "def inner():\n    while True:\n        ml.fit(X[:, 1], y)\nreturn inner()",
]


@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped(body, monkeypatch, capsys):
    monkeypatch.setattr(watch, "SECONDS", 0.05)
    tracer = sys.gettrace()
    feedback = check(written("loss", body))
    assert feedback.kinds == ["endless", "example"] and "OutOfTime" not in str(feedback)
    assert sys.gettrace() is tracer and capsys.readouterr() == ("", "")


def test_a_slow_line_is_not_an_endless_loop(monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0)
    assert check(written("gradient", f"return {G}")).passed


def test_prints_are_capped():
    function = written("loss", "for i in range(5000):\n    print('x' * 300)\nreturn 1")
    assert len(attempt(function, ([1], 2, 3)).printed) == MOST_PRINTED
    assert len(str(check(function))) < 3000


def test_a_one_line_answer_may_be_a_lambda():
    assert check(defined("scaled_loss = lambda J, c: J * c * c", "scaled_loss")).passed


def test_the_helper_itself_does_not_pass():
    for helper in (ml.loss, ml.gradient, ml.step):
        assert check(helper).kinds == ["helper"]


def median(values):
    return np.median(values)


def test_a_teachers_exercise_needs_only_an_answer_and_inputs():
    exercise = Exercise(median, [[1, 9, 2], [4, 1, 7, 20]])
    assert check(lambda v: (sorted(v)[len(v) // 2] + sorted(v)[~(len(v) // 2)]) / 2, exercise)
    assert check(lambda v: sum(v) / len(v), exercise).kinds == ["unknown", "example"]
    assert check(lambda v: v.sort() or median(v), exercise).kinds == ["in_place", "example"]


def test_a_teachers_mistake_is_a_message_and_a_wrong_function():
    mean = Mistake("This is the mean.", np.mean)
    exercise = Exercise(median, lambda rng: rng.normal(size=5), [mean])
    assert check(lambda v: sum(v) / 5, exercise).mistakes == [mean]
    assert check(lambda v: max(v), exercise).mistakes == []


def test_tiny_answers_and_several_results_are_compared_in_earnest():
    tiny = Exercise(lambda x: (1e-9 * x, 1e-9 * x.sum()), lambda rng: rng.normal(size=3))
    assert check(lambda x: (x / 1e9, sum(x) / 1e9), tiny)
    assert not check(lambda x: (x / 1e9, 0), tiny)


def test_a_faulty_exercise_is_refused():
    with pytest.raises(ValueError):
        check(median, Exercise(median, []))
    for make in (
        lambda: Exercise(3, [1]),
        lambda: Mistake(np.mean, "In the wrong order."),
        lambda: check(median, Exercise(lambda x: "text", [1])),
        lambda: check(median, median),
    ):
        with pytest.raises(TypeError):
            make()


FORGOT = Mistake("The sum is not divided.", lambda a, b: [a + b, a * b])
THIRDS = Calculation(
    lambda a, b: [(a + b) / 3, a * b],
    lambda rng: tuple(rng.integers(2, 9, 2)),
    [FORGOT],
    given=(1000, 3),
    question="Find a third of {a} + {b}, and their product.",
)


@pytest.mark.parametrize(
    ("result", "kinds"),
    [
        ([1003 / 3, 3000], []),
        ((334, 3000.0), []),
        (np.array([[334.33], [3000]]), []),
        ([330, 3000], ["close"]),
        ([334, 3001], ["entries"]),
        ([1, 3000], ["entries"]),
        ([1003, 3000], ["like_mistake", "mistake"]),
        ([1, 2], ["unknown"]),
        ([np.nan, np.inf], ["unknown"]),
        (334, ["several_results"]),
        ([334, ...], ["unfinished"]),
        ("334, 3000", ["several_results"]),
    ],
)
def test_a_result_on_paper(result, kinds):
    feedback = check(result, THIRDS)
    assert (feedback.passed, feedback.kinds) == (not kinds, kinds)
    assert "334" not in str(feedback)


def test_an_unfinished_or_mistyped_list_is_not_sent_to_the_equation():
    assert check([1, 3.5, ...], "after_one_step").kinds == ["unfinished"]
    assert check([1, 3.5, 8, 58], "after_one_step").kinds == ["several_results"]


def test_a_seed_asks_again_on_fresh_numbers():
    assert not check([..., ...], THIRDS).attempted
    question = check(..., THIRDS, seed=4).findings[0]
    assert question == check(None, THIRDS, seed=4).findings[0]
    a, b = map(int, re.findall(r"\d+", question.text))
    assert check([(a + b) / 3, a * b], THIRDS, seed=4)
    assert not check([(a + b) / 3, a * b], THIRDS)
    assert check([1, 2], THIRDS, given=(1, 2))


def test_the_manuals_examples_run():
    manual = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
    names, results = {}, []
    for block in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        *lines, last = block.splitlines()
        exec("\n".join(lines), names)
        results.append(eval(last, names))
    assert [each.passed for each in results] == [False, True, False, False, True]
    assert [len(each.mistakes) for each in results] == [1, 0, 0, 1, 0]
    assert str(results[0]).partition("\n    ")[0] in manual
