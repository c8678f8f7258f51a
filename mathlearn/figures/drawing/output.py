"""Put a widget in a cell's output, and free it when that cell is run again."""

from base64 import b64encode
from collections import defaultdict
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from . import png

_shown: defaultdict[str, list[tuple[str, widgets.Widget]]] = defaultdict(list)  # by cell


def show(view: widgets.Widget | None, still: png.Pixels | None, description: str) -> None:
    """One output with both forms: a running notebook takes the widget, any other reader the PNG."""
    forms: dict[str, Any] = {"text/plain": description}
    metadata: dict[str, Any] = {}
    if still is not None:
        forms["image/png"] = b64encode(png.encode(still)).decode()
        metadata["image/png"] = {"width": still.shape[1] // png.SHARPNESS, "alt": description}
    if view:
        version = {"version_major": 2, "version_minor": 0}
        forms["application/vnd.jupyter.widget-view+json"] = version | {"model_id": view.model_id}
        metadata["mathlearn"] = {"live": True}
        _replace_earlier_runs(view)
    display(forms, metadata=metadata, raw=True)


def close(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget until it is closed, along with all that it refers to."""
    widget.unobserve_all()
    if isinstance(widget, widgets.Play):
        widget.playing = False
        widget.send_state("playing")
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in (*children, *filter(None, parts)):
        close(part)


def _replace_earlier_runs(view: widgets.Widget) -> None:
    request: Any = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        for earlier_run, earlier in _shown[cell]:
            if earlier_run != run:
                close(earlier)
        _shown[cell] = [each for each in _shown[cell] if each[0] == run] + [(run, view)]
