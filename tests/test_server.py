import copy
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.base import (
    BaseKernelWebsocketConnection as Connection,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from websocket import create_connection

from mathlearn.command import server
from mathlearn.command.server import WIDGET_VIEW, keep_stills

# The real launcher, with one addition: it records what the system says of each kernel socket.
LAUNCH = """
import socket, sys
from pathlib import Path
from mathlearn.command.copies import copy_course
from mathlearn.command.lab import open_lab
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler as Handler

def on_message(self, message):
    option = self.ws_connection.stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    self.write_message(f"no delay: {bool(option)}")

Handler.on_message = on_message
copy_course(Path("我的 课程"), Path("course"))
open_lab(sys.argv[1:])
"""


def run_notebook():
    data = {"image/png": "AAAA", "text/plain": "figure", WIDGET_VIEW: {"model_id": "1"}}
    outputs = [
        new_output("display_data", dict(data), metadata={"mathlearn": {"live": True}}),
        new_output("display_data", dict(data)),  # the learner's own widget
        new_output("stream", text="hello"),
    ]
    return new_notebook(cells=[new_markdown_cell("# Hi"), new_code_cell("f()", outputs=outputs)])


def without_the_live_widget(notebook):
    expected = copy.deepcopy(notebook)
    del expected.cells[1].outputs[0].data[WIDGET_VIEW]
    return expected


def test_only_the_marked_widget_view_is_dropped():
    notebook = run_notebook()
    expected = without_the_live_widget(notebook)
    assert keep_stills(notebook) == expected
    assert notebook != expected
    assert keep_stills(expected) == expected


def test_the_extension_alone_keeps_stills_and_leaves_the_websocket(tmp_path):
    app = ServerApp(root_dir=str(tmp_path), kernel_websocket_connection_class=Connection)
    app.contents_manager = app.contents_manager_class(parent=app, root_dir=str(tmp_path))
    server._load_jupyter_server_extension(app)
    notebook = run_notebook()
    model = {"type": "notebook", "content": notebook}
    app.contents_manager.run_pre_save_hooks(model, "a.ipynb")
    assert model["content"] == without_the_live_widget(notebook)
    assert app.kernel_websocket_connection_class is Connection


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """`mathlearn lab`, not activated, for a user who has another python3 kernel and address."""
    home = tmp_path_factory.mktemp("lab")
    (home / "course/notebooks").mkdir(parents=True)
    for name in ["01_next.ipynb", "00_start.ipynb"]:
        nbformat.write(new_notebook(), home / "course/notebooks" / name)
    (home / "kernels/python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (home / "kernels/python3/kernel.json").write_text(json.dumps(other))
    (home / "jupyter_server_config.json").write_text('{"ServerApp": {"ip": "localhost"}}')
    places = ["JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    environment = {**os.environ, **dict.fromkeys(places, str(home)), "PATH": os.defpath}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    command = [sys.executable, "-c", LAUNCH, "--no-browser", "我的 课程", "--allow-root"]
    with subprocess.Popen([*command, "--port", port], cwd=home, env=environment) as process:
        try:
            deadline = time.monotonic() + 90
            while not list(home.glob("jpserver-*-open.html")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            yield json.loads(next(home.glob("jpserver-*.json")).read_text(encoding="utf-8"))
        finally:
            process.terminate()


def ask(lab, path, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"token {lab['token']}"}
    request = Request(lab["url"] + quote(path), data, headers, method=method)
    return build_opener(ProxyHandler({})).open(request, timeout=60)


def test_lab_opens_the_first_lesson_on_loopback_behind_a_token(lab):
    assert lab["hostname"] == "127.0.0.1"
    assert Path(lab["root_dir"]).name == "我的 课程"
    with ask(lab, "") as response:
        assert "/lab/tree/notebooks/00_start.ipynb" in response.url
    with pytest.raises(OSError, match="403"):
        ask({**lab, "token": ""}, "api/contents")


def test_lab_offers_only_its_own_kernel(lab):
    with ask(lab, "api/kernelspecs") as response:
        kernels = json.load(response)["kernelspecs"].values()
    assert [kernel["spec"]["argv"][0] for kernel in kernels] == [sys.executable]


def test_the_kernel_socket_has_no_delay(lab):
    with ask(lab, "api/kernels", {}) as response:
        kernel = json.load(response)["id"]
    with socket.create_connection(("127.0.0.1", lab["port"]), timeout=60) as connection:
        url = f"ws://127.0.0.1:{lab['port']}/api/kernels/{kernel}/channels?token={lab['token']}"
        with closing(create_connection(url, socket=connection)) as websocket:
            websocket.send("")
            answer = next(text for text in websocket if text.startswith("no delay"))
    assert answer == "no delay: True"


def test_installing_the_package_is_enough_for_saved_notebooks_to_keep_stills(lab):
    notebook = run_notebook()
    model = {"type": "notebook", "format": "json", "content": notebook}
    ask(lab, "api/contents/notebooks/第一 课.ipynb", model, "PUT").close()
    saved = nbformat.read(Path(lab["root_dir"]) / "notebooks/第一 课.ipynb", 4)
    assert saved == without_the_live_widget(notebook)
