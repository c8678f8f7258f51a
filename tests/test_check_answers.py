"""Right and wrong answers to every exercise, spelt as learners spell them."""

import pytest
from answers import defined, written

from mathlearn.exercises import check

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
        "return theta - eta * ml.gradient(X, y, theta)",
    ],
    "should_stop": [
        "return 0 <= previous_loss - new_loss <= tol",
        "if new_loss > previous_loss:\n    return False\nreturn previous_loss - new_loss <= tol",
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
        f"return ml.gradient(X, y, theta) + lam * {FREE}",
        f"g = {G}\ng[1:] += lam * theta[1:]\nreturn g",
        f"return [g + lam * theta[j] * (j > 0) for j, g in enumerate({G})]",
    ],
    "validation_loss": [
        LINE.format("", Z, HALF_MEAN),
        "return np.mean((ml.fit(x_train, y_train).predict(x_valid) - y_valid) ** 2) / 2",
        LINE.format("ddof=1", Z, "r @ r / (2 * len(r))"),
        "line = LinearRegression().fit(x_train[:, None], y_train)\n"
        "return np.mean((line.predict(x_valid[:, None]) - y_valid) ** 2) / 2",
    ],
}

# Wrong gradients, tried in each exercise that needs a gradient.
WRONG_GRADIENTS = {
    "sign": ["X.T @ (y - X @ theta) / m", f"-{G}", "X.T @ (X @ theta + y) / m"],
    "no_m": ["X.T @ (X @ theta - y)", "sum((x @ theta - v) * x for x, v in zip(X, y))"],
    "factor_2": [f"2 * {G}", "(X @ theta - y) @ X / (2 * m)"],
    "broadcast": [
        "X.T @ (X @ theta - y[:, None]) / m",
        "X.T @ (X @ theta.reshape(-1, 1) - y) / m",
        "np.array([np.mean((X @ theta - y[:, None]) * c) for c in X.T])",
    ],
    "wrong_y": [
        "sum((X[i] @ theta - y[i - 1]) * X[i] for i in range(m)) / m",
        "np.array([np.mean((X @ theta - y[j]) * X[:, j]) for j in range(len(theta))])",
    ],
    "transposed": [
        "X @ (X @ theta - y) / m",
        "(X.T @ X @ theta - np.dot(X, y)) / m",
        "(X @ X.T @ theta - X.T @ y) / m",
    ],
    "star": [
        "X.T * (X @ theta - y) / m",
        "X.T @ (X * theta - y) / m",
        "X.T * (X * theta - y) / m",
    ],
    "wrong_count": ["X.T @ (X @ theta - y) / len(theta)", "X.T @ (X @ theta - y) / X.size"],
    "sign & no_m & factor_2": ["2 * X.T @ (y - X @ theta)"],
}
USES_OF_A_GRADIENT = {
    "gradient": "return {}",
    "step": "return theta - eta * ({})",
    "heavy_ball": "return theta - eta * ({}) + " + BALL,
    "ridge_gradient": "return {} + lam * " + FREE,
}

# For each exercise: labels or kinds of findings, joined by &, and bodies that earn them.
WRONG = {
    "loss": {
        "no_m": [R + "return r @ r / 2", R + "return 0.5 * sum(v * v for v in r)"],
        "factor_2": [R + "return np.mean(r**2)", R + "return r @ r / m / 4"],
        "no_m & factor_2": [R + "return r @ r"],
        "times_m": [R + "return r @ r / 2 * m", R + "return 1 / 2 * m * sum(r**2)"],
        "sign": [R + "return -r @ r / 2 / m", "return np.mean((X @ theta + y)**2) / 2"],
        "broadcast": [
            "return np.mean((X @ theta - y[:, None]) ** 2) / 2",
            "return np.sum((X @ theta.reshape(-1, 1) - y) ** 2) / (2 * m)",
        ],
        "star": [
            "return np.sum((X * theta - y) ** 2) / (2 * m)",
            "return np.mean((theta * X - y[:, None]) ** 2) / 2",
        ],
        "not_summed": [R + "return r.T * r / (2 * m)", R + "return r**2 / 2 / m"],
        "wrong_y": [
            "return sum((x @ theta - y[0]) ** 2 for x in X) / (2 * m)",
            "return sum((X[i] @ theta - y[i - 1]) ** 2 for i in range(m)) / (2 * m)",
        ],
        "not_squared": [R + "return r.mean() / 2"],
        "sum_squared": [R + "return sum(r) ** 2 / (2 * m)"],
        "only_a_line & assumed_ones": [
            "return np.mean((theta[0] + theta[1] * X[:, 1] - y) ** 2) / 2"
        ],
    },
    "gradient": {
        "only_a_line & assumed_ones": [
            "r = theta[0] + theta[1] * X[:, 1] - y\nreturn [r.mean(), (r * X[:, 1]).mean()]"
        ],
        "without_x": [R + "return r.mean()", R + "return [sum(r) / m for _ in theta]"],
    },
    "step": {
        "one_by_one": [
            EACH_THETA.format("t[j] -= eta * np.mean((X @ t - y) * X[:, j])"),
            "theta = list(theta)\nfor j in reversed(range(len(theta))):\n"
            f"    theta[j] = theta[j] - eta * ({G})[j]\nreturn theta",
        ],
        "one_by_one & no_m": [EACH_THETA.format("t[j] -= eta * (X @ t - y) @ X[:, j]")],
        "in_place": [
            f"theta -= eta * {G}\nreturn theta",
            f"new = theta\nnew[:] = theta - eta * {G}\nreturn new.copy()",
        ],
        "one_by_one & in_place": [
            f"for j in range(len(theta)):\n    theta[j] -= eta * ({G})[j]\nreturn theta"
        ],
        "no_return & in_place": [f"theta -= eta * {G}"],
        "sign": [f"return theta + eta * {G}"],
        "broadcast": [
            f"return theta - eta * ({G})[:, None]",
            f"theta = theta.reshape(-1, 1)\nreturn theta - eta * {G}",
        ],
        "no_eta": [f"return theta - {G}"],
        "only_the_change": [f"return eta * {G}", f"return -eta * {G}"],
    },
    "should_stop": {
        "rising_loss": [
            "return abs(previous_loss - new_loss) <= tol",
            "return -tol <= new_loss - previous_loss <= tol",
            "return previous_loss - new_loss <= tol",
            "return new_loss + tol >= previous_loss",
        ],
        "rising_loss & exactly_tol": [
            "return abs(new_loss - previous_loss) < tol",
            "return previous_loss - new_loss < tol",
        ],
        "sign": [
            "return 0 <= new_loss - previous_loss <= tol",
            "return new_loss - previous_loss <= tol",
        ],
        "no_change": ["return 0 < previous_loss - new_loss <= tol"],
        "no_return": ["if 0 <= previous_loss - new_loss <= tol:\n    return True"],
    },
    "standardise": {
        "own_scaling": [
            "return (x_new - x_new.mean(0)) / x_new.std(0)",
            "return StandardScaler().fit_transform(x_new)",
            "return (x_new - x_new.mean(0)) / x_train.std(0)",
            "return (x_new - x_train.mean(0)) / x_new.std(0)",
        ],
        "wrong_axis": [
            "return (x_new - x_train.mean()) / x_train.std()",
            "return (x_new - x_train.mean(1)) / x_train.std(1)",
        ],
        "sample_spread": ["return (x_new - x_train.mean(0)) / x_train.std(0, ddof=1)"],
        "sign": [
            "return (x_train.mean(0) - x_new) / x_train.std(0)",
            "return (x_train.mean(0) + x_new) / x_train.std(0)",
        ],
        "broadcast": ["return (x_new - x_train.mean(0)[:, None]) / x_train.std(0)[:, None]"],
        "in_place": ["x_new -= x_train.mean(0)\nreturn x_new / x_train.std(0)"],
    },
    "residuals": {
        "broadcast": [
            "return X @ theta - y",
            "return X @ theta - y.reshape(-1, 1)",
            "return X @ theta[:, None] - y",
            "return (X.dot(theta) - y).ravel()",
        ],
        "sign": ["return y.ravel() - X @ theta", "return X @ theta + y.flatten()"],
        "sign & broadcast": ["return y - X @ theta"],
        "star": ["return X * theta - y", "return theta * X - y.ravel()"],
        "only_shape": ["return X @ theta[:, None] - y.reshape(-1, 1)"],
    },
    "powers": {
        "overflow": [
            "return np.column_stack([x**k for k in range(degree + 1)])",
            "return np.vander(x, degree + 1, increasing=True).astype(float)",
            "return [[float(v**k) for k in range(degree + 1)] for v in x]",
        ],
        "overflow & reversed": ["return np.vander(x, degree + 1)"],
        "highest_power": ["return x[:, None] ** np.arange(float(degree))"],
        "no_ones": ["return x[:, None] ** np.arange(1.0, degree + 1)"],
        "transposed": ["return [(1.0 * x) ** k for k in range(degree + 1)]"],
        "caret": ["return np.column_stack([x ^ k for k in range(degree + 1)])"],
    },
    "normal_equation": {
        "Xy": ["return solve(X.T @ X, X @ y)", "return inv(X.T.dot(X)).dot(X).dot(y)"],
        "XXT": ["return solve(X @ X.T, X.T @ y)", "return inv(X @ X.T) @ X.T @ y"],
        "Xy & XXT": ["return solve(X @ X.T, X @ y)"],
        "star": [
            "return inv(X.T * X) * X.T * y",
            "return solve(X.T * X, X.T * y)",
            "return solve(X.T @ X, X.T * y)",
            "return inv(X.T @ X) * (X.T @ y)",
        ],
        "no_m": ["return solve(X.T @ X / m, X.T @ y)", "return solve(X.T@X, X.T@y / m)"],
        "factor_2": ["return solve(2 * X.T @ X, X.T @ y)", "return 2 * np.linalg.pinv(X) @ y"],
        "sign": ["return solve(X.T @ X, -X.T @ y)", "return -np.linalg.pinv(X) @ y"],
        "np_mat": ["X = np.mat(X)\nreturn (X.T * X).I", "from numpy import mat"],
    },
    "best_eta": {
        "no_m": [MU.format("X.T @ X"), MU.format("sum(np.outer(x, x) for x in X)")],
        "limit": [MU.format("X @ X.T / m"), "return 2 * m / np.linalg.norm(X, 2) ** 2"],
        "factor_2": [MU.format("2 * X.T @ X / m"), MU.format("X.T @ X / (2 * m)")],
        "sign": ["mu = np.linalg.eigvalsh(X.T @ X / m)\nreturn 2 / (mu[-1] - mu[0])"],
        "unsorted": ["mu = np.linalg.eig(X.T @ X / m)[0]\nreturn 2 / (mu[0] + mu[-1])"],
        "star": [MU.format("X.T * X / m"), MU.format("np.multiply(X, X.T) / m")],
    },
    "sgd_epoch": {
        "stale_theta": [
            "f = X @ theta\n" + SGD.format("theta = theta - eta * (f[i] - y[i]) * X[i]"),
            R + SGD.format("theta = theta - eta * r[i] * X[i]"),
            f"return theta - eta * {G}",
        ],
        "wrong_y": [
            SGD.format("theta = theta - eta * (X[i] @ theta - y[0]) * X[i]"),
            SGD.format("theta = theta - eta * (X[i] @ theta - y[i - 1]) * X[i]"),
            SGD.format("theta = theta - eta * (X[i] @ theta - y) * X[i]"),
            SGD.format(
                "theta = [t - eta * (X[i] @ theta - y[j]) * X[i, j] for j, t in enumerate(theta)]"
            ),
        ],
        "one_by_one": [
            "theta = theta.copy()\n"
            + SGD.format(
                "for j in range(len(theta)): theta[j] -= eta * (X[i] @ theta - y[i]) * X[i, j]"
            )
        ],
        "sign": [
            SGD.format("theta = theta + eta * (X[i] @ theta - y[i]) * X[i]"),
            SGD.format("theta = theta - eta * (y[i] - X[i] @ theta) * X[i]"),
        ],
        "factor_2": [SGD.format("theta = theta - 2 * eta * (X[i] @ theta - y[i]) * X[i]")],
        "extra_m": [SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i] / m")],
        "star": [SGD.format("theta = theta - eta * (X[i] * theta - y[i]) * X[i]")],
        "broadcast": [
            "theta = theta[:, None]\n"
            + SGD.format("theta = theta - eta * (X[i] @ theta - y[i]) * X[i]")
        ],
        "one_row": [SGD.format("return theta - eta * (X[i] @ theta - y[i]) * X[i]")],
        "in_place": [SGD.format("theta -= eta * (X[i] @ theta - y[i]) * X[i]")],
    },
    "heavy_ball": {
        "momentum_sign": [
            f"return theta - eta * {G} - {BALL}",
            f"return theta - eta * {G} + beta * (previous_theta - theta)",
        ],
        "stale_momentum": [f"theta = theta - eta * {G}\nreturn theta + {BALL}"],
        "stale_momentum & in_place": [f"theta -= eta * {G}\nreturn theta + {BALL}"],
        "wrong_point": [f"theta = theta + {BALL}\nreturn theta - eta * {G}"],
        "one_by_one": [
            EACH_THETA.format(f"t[j] += ({BALL})[j] - eta * np.mean((X @ t - y) * X[:, j])")
        ],
    },
    "ridge_gradient": {
        "intercept_penalised": [
            f"return {G} + lam * theta",
            "return (X.T @ X / m + lam * np.eye(len(theta))) @ theta - X.T @ y / m",
        ],
        "intercept_penalised & extra_m": [R + "return (X.T @ r + lam * theta) / m"],
        "factor_2": [f"return {G} + 2 * lam * {FREE}"],
        "penalty_sign": [f"return {G} - lam * {FREE}"],
        "intercept_frozen": [f"g = {G} + lam * theta\ng[0] = 0\nreturn g"],
        "in_place": [f"g = {G}\ntheta[0] = 0\nreturn g + lam * theta"],
    },
    "validation_loss": {
        "own_scaling": [
            LINE.format("", "(x_valid - x_valid.mean()) / x_valid.std()", HALF_MEAN),
            LINE.format("ddof=1", "(x_valid - x_valid.mean()) / x_valid.std(ddof=1)", HALF_MEAN),
            LINE.format("", "(x_valid - mean) / x_valid.std()", HALF_MEAN),
        ],
        "unscaled": [LINE.format("", "x_valid", HALF_MEAN)],
        "factor_2": [LINE.format("", Z, "np.mean(r**2)")],
        "no_m": [LINE.format("", Z, "r @ r / 2")],
        "wrong_count": [LINE.format("", Z, "r @ r / 2 / len(x_train)")],
        "broadcast": [LINE.format("", f"({Z})[:, None]", HALF_MEAN)],
        "fitted_on_validation": [
            "line = np.polyfit(x_valid, y_valid, 1)\n"
            "return np.mean((np.polyval(line, x_valid) - y_valid) ** 2) / 2"
        ],
    },
}

LOOP = "g = np.zeros(len(theta))\nfor j in range(len(theta)):\n    g[j] = r @ X[:, j] / m\n"
ONES = "X = np.c_[np.ones(m), X]\n"
POOLED = LINE.replace("x_train.mean(), x_train.std({0})", "{0}.mean(), {0}.std()")
MORE_WRONG = [
    # These once got a false diagnosis.
    ("gradient", "one_parameter", R + LOOP + "    return g"),
    ("gradient", "one_column", R + LOOP + "    return g[j]"),
    ("step", "one_parameter", R + LOOP + "    return theta - eta * g"),
    ("loss", "sum_squared", R + "return np.mean(r) ** 2 / 2"),
    ("loss", "not_squared", R + "return np.sum(r * 2) / (2 * m)"),
    ("loss", "not_squared", R + "return np.mean(r * 2)"),
    # These once passed.
    ("should_stop", "trap", "fall = previous_loss - new_loss\nreturn not (fall < 0 or fall > tol)"),
    ("loss", "assumed_ones", "return np.mean((theta[0] + X[:, 1:] @ theta[1:] - y) ** 2) / 2"),
    ("gradient", "assumed_ones", R + "return np.r_[r.sum(), r @ X[:, 1:]] / m"),
    ("validation_loss", "trap", POOLED.format("x_valid", Z, HALF_MEAN)),
    ("validation_loss", "trap", POOLED.format("np.r_[x_train, x_valid]", Z, HALF_MEAN)),
    ("step", "helper", "return ml.step(X, y, theta, eta)"),
    ("step", "helper", "return ml.gradient_descent(X, y, eta, 1, start=theta).theta"),
    ("loss", "helper", "helper = ml.loss\nreturn float(helper(X, y, theta))"),
    ("normal_equation", "helper", "return ml.least_squares(X, y).theta"),
    ("ridge_gradient", "helper", "return ml.gradient(X, y, theta, ridge=lam)"),
    # Slips.
    ("ridge_gradient", "short_penalty", f"return {G} + lam * theta[1:]"),
    ("scaled_loss", "caret", "return c ^ 2 * J"),
    ("scaled_loss", "not_callable", "return c(c * J)"),
    ("step", "earlier_function", "return theta - eta * gradient(X, y, theta)"),
    ("step", "undefined", f"return theta - alpha * {G}"),
    ("loss", "extra_ones", ONES + R + "return r @ r / (2 * m)"),
    ("loss", "extra_ones", "return np.mean((theta[0] + X @ theta[1:] - y) ** 2) / 2"),
    ("step", "extra_ones", ONES + f"return theta - eta * {G}"),
    ("normal_equation", "extra_ones", ONES + "return solve(X.T @ X, X.T @ y)"),
    ("gradient", "all_columns", R + "return np.sum(X.T * r) / m"),
    ("step", "all_columns", R + "return theta - eta * np.mean(X.T * r)"),
    ("loss", "norm", R + "return np.linalg.norm(r) / (2 * m)"),
    ("standardise", "range", "return (x_new - x_train.mean(0)) / np.ptp(x_train, axis=0)"),
    ("loss", "no_axis", "return np.mean((np.sum(X * theta) - y) ** 2) / 2"),
    ("gradient", "no_axis", "return X.T @ (np.sum(X * theta) - y) / m"),
    (
        "loss",
        "only_a_line",
        "a, b = theta\nreturn np.mean((a * X[:, 0] + b * X[:, 1] - y) ** 2) / 2",
    ),
    ("gradient", "only_a_line", R + "return [r @ X[:, 0] / m, r @ X[:, 1] / m]"),
    ("normal_equation", "square_only", "return solve(X, y)"),
    ("normal_equation", "square_only", "return inv(X) @ y"),
    ("loss", "float_of_array", "r = (X @ theta - y)[:, None]\nreturn float(r.T @ r) / (2 * m)"),
    ("gradient", "np_matrix", "X, theta = np.matrix(X), np.matrix(theta)\nreturn X * theta - y"),
    (
        "sgd_epoch",
        "one_row",
        "i = (m + 1) // 3\nreturn ml.step(X[i : i + 1], y[i : i + 1], theta, eta)",
    ),
]

RIGHT_CASES = [(name, body) for name, bodies in RIGHT.items() for body in bodies]
WRONG_CASES = (
    [
        (name, words, body)
        for name, mistakes in WRONG.items()
        for words, bodies in mistakes.items()
        for body in bodies
    ]
    + [
        (name, words, use.format(gradient))
        for name, use in USES_OF_A_GRADIENT.items()
        for words, gradients in WRONG_GRADIENTS.items()
        for gradient in gradients
    ]
    + MORE_WRONG
)


@pytest.mark.parametrize(("name", "body"), RIGHT_CASES)
def test_a_right_answer_passes_in_the_same_words_every_time(name, body):
    first, second = (check(written(name, body), seed=seed) for seed in (0, 1))
    assert first.passed, first
    assert (str(first), first._repr_html_()) == (str(second), second._repr_html_())


SHAPES = {"one_number", "many_numbers", "shape"}


def causes(feedback):
    """What the feedback blames, apart from what it merely saw."""
    seen = {"error", "reread", "example", *SHAPES}
    return sorted(
        f.mistake.label if f.mistake else f.kind for f in feedback.findings if f.kind not in seen
    )


@pytest.mark.parametrize(("name", "labels", "body"), WRONG_CASES)
def test_a_mistake_is_named_and_no_other_is(name, labels, body, seed=0):
    feedback = check(written(name, body), seed=seed)
    assert not feedback.passed
    assert causes(feedback) == sorted(labels.split(" & ")), feedback
    assert feedback.example or labels == "helper"
    assert not SHAPES & set(feedback.kinds[1:])


@pytest.mark.parametrize(("name", "labels", "body"), MORE_WRONG)
def test_a_right_formula_is_not_sent_to_its_equation(name, labels, body):
    in_formula = {"sum_squared", "not_squared", "assumed_ones", "all_columns", "norm", "range"}
    in_formula |= {"only_a_line", "square_only"}
    assert ("reread" in check(written(name, body), seed=0).kinds) == (labels in in_formula)


def test_a_variable_of_the_notebook_is_named_and_not_taken_for_a_factor():
    source = "def loss(X, y, theta):\n    return np.sum((X @ theta - y) ** 2) / (2 * m)"
    for m in (1, 2, 20):
        assert causes(check(defined(source, "loss", m=m))) == ["global"]


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize("body", ["return 0", "return True", "return [1.0, 2.0]"])
def test_a_constant_cannot_pass(name, body):
    assert not check(written(name, body), seed=0).passed


@pytest.mark.parametrize("name", RIGHT)
def test_slips_of_python_are_named_in_every_exercise(name):
    for instead in ("answer =", "print(1); _ ="):
        body = RIGHT[name][0].replace("return", instead)
        assert causes(check(written(name, body), seed=0)) == ["no_return"]
    assert causes(check(written(name, "return np.mat([1])"), seed=0)) == ["np_mat"]
    below = check(written(name, "raise NotImplementedError\n" + RIGHT[name][0]))
    assert below.kinds == ["below_raise"]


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
    assert not feedback.passed and not feedback.mistakes
    assert feedback.example
