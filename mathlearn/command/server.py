"""What the course adds to the Jupyter server.

Installing the package enables this module as a server extension, which only keeps still pictures
in saved notebooks. The two classes take effect where a setting names them, as `mathlearn lab` does.
"""

import json
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from traitlets import default

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once. Otherwise TCP holds small ones back, and a drag stutters."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Don't report "busy" for a widget's message: JupyterLab would redraw its toolbars."""
        parts: list[Any] = self.session.feed_identities(outgoing_msg)[1]
        _, header, parent, _, content, *_ = parts
        busy = json.loads(header)["msg_type"] == "status" and b'"busy"' in content
        if not (busy and json.loads(parent).get("msg_type") == "comm_msg"):
            super().handle_outgoing_message(stream, outgoing_msg)


class OwnKernelOnly(KernelSpecManager):
    """Offer one kernel: the Python that runs this server, which is sure to have mathlearn."""

    @default("kernel_dirs")
    def _look_nowhere_else(self) -> list[str]:
        return []


def keep_stills(notebook: dict[str, Any]) -> dict[str, Any]:
    """Return the notebook with each live figure reduced to its still picture and its text.

    A widget dies with its kernel. Saved, it would show "model not found" in place of the picture.
    The argument is not changed.
    """
    cells = [
        {**cell, "outputs": _stills(cell["outputs"])} if "outputs" in cell else cell
        for cell in notebook["cells"]
    ]
    return {**notebook, "cells": cells}


def _stills(outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A live output is followed by an empty one, which holds its still if it has been moved."""
    kept = []
    for output in outputs:
        notes = output.get("metadata", {}).get("mathlearn", {})
        if "live" in notes:
            data = {kind: value for kind, value in output["data"].items() if kind != WIDGET_VIEW}
            kept.append({**output, "data": data})
        elif "still" not in notes:
            kept.append(output)
        elif newer := notes["still"]:
            kept[-1] = kept[-1] | newer | {"metadata": kept[-1]["metadata"] | newer["metadata"]}
    return kept


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and "cells" in (model.get("content") or {}):
        model["content"] = keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
