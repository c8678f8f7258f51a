"""Evaluate the lessons' displayed LaTeX on random data. See docs/writing-lessons.md."""
