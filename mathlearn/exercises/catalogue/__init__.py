"""Every exercise in every file of this folder, by name. Each is beside its known mistakes."""

from importlib import import_module
from pkgutil import iter_modules

from ..exercise import Exercise

FILES = [import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__)]
EXERCISES = {
    each.name: each for file in FILES for each in vars(file).values() if isinstance(each, Exercise)
}
