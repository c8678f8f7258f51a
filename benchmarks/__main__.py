"""python -m benchmarks [functions] [sliders]: print the tables of docs/performance.md."""

import sys

from . import functions, sliders

for name in sys.argv[1:] or ["functions", "sliders"]:
    {"functions": functions, "sliders": sliders}[name].report()
    print()
