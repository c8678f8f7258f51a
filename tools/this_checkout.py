"""Make the kernels and commands started from here run the checkout, not an installed copy."""

import os
import sysconfig
from pathlib import Path

os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parent.parent)
# As activating the environment would: nbgrader calls other programs by name.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
