"""python -m benchmarks [functions] [peers] [lessons]: print the tables of docs/performance.md."""

import sys

from . import functions, sliders

PARTS = {
    "functions": functions.report,
    "peers": sliders.beside_the_peers,
    "lessons": sliders.every_lesson,
}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
    print()
