"""Put a widget in a cell's output with a still behind it, and free it when the cell runs again."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from struct import unpack
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .stills import SHARPNESS

KeepStill = Callable[[bytes | None, str], None]

_shown: defaultdict[str, list[tuple[str, widgets.Widget]]] = defaultdict(list)  # by cell


def show(
    view: widgets.Widget, still: bytes | None, description: str, live: bool = True
) -> KeepStill:
    """One output with both forms: a running notebook takes the widget, any other reader the PNG.

    `live` records that it has controls. Returns a function that takes a newer still and
    description, for when the notebook is saved.
    """
    output = _output(still, description)
    version = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    forms = output["data"] | {"application/vnd.jupyter.widget-view+json": version}
    _replace_earlier_runs(view)
    display(forms, metadata=output["metadata"] | {"mathlearn": {"live": live}}, raw=True)

    # Updating that output would rebuild the widget under the reader's hand. So newer stills go
    # to an empty output after it, and the server moves them into place as it saves.
    later = display({}, metadata={"mathlearn": {"still": None}}, raw=True, display_id=True)
    return lambda *newer: later.update(
        {}, metadata={"mathlearn": {"still": _output(*newer)}}, raw=True
    )


def close(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget until it is closed, along with all that it refers to."""
    widget.unobserve_all()
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in (*children, *filter(None, parts)):
        close(part)


def _output(still: bytes | None, description: str) -> dict[str, Any]:
    if still is None:
        return {"data": {"text/plain": description}, "metadata": {}}
    (width,) = unpack(">I", still[16:20])  # where a PNG's header gives it
    return {
        "data": {"text/plain": description, "image/png": b64encode(still).decode()},
        "metadata": {"image/png": {"width": width // SHARPNESS, "alt": description}},
    }


def _replace_earlier_runs(view: widgets.Widget) -> None:
    request: Any = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        for earlier_run, earlier in _shown[cell]:
            if earlier_run != run:
                close(earlier)
        _shown[cell] = [each for each in _shown[cell] if each[0] == run] + [(run, view)]
