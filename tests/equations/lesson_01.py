"""Lesson 01's own symbols."""

MEANINGS = {"c": lambda w: 1 + w["h"]}  # any change of unit
