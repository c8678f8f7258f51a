"""The columns of the course's own data files, as figures name them in the reader's language."""

from ..data import Data
from ..language import to_translate, tr

COURSE_COLUMNS = {
    to_translate("spend (euros)"),
    to_translate("clicks"),
    to_translate("mpg"),
    to_translate("horsepower"),
    to_translate("weight (lb)"),
    to_translate("displacement (cu in)"),
    to_translate("0-60 mph time (s)"),
    to_translate("year"),
    to_translate("CO2 (ppm)"),
    to_translate("bill length (mm)"),
    to_translate("bill depth (mm)"),
    to_translate("flipper length (mm)"),
    to_translate("body mass (g)"),
}


def column_name(name: str) -> str:
    return tr(name) if name in COURSE_COLUMNS else name


def own_copy(data: Data) -> Data:
    """A copy for a figure, which no later cell can change."""
    if not isinstance(data, Data):
        raise TypeError(tr("A figure needs a data set: pass read_data(path) or Data(x, y)."))
    return Data(data.x, data.y, list(map(column_name, data.x_names)), column_name(data.y_name))
