"""Make the kernels and commands started from here run the checkout, not an installed copy."""

import os
from pathlib import Path

os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parent.parent)
