"""Evaluate the lessons' displayed LaTeX on random data. docs/developing.md lists the notation."""
