"""Lesson 03's own symbols."""

ASSUMPTIONS = {
    "a and b are the slopes": lambda w, rng: dict(zip("ab", w[r"\nabla J"], strict=True)),
}
