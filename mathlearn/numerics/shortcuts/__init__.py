"""Short cuts that work only because our loss is quadratic. They save time, and change no result.

Skip them on a first reading. tests/test_descent.py holds each of them to `descend`.
"""
