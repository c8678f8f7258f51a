"""Right and wrong answers to every exercise, spelt as learners spell them."""

import linecache
import re
import textwrap

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from mathlearn.exercises import EXERCISES, check

pytestmark = pytest.mark.filterwarnings("error")  # none may escape into a notebook

G = "X.T @ (X @ theta - y) / m"
R = "r = X @ theta - y\n"
SGD = "for i in range(m):\n    {}\nreturn theta"
EACH_THETA = "t = theta.copy()\nfor j in range(len(t)):\n    {}\nreturn t"
MU = "mu = np.linalg.eigvalsh({})\nreturn 2 / (mu.max() + mu.min())"
BALL = "beta * (theta - previous_theta)"
FREE = "np.r_[0, theta[1:]]"
LINE = (
    "mean, spread = x_train.mean(), x_train.std({0})\n"
    "b, a = np.polyfit((x_train - mean) / spread, y_train, 1)\n"
    "r = a + b * {1} - y_valid\nreturn {2}"
)
Z, HALF_MEAN = "(x_valid - mean) / spread", "np.mean(r**2) / 2"


def written(name, body):
    """The function that a notebook cell with this body defines."""
    exercise = EXERCISES[name]
    prelude = "m = len(X)\n" if "X" in exercise.parameters else ""
    source = f"def {exercise.signature}:\n" + textwrap.indent(prelude + body, "    ")
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    notebook = {"np": np, "inv": np.linalg.inv, "solve": np.linalg.solve}
    notebook |= {"LinearRegression": LinearRegression, "StandardScaler": StandardScaler}
    exec(compile(source, file, "exec"), notebook)
    return notebook[name]


RIGHT = {
    "loss": [
        R + "return r @ r / (2 * m)",
        "return sum((sum(a * t for a, t in zip(x, theta)) - v) ** 2 for x, v in zip(X, y)) / 2 / m",
        "r = y[:, None] - X @ theta[:, None]\nreturn r.T @ r / (2 * m)",
    ],
    "gradient": [
        f"return {G}",
        R + "return [sum(r[i] * X[i][j] for i in range(m)) / m for j in range(len(theta))]",
        "X = np.asmatrix(X)\nreturn X.T * (X * theta[:, None] - y[:, None]) / m",
        "J = lambda t: np.mean((X @ t - y) ** 2) / 2\n"
        "return [(J(theta + h) - J(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))]",
    ],
    "step": [
        f"return theta - eta * {G}",
        EACH_THETA.format("t[j] += eta * np.mean((y - X @ theta) * X[:, j])"),
        f"return tuple(theta - eta * {G})",
    ],
    "should_stop": [
        "return 0 <= previous_loss - new_loss <= tol",
        "if new_loss > previous_loss:\n    return False\nreturn new_loss >= previous_loss - tol",
        "return np.logical_and(new_loss <= previous_loss, abs(new_loss - previous_loss) <= tol)",
    ],
    "standardise": [
        "return (x_new - x_train.mean(axis=0)) / x_train.std(axis=0)",
        "return StandardScaler().fit(x_train).transform(x_new)",
        "return [[(v - c.mean()) / c.std() for v, c in zip(x, x_train.T)] for x in x_new]",
    ],
    "residuals": [
        "return X @ theta - y.ravel()",
        "return ((X @ theta)[:, None] - y.reshape(-1, 1))[:, 0]",
        "return [x @ theta - v for x, v in zip(X, y.flat)]",
    ],
    "powers": [
        "return np.vander(x.astype(float), degree + 1, increasing=True)",
        "return x[:, None] ** np.arange(degree + 1.0)",
        "return [[v**k for k in range(degree + 1)] for v in x.tolist()]",
    ],
    "normal_equation": [
        "return solve(X.T @ X, X.T @ y)",
        "return inv(X.T @ X) @ X.T @ y.reshape(-1, 1)",
        "return LinearRegression(fit_intercept=False).fit(X, y).coef_",
    ],
    "best_eta": [
        MU.format("X.T @ X / m"),
        "s = np.linalg.svd(X)[1]\nreturn 2 * m / (s[0] ** 2 + s[-1] ** 2)",
        "mu = np.linalg.eigvals(X.T @ X / m + 0j)\nreturn 2 / (max(mu) + min(mu))",
    ],
    "sgd_epoch": [
        SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i]"),
        "theta = theta.copy()\n" + SGD.format("theta += eta * (y[i] - theta.dot(X[i])) * X[i]"),
        "for x, v in zip(X, y):\n    r = sum(x * theta) - v\n"
        "    theta = [t - eta * r * a for t, a in zip(theta, x)]\nreturn theta",
    ],
    "heavy_ball": [
        f"return theta - eta * {G} + {BALL}",
        f"return list((1 + beta) * theta - beta * previous_theta - eta * {G})",
        f"velocity = {BALL} - eta * {G}\nreturn (theta + velocity)[:, None]",
    ],
    "ridge_gradient": [
        f"return {G} + lam * {FREE}",
        f"g = {G}\ng[1:] += lam * theta[1:]\nreturn g",
        f"return [g + lam * theta[j] * (j > 0) for j, g in enumerate({G})]",
    ],
    "validation_loss": [
        LINE.format("", Z, HALF_MEAN),
        LINE.format("ddof=1", Z, "r @ r / (2 * len(r))"),
        "line = LinearRegression().fit(x_train[:, None], y_train)\n"
        "return np.mean((line.predict(x_valid[:, None]) - y_valid) ** 2) / 2",
    ],
}

# Wrong gradients, tried in each exercise that needs a gradient.
WRONG_GRADIENTS = {
    "sign is flipped": ["X.T @ (y - X @ theta) / m", f"-{G}", "X.T @ (X @ theta + y) / m"],
    "1/m is missing": ["X.T @ (X @ theta - y)", "sum((x @ theta - v) * x for x, v in zip(X, y))"],
    "factor of 2": [f"2 * {G}", "(X @ theta - y) @ X / (2 * m)"],
    "broadcast": [
        "X.T @ (X @ theta - y[:, None]) / m",
        "X.T @ (X @ theta.reshape(-1, 1) - y) / m",
        "np.array([np.mean((X @ theta - y[:, None]) * c) for c in X.T])",
    ],
    "wrong sample's y": [
        "sum((X[i] @ theta - y[i - 1]) * X[i] for i in range(m)) / m",
        "np.array([np.mean((X @ theta - y[j]) * X[:, j]) for j in range(len(theta))])",
    ],
    "not Xr, Xy or XXᵀ": [
        "X @ (X @ theta - y) / m",
        "(X.T @ X @ theta - np.dot(X, y)) / m",
        "(X @ X.T @ theta - X.T @ y) / m",
    ],
    "as `*` does": [
        "X.T * (X @ theta - y) / m",
        "X.T @ (X * theta - y) / m",
        "X.T * (X * theta - y) / m",
    ],
    "wrong count": ["X.T @ (X @ theta - y) / len(theta)", "X.T @ (X @ theta - y) / X.size"],
    "sign is flipped & 1/m is missing & factor of 2": ["2 * X.T @ (y - X @ theta)"],
}
USES_OF_A_GRADIENT = {
    "gradient": "return {}",
    "step": "return theta - eta * ({})",
    "heavy_ball": "return theta - eta * ({}) + " + BALL,
    "ridge_gradient": "return {} + lam * " + FREE,
}

# For each exercise: the words of each message expected, joined by &, and bodies that earn them.
WRONG = {
    "loss": {
        "1/m is missing": [R + "return r @ r / 2", R + "return 0.5 * sum(v * v for v in r)"],
        "factor of 2": [R + "return np.mean(r**2)", R + "return r @ r / m / 4"],
        "1/m is missing & factor of 2": [R + "return r @ r"],
        "multiplied by m": [R + "return r @ r / 2 * m", R + "return 1 / 2 * m * sum(r**2)"],
        "sign is flipped": [R + "return -r @ r / 2 / m", "return np.mean((X @ theta + y)**2) / 2"],
        "broadcast": [
            "return np.mean((X @ theta - y[:, None]) ** 2) / 2",
            "return np.sum((X @ theta.reshape(-1, 1) - y) ** 2) / (2 * m)",
        ],
        "as `*` does": [
            "return np.sum((X * theta - y) ** 2) / (2 * m)",
            "return np.mean((theta * X - y[:, None]) ** 2) / 2",
        ],
        "never added up": [R + "return r.T * r / (2 * m)", R + "return r**2 / 2 / m"],
        "wrong sample's y": [
            "return sum((x @ theta - y[0]) ** 2 for x in X) / (2 * m)",
            "return sum((X[i] @ theta - y[i - 1]) ** 2 for i in range(m)) / (2 * m)",
        ],
        "not squared": [R + "return r.mean() / 2", R + "return sum(r) ** 2 / (2 * m)"],
        "Only θ₀ and θ₁": ["return np.mean((theta[0] + theta[1] * X[:, 1] - y) ** 2) / 2"],
    },
    "gradient": {
        "Only θ₀ and θ₁": [
            "r = theta[0] + theta[1] * X[:, 1] - y\nreturn [r.mean(), (r * X[:, 1]).mean()]"
        ],
        "without their x": [R + "return r.mean()", R + "return [sum(r) / m for _ in theta]"],
    },
    "step": {
        "one after another": [
            EACH_THETA.format("t[j] -= eta * np.mean((X @ t - y) * X[:, j])"),
            "theta = list(theta)\nfor j in reversed(range(len(theta))):\n"
            f"    theta[j] = theta[j] - eta * ({G})[j]\nreturn theta",
        ],
        "one after another & 1/m is missing": [
            EACH_THETA.format("t[j] -= eta * (X @ t - y) @ X[:, j]")
        ],
        "`theta` in place": [
            f"theta -= eta * {G}\nreturn theta",
            f"new = theta\nnew[:] = theta - eta * {G}\nreturn new.copy()",
        ],
        "one after another & `theta` in place": [
            f"for j in range(len(theta)):\n    theta[j] -= eta * ({G})[j]\nreturn theta"
        ],
        "`return` & `theta` in place": [f"theta -= eta * {G}"],
        "sign is flipped": [f"return theta + eta * {G}"],
        "broadcast": [
            f"return theta - eta * ({G})[:, None]",
            f"theta = theta.reshape(-1, 1)\nreturn theta - eta * {G}",
        ],
        "learning rate": [f"return theta - {G}"],
        "Return the new θ": [f"return eta * {G}", f"return -eta * {G}"],
    },
    "should_stop": {
        "rising loss for convergence": [
            "return abs(previous_loss - new_loss) <= tol",
            "return -tol <= new_loss - previous_loss <= tol",
            "return previous_loss - new_loss <= tol",
            "return new_loss + tol >= previous_loss",
        ],
        "rising loss for convergence & exactly tol": [
            "return abs(new_loss - previous_loss) < tol",
            "return previous_loss - new_loss < tol",
        ],
        "is flipped": [
            "return 0 <= new_loss - previous_loss <= tol",
            "return new_loss - previous_loss <= tol",
        ],
        "does not change at all": ["return 0 < previous_loss - new_loss <= tol"],
        "`return`": ["if 0 <= previous_loss - new_loss <= tol:\n    return True"],
    },
    "standardise": {
        "their own mean": [
            "return (x_new - x_new.mean(0)) / x_new.std(0)",
            "return StandardScaler().fit_transform(x_new)",
            "return (x_new - x_new.mean(0)) / x_train.std(0)",
            "return (x_new - x_train.mean(0)) / x_new.std(0)",
        ],
        "whole table": [
            "return (x_new - x_train.mean()) / x_train.std()",
            "return (x_new - x_train.mean(1)) / x_train.std(1)",
        ],
        "m − 1": ["return (x_new - x_train.mean(0)) / x_train.std(0, ddof=1)"],
        "sign is flipped": [
            "return (x_train.mean(0) - x_new) / x_train.std(0)",
            "return (x_train.mean(0) + x_new) / x_train.std(0)",
        ],
        "broadcast": ["return (x_new - x_train.mean(0)[:, None]) / x_train.std(0)[:, None]"],
        "`x_new` in place": ["x_new -= x_train.mean(0)\nreturn x_new / x_train.std(0)"],
    },
    "residuals": {
        "broadcast": [
            "return X @ theta - y",
            "return X @ theta - y.reshape(-1, 1)",
            "return X @ theta[:, None] - y",
            "return (X.dot(theta) - y).ravel()",
        ],
        "sign is flipped": ["return y.ravel() - X @ theta", "return X @ theta + y.flatten()"],
        "sign is flipped & broadcast": ["return y - X @ theta"],
        "as `*` does": ["return X * theta - y", "return theta * X - y.ravel()"],
        "shape is (3, 1), not (3,)": ["return X @ theta[:, None] - y.reshape(-1, 1)"],
    },
    "powers": {
        "overflow": [
            "return np.column_stack([x**k for k in range(degree + 1)])",
            "return np.vander(x, degree + 1, increasing=True).astype(float)",
            "return [[float(v**k) for k in range(degree + 1)] for v in x]",
        ],
        "overflow & highest power down": ["return np.vander(x, degree + 1)"],
        "highest power is missing": ["return x[:, None] ** np.arange(float(degree))"],
        "column of ones": ["return x[:, None] ** np.arange(1.0, degree + 1)"],
        "swapped": ["return [(1.0 * x) ** k for k in range(degree + 1)]"],
        "`^`": ["return np.column_stack([x ^ k for k in range(degree + 1)])"],
    },
    "normal_equation": {
        "Xy in place": ["return solve(X.T @ X, X @ y)", "return inv(X.T.dot(X)).dot(X).dot(y)"],
        "XXᵀ in place": ["return solve(X @ X.T, X.T @ y)", "return inv(X @ X.T) @ X.T @ y"],
        "Xy in place & XXᵀ in place": ["return solve(X @ X.T, X @ y)"],
        "as `*` does": [
            "return inv(X.T * X) * X.T * y",
            "return solve(X.T * X, X.T * y)",
            "return solve(X.T @ X, X.T * y)",
            "return inv(X.T @ X) * (X.T @ y)",
        ],
        "1/m is missing": ["return solve(X.T @ X / m, X.T @ y)", "return solve(X.T@X, X.T@y / m)"],
        "factor of 2": ["return solve(2 * X.T @ X, X.T @ y)", "return 2 * np.linalg.pinv(X) @ y"],
        "sign is flipped": ["return solve(X.T @ X, -X.T @ y)", "return -np.linalg.pinv(X) @ y"],
        "removed `np.mat`": ["X = np.mat(X)\nreturn (X.T * X).I", "from numpy import mat"],
    },
    "best_eta": {
        "1/m is missing": [MU.format("X.T @ X"), MU.format("sum(np.outer(x, x) for x in X)")],
        "the limit": [MU.format("X @ X.T / m"), "return 2 * m / np.linalg.norm(X, 2) ** 2"],
        "factor of 2": [MU.format("2 * X.T @ X / m"), MU.format("X.T @ X / (2 * m)")],
        "sign is flipped": ["mu = np.linalg.eigvalsh(X.T @ X / m)\nreturn 2 / (mu[-1] - mu[0])"],
        "do not sort": ["mu = np.linalg.eig(X.T @ X / m)[0]\nreturn 2 / (mu[0] + mu[-1])"],
        "as `*` does": [MU.format("X.T * X / m"), MU.format("np.multiply(X, X.T) / m")],
    },
    "sgd_epoch": {
        "once before the loop": [
            "f = X @ theta\n" + SGD.format("theta = theta - eta * (f[i] - y[i]) * X[i]"),
            R + SGD.format("theta = theta - eta * r[i] * X[i]"),
            f"return theta - eta * {G}",
        ],
        "wrong sample's y": [
            SGD.format("theta = theta - eta * (X[i] @ theta - y[0]) * X[i]"),
            SGD.format("theta = theta - eta * (X[i] @ theta - y[i - 1]) * X[i]"),
            SGD.format("theta = theta - eta * (X[i] @ theta - y) * X[i]"),
            SGD.format(
                "theta = [t - eta * (X[i] @ theta - y[j]) * X[i, j] for j, t in enumerate(theta)]"
            ),
        ],
        "one after another": [
            "theta = theta.copy()\n"
            + SGD.format(
                "for j in range(len(theta)): theta[j] -= eta * (X[i] @ theta - y[i]) * X[i, j]"
            )
        ],
        "sign is flipped": [
            SGD.format("theta = theta + eta * (X[i] @ theta - y[i]) * X[i]"),
            SGD.format("theta = theta - eta * (y[i] - X[i] @ theta) * X[i]"),
        ],
        "factor of 2": [SGD.format("theta = theta - 2 * eta * (X[i] @ theta - y[i]) * X[i]")],
        "divided by m": [SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i] / m")],
        "as `*` does": [SGD.format("theta = theta - eta * (X[i] * theta - y[i]) * X[i]")],
        "broadcast": [
            "theta = theta[:, None]\n"
            + SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i]")
        ],
        "Only one row": [SGD.format("return theta - eta * (X[i] @ theta - y[i]) * X[i]")],
        "`theta` in place": [SGD.format("theta -= eta * (X[i] @ theta - y[i]) * X[i]")],
    },
    "heavy_ball": {
        "momentum's sign": [
            f"return theta - eta * {G} - {BALL}",
            f"return theta - eta * {G} + beta * (previous_theta - theta)",
        ],
        "already taken": [f"theta = theta - eta * {G}\nreturn theta + {BALL}"],
        "already taken & `theta` in place": [f"theta -= eta * {G}\nreturn theta + {BALL}"],
        "wrong point": [f"theta = theta + {BALL}\nreturn theta - eta * {G}"],
        "one after another": [
            EACH_THETA.format(f"t[j] += ({BALL})[j] - eta * np.mean((X @ t - y) * X[:, j])")
        ],
    },
    "ridge_gradient": {
        "intercept is penalised": [
            f"return {G} + lam * theta",
            "return (X.T @ X / m + lam * np.eye(len(theta))) @ theta - X.T @ y / m",
        ],
        "intercept is penalised & divided by m": [R + "return (X.T @ r + lam * theta) / m"],
        "factor of 2": [f"return {G} + 2 * lam * {FREE}"],
        "penalty's sign": [f"return {G} - lam * {FREE}"],
        "whole derivative": [f"g = {G} + lam * theta\ng[0] = 0\nreturn g"],
        "`theta` in place": [f"g = {G}\ntheta[0] = 0\nreturn g + lam * theta"],
    },
    "validation_loss": {
        "their own mean": [
            LINE.format("", "(x_valid - x_valid.mean()) / x_valid.std()", HALF_MEAN),
            LINE.format("ddof=1", "(x_valid - x_valid.mean()) / x_valid.std(ddof=1)", HALF_MEAN),
            LINE.format("", "(x_valid - mean) / x_valid.std()", HALF_MEAN),
        ],
        "their own units": [LINE.format("", "x_valid", HALF_MEAN)],
        "factor of 2": [LINE.format("", Z, "np.mean(r**2)")],
        "1/m is missing": [LINE.format("", Z, "r @ r / 2")],
        "wrong count": [LINE.format("", Z, "r @ r / 2 / len(x_train)")],
        "broadcast": [LINE.format("", f"({Z})[:, None]", HALF_MEAN)],
        "has seen the validation": [
            "line = np.polyfit(x_valid, y_valid, 1)\n"
            "return np.mean((np.polyval(line, x_valid) - y_valid) ** 2) / 2"
        ],
    },
}

RIGHT_CASES = [(name, body) for name, bodies in RIGHT.items() for body in bodies]
WRONG_CASES = [
    (name, words, body)
    for name, mistakes in WRONG.items()
    for words, bodies in mistakes.items()
    for body in bodies
] + [
    (name, words, use.format(gradient))
    for name, use in USES_OF_A_GRADIENT.items()
    for words, gradients in WRONG_GRADIENTS.items()
    for gradient in gradients
]


@pytest.mark.parametrize(("name", "body"), RIGHT_CASES)
def test_a_right_answer_passes_in_the_same_words_every_time(name, body):
    first, second = (check(written(name, body), seed=seed) for seed in (0, 1))
    assert first.passed, first
    assert (str(first), first._repr_html_()) == (str(second), second._repr_html_())


@pytest.mark.parametrize(("name", "words", "body"), WRONG_CASES)
def test_a_mistake_is_named_and_no_other_is(name, words, body, seed=0):
    feedback = check(written(name, body), seed=seed)
    assert not feedback.passed
    *messages, reread = [p for p in feedback.paragraphs if not p.startswith("Line ")]
    assert len(messages) == len(words.split(" & ")), feedback
    for phrase in words.split(" & "):
        assert any(phrase in message for message in messages), feedback
    assert reread == f"Reread equation ({EXERCISES[name].equation})."
    assert set(re.findall(r"\((\d+\.\d+)\)", " ".join(messages))) <= EXERCISES[name].equations


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("body", ["return 0", "return True", "return [1.0, 2.0]"])
def test_a_constant_cannot_pass(name, body):
    assert not check(written(name, body), seed=0).passed


@pytest.mark.parametrize("name", EXERCISES)
def test_a_forgotten_return_and_np_mat_are_named_in_every_exercise(name):
    for instead in ("answer =", "print(1); _ ="):
        body = RIGHT[name][0].replace("return", instead)
        assert "without a `return`" in str(check(written(name, body), seed=0))
    assert "removed `np.mat`" in str(check(written(name, "return np.mat([1])"), seed=0))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("loss", R + "return r @ r / (2 * m) + 0.001"),
        ("loss", R + "return np.mean(r**4) / 2"),
        ("loss", R + "return r @ r / 2 if m < 5 else r @ r / m"),
        ("gradient", f"return 3 * {G}"),
        ("gradient", f"return ({G})[::-1]"),
        ("gradient", "return X @ y @ np.ones(17)"),
        ("step", "return theta"),
        ("sgd_epoch", SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i] ** 2")),
        ("should_stop", "return 0 <= previous_loss - new_loss <= tol * previous_loss"),
        ("normal_equation", "return np.full(X.shape[1], np.nan)"),
    ],
)
def test_an_unknown_mistake_gets_an_example_and_no_diagnosis(name, body):
    feedback = check(written(name, body), seed=0)
    assert not feedback.passed
    assert not {m.message for m in EXERCISES[name].mistakes} & set(feedback.paragraphs)
    assert "expected:" in feedback.example and "yours:" in feedback.example
