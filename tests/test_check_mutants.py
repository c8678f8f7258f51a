"""Spoil right answers in small ways, and see that the checker never blames the wrong thing."""

import ast
import re
from copy import deepcopy

import numpy as np
import pytest
from answers import defined, source_of
from lessons import LESSONS, tagged
from test_check_answers import RIGHT
from test_check_catalogue import CODE

from mathlearn.exercises import EXERCISES, check, watch
from mathlearn.exercises.attempt import attempt
from mathlearn.exercises.diagnosis import outcome, suspects
from mathlearn.exercises.exercise import draw

MOST_MUTANTS = 12  # of each answer
SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.MatMult],
    ast.Div: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
}


def changes(node, parameters):
    """Other nodes that a learner might write in this one's place."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), []))
            yield from (left, right, ast.BinOp(right, op, left))
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value)
        case ast.Constant(int() | float() as number):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(value, "sum" | "mean" as name):
            yield ast.Attribute(value, "mean" if name == "sum" else "sum", ast.Load())
        case ast.Compare(left, operators, others):
            yield ast.Compare(left, [ast.Lt() for _ in operators], others)
        case ast.Name(name, ast.Load()) if name in parameters:
            yield ast.Name(parameters[parameters.index(name) - 1], ast.Load())
        case ast.FunctionDef(body=[*_, ast.For(), ast.Return()]):
            indented = deepcopy(node)
            indented.body[-2].body.append(indented.body.pop())
            yield indented


def mutants(source, parameters):
    tree = ast.parse(source)
    for position, node in enumerate(ast.walk(tree)):
        for change in changes(node, parameters):
            place = list(ast.walk(tree))[position]
            copy = deepcopy(tree, {id(place): change})
            yield ast.unparse(ast.fix_missing_locations(copy))


def right_answers(name):
    """The lesson's own solution, and the first of those written for the tests."""
    cells = [cell.source for lesson in LESSONS for cell in tagged(lesson, "solution")]
    blocks = [block for cell in cells for block in re.findall(r"```python\n(.*?)```", cell, re.S)]
    solutions = [block for block in blocks if f"def {name}(" in block][:1]
    return solutions + [source_of(name, body) for body in RIGHT.get(name, [])[:1]]


def alike(numbers, other):
    if numbers is None or other is None or numbers.size != other.size:
        return False
    return np.allclose(numbers.ravel(), other.ravel(), rtol=1e-4, atol=1e-6, equal_nan=True)


@pytest.mark.parametrize("name", CODE)
def test_a_verdict_holds_on_inputs_that_the_checker_did_not_see(name, monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0.1)
    exercise, rng = EXERCISES[name], np.random.default_rng(1)
    unseen = [each for _ in range(3) for each in draw(exercise.inputs, rng)]
    probes = draw(exercise.probes, rng)
    for answer in right_answers(name):
        for source in rng.permutation(list(mutants(answer, exercise.parameters)))[:MOST_MUTANTS]:
            function = defined(str(source), name)
            feedback = check(function, seed=0)
            if not (feedback.passed or feedback.mistakes):
                continue
            attempts = [attempt(function, arguments) for arguments in unseen]
            if feedback.passed:
                assert all(alike(a.numbers, exercise.expected(a.arguments)) for a in attempts), (
                    source
                )
                continue
            if any(a.error for a in attempts):
                attempts += [attempt(function, arguments) for arguments in probes]
            with np.errstate(all="ignore"):
                assert any(
                    all(
                        any(alike(a.numbers, outcome(each, a.arguments)) for each in imitations)
                        for a in attempts
                        if a.numbers is not None
                    )
                    for count in range(len(feedback.mistakes), 4)
                    for mistakes, imitations in suspects(exercise, count)
                    if set(feedback.mistakes) <= set(mistakes)
                ), f"{source}\n{feedback}"


LOSS = """
def loss(X, y, theta):
    total = 0
    for i in range(len(y)):
        total += (X[i] @ theta - y[i]) ** 2
    return total / (2 * len(y))
"""
GRADIENT = """
def gradient(X, y, theta):
    r = X @ theta - y
    slopes = np.zeros(len(theta))
    for j in range(len(theta)):
        slopes[j] = np.sum(r * X[:, j]) / len(y)
    return slopes
"""

# The changed line of each mutant that earns a diagnosis, and the diagnosis that is true of it.
JUDGED = {
    "loss": {
        "return total / (2 * len(y))": "one_row",
        "total = (X[i] @ theta - y[i]) ** 2": "one_row",
        "return total": "factor_2 no_m",
        "total += (X[i] @ theta - y[i]) * 2": "not_squared",
        "total += X[i] @ theta - y[i]": "not_squared",
        "total += (X[i] @ theta - y[i]) ** 1": "not_squared",
        "return total / (2 / len(y))": "times_m",
        "return total / 2": "no_m",
        "return total / len(y)": "factor_2",
        "return total / (1 * len(y))": "factor_2",
        "total += (X[i] @ theta + y[i]) ** 2": "sign",
        "total += (X[i] * theta - y[i]) ** 2": "star",
    },
    "gradient": {
        "return slopes": "one_parameter",
        "r = X @ theta + y": "sign",
        "r = y - X @ theta": "sign",
        "r = theta @ X - y": "transposed",
        "slopes[j] = np.sum(r * X[:, j])": "no_m",
        "slopes[j] = np.mean(r * X[:, j]) / len(y)": "m_twice",
        "slopes[j] = np.sum(r) / len(y)": "without_x",
    },
}


@pytest.mark.parametrize(("name", "answer"), [("loss", LOSS), ("gradient", GRADIENT)])
def test_each_mutant_is_blamed_for_what_was_done_to_it_or_for_nothing(name, answer):
    lines, blamed = ast.unparse(ast.parse(answer)).splitlines(), {}
    for source in mutants(answer, EXERCISES[name].parameters):
        if mistakes := check(defined(source, name), seed=0).mistakes:
            (changed,) = (line.strip() for line in source.splitlines() if line not in lines)
            blamed[changed] = " ".join(sorted(mistake.label for mistake in mistakes))
    assert blamed == JUDGED[name]
