"""python -m benchmarks.reading: `read_data` beside pandas, in CPU time with their imports."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

OURS = "from mathlearn import read_data; read_data(path, 'c0', 'c1')"
PANDAS = "import pandas; pandas.read_csv(path)"
TIME = "from time import process_time as now; start = now(); {}; print(now() - start)"
MEMORY = "import tracemalloc as t; t.start(); {}; print(t.get_traced_memory()[1] / 1e6)"


def measure(how: str, code: str, path: Path, repeats: int) -> float:
    # NumPy is loaded first for both: a lesson has it before it reads a file.
    program = f"import numpy; path = {str(path)!r}; {how.format(code)}"
    # -E lets the first run keep bytecode, which an installed package has.
    command = [sys.executable, "-E", "-X", f"pycache_prefix={path.parent}", "-c", program]
    runs = (subprocess.check_output(command) for _ in range(repeats))
    return min(map(float, runs))


def report() -> None:
    print("| rows × columns | ours, s | pandas, s | ratio | our peak, MB |\n|---|---|---|---|---|")
    sizes = [(100_000, 2, 6), (100_000, 10, 6), (100_000, 10, 17), (400_000, 10, 6)]
    for rows, columns, digits in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "table.csv")
            table = np.random.default_rng(0).normal(50, 20, (rows, columns))
            names = ",".join(f"c{j}" for j in range(columns))
            np.savetxt(path, table, fmt=f"%.{digits}g", delimiter=",", header=names, comments="")
            ours, theirs = measure(TIME, OURS, path, 5), measure(TIME, PANDAS, path, 5)
            peak = measure(MEMORY, OURS, path, 1)
        size = f"{rows:,} × {columns}, {digits} digits"
        print(f"| {size} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} | {peak:.0f} |")


if __name__ == "__main__":
    report()
