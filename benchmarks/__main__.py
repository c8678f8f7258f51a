"""python -m benchmarks [PART[=WHICH] ...]: print the tables of docs/performance.md.

For example, `lessons=03` times one lesson, and `peers=ours` the rows whose names match.
"""

import sys

from . import beyond, functions, reading, sliders, web

PARTS = {
    "functions": functions.report,
    "reading": reading.report,
    "peers": sliders.beside_the_peers,
    "lessons": sliders.every_lesson,
    "beyond": beyond.report,
    "web": web.start_up,
    "web-lessons": web.every_lesson,
}

for argument in sys.argv[1:] or PARTS:
    name, *which = argument.split("=", 1)
    PARTS[name](*which)
    print()
