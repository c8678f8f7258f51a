"""A class on a real JupyterHub, on loopback, all moving the explorer's η slider at once.

Needs Linux, the `hub` and `test` extras, and configurable-http-proxy on PATH.
"""

import argparse
import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import psutil
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from mathlearn.command.course import installed_course, lessons
from tools.lab_browser import free_port, wait_for_server

PAGE = Path(__file__).parent.parent / "docs" / "jupyterhub.md"
TOKEN = secrets.token_hex(16)
PATIENCE = 300  # seconds, for any one step
# The mean seconds between movements, and the share of the track that each one covers.
HANDS = {"key presses": (1 / 2, 1 / 200), "dragging": (1 / 60, 1 / 60)}
# Nobody can log in, and students are folders of the present user, not accounts.
TRIAL_SETTINGS = """
c.JupyterHub.bind_url = {url!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {scratch!r} + "/{{username}}"
c.Spawner.environment = {{"TMPDIR": {scratch!r}}}
c.Spawner.args.append("--allow-root")
c.JupyterHub.services = [{{"name": "benchmark", "api_token": {token!r}}}]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "benchmark", "services": ["benchmark"], "scopes": scopes}}]
"""


def documented_settings() -> str:
    (settings,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    return settings


@contextmanager
def running_hub() -> Iterator[tuple[str, psutil.Process]]:
    url = f"http://127.0.0.1:{free_port()}"
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    with tempfile.TemporaryDirectory() as scratch:
        settings = documented_settings() + TRIAL_SETTINGS.format(
            url=url,
            hub_port=free_port(),
            proxy_port=free_port(),
            scratch=scratch,
            token=TOKEN,
        )
        Path(scratch, "jupyterhub_config.py").write_text(settings, encoding="utf-8")
        log = Path(scratch, "hub.log")
        with log.open("wb") as file:
            hub = subprocess.Popen(
                [sys.executable, "-m", "jupyterhub"],
                cwd=scratch,
                env=os.environ | {"PATH": path},
                stdout=file,
                stderr=file,
            )
        try:
            wait_for_server(f"{url}/hub/api", hub)
            yield url, psutil.Process(hub.pid)
        except Exception:
            print(log.read_text(encoding="utf-8")[-4000:], file=sys.stderr)
            raise
        finally:
            hub.terminate()  # the hub stops its proxy and the students' servers
            hub.wait()


def request(url: str, body: object = None) -> HTTPRequest:
    post: Any = {} if body is None else {"method": "POST", "body": json.dumps(body)}
    headers = {"Authorization": f"token {TOKEN}"}
    return HTTPRequest(
        url, headers=headers, connect_timeout=PATIENCE, request_timeout=PATIENCE, **post
    )


async def call(url: str, body: object = None) -> Any:
    response = await AsyncHTTPClient(max_clients=1000).fetch(request(url, body))
    return json.loads(response.body or "null")


async def start_server(hub: str, name: str) -> str:
    user = f"{hub}/hub/api/users/{name}"
    await call(user, {})
    await call(f"{user}/server", {})
    while (state := await call(user))["pending"]:
        await asyncio.sleep(1)
    if not state["server"]:
        raise RuntimeError(f"The server of {name} did not start.")
    return hub + state["server"]


class Notebook:
    """An open lesson, which sends its kernel the messages that JupyterLab would."""

    def __init__(self) -> None:
        self.session = Session()
        self.widgets: dict[str, dict[str, Any]] = {}
        self.pictures = 0

    async def run(self, server: str, lesson: Path) -> None:
        place = {"path": f"my-course/notebooks/{lesson.name}", "type": "notebook"}
        saved = await call(f"{server}api/contents/{place['path']}")
        kernel = (await call(f"{server}api/sessions", place))["kernel"]["id"]
        url = f"ws{server.removeprefix('http')}api/kernels/{kernel}/channels"
        self.socket = await websocket_connect(
            request(f"{url}?session_id={self.session.session}"),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
        )
        for cell in nbformat.from_dict(saved["content"]).cells:
            if cell.cell_type == "code":
                await self.ask("execute_request", {"code": cell.source, "silent": False})
        # JupyterLab talks to widgets on a second thread of the kernel.
        self.subshell = (await self.ask("create_subshell_request", {}, "control"))["subshell_id"]

    async def ask(self, kind: str, content: Any, channel: str = "shell", **header: str) -> Any:
        """Send one message, and read until the kernel has finished with it."""
        sent = self.session.msg(kind, content)
        sent["header"].update(header)
        packed = serialize_msg_to_ws_v1(sent, channel, self.session.pack)
        await self.socket.write_message(packed, binary=True)
        while packet := await asyncio.wait_for(self.socket.read_message(), PATIENCE):
            source, parts = deserialize_msg_from_ws_v1(packet)
            head, parent, _, body = map(json.loads, parts[:4])
            if parent.get("msg_id") != sent["msg_id"]:
                continue
            state = body.get("data", {}).get("state", {})
            patch = body.get("data", {}).get("content", {})
            if head["msg_type"] == "error" or "cannot be drawn" in str(patch.get("words")):
                raise RuntimeError(f"The lesson failed: {body}")
            if head["msg_type"] == "comm_open":
                self.widgets[state.get("description", "")] = state | {"id": body["comm_id"]}
            elif "marks" in patch:
                self.pictures += 1
            idle = channel == "shell" and body.get("execution_state") == "idle"
            if idle or source == "control":
                return body
        raise RuntimeError("The websocket closed.")

    async def move_eta(self, share: float) -> None:
        slider = self.widgets["η"]
        value = round(share * slider["max"])
        data = {"method": "update", "state": {"value": value}, "buffer_paths": []}
        content = {"comm_id": slider["id"], "data": data}
        await self.ask("comm_msg", content, subshell_id=self.subshell)


async def slide(notebook: Notebook, hand: str, seconds: float, seed: int) -> list[float]:
    """Each movement's wait for its picture. The hand keeps moving while the kernel is busy."""
    random, (gap, stride) = np.random.default_rng(seed), HANDS[hand]
    count = int(seconds / gap)
    moments = time.perf_counter() + np.cumsum(gap * random.uniform(0.5, 1.5, count))
    shares = abs((2 * random.random() + stride * np.arange(count)) % 2 - 1)
    waits: list[float] = []
    while (first := len(waits)) < count:
        await asyncio.sleep(moments[first] - time.perf_counter())
        # As in the browser, one update is in flight, and the newest value wins.
        due = max(first + 1, int(np.searchsorted(moments, time.perf_counter())))
        await notebook.move_eta(float(shares[due - 1]))
        waits.extend(time.perf_counter() - moments[first:due])
    return waits


def processor_seconds(hub: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in [hub, *hub.children(recursive=True)])


def megabytes(hub: psutil.Process, student: str | None) -> float:
    """PSS of a student's server and kernels, or with no student, of the hub and its proxy."""
    processes = [hub, *hub.children(recursive=True)]
    theirs = [each for each in processes if each.environ().get("JUPYTERHUB_USER") == student]
    return sum(each.memory_full_info().pss for each in theirs) / 1e6


async def time_class(hub: psutil.Process, group: list[Notebook], hand: str, seconds: float) -> None:
    for notebook in group:
        notebook.pictures = 0
    start, used = time.perf_counter(), processor_seconds(hub)
    waits = await asyncio.gather(*(slide(each, hand, seconds, i) for i, each in enumerate(group)))
    elapsed, used = time.perf_counter() - start, processor_seconds(hub) - used
    if not all(each.pictures for each in group):
        raise RuntimeError("A student's slider drew nothing.")
    pictures = sum(each.pictures for each in group)
    median, slow, slowest = 1000 * np.percentile(np.concatenate(waits), [50, 99, 100])
    print(
        f"| {len(group)} | {hand} | {median:.0f} | {slow:.0f} | {slowest:.0f} "
        f"| {pictures / elapsed / len(group):.1f} | {used / elapsed:.2f} |",
        flush=True,
    )


async def measure(url: str, hub: psutil.Process, sizes: list[int], seconds: float) -> None:
    names = [f"student{number}" for number in range(max(sizes))]
    first, *others = lessons(installed_course())
    start = time.perf_counter()
    servers = await asyncio.gather(*(start_server(url, name) for name in names))
    print(f"{len(names)} servers, started at once: {time.perf_counter() - start:.0f} s")
    start, notebooks = time.perf_counter(), [Notebook() for _ in names]
    await asyncio.gather(*(each.run(servers[i], first) for i, each in enumerate(notebooks)))
    print(f"The first lesson, run by all at once: {time.perf_counter() - start:.0f} s\n")

    print("| students | hand | median, ms | 99%, ms | slowest, ms | pictures/s each | cores busy |")
    print("|---|---|---|---|---|---|---|")
    for hand in HANDS:
        for size in sizes:
            await time_class(hub, notebooks[:size], hand, seconds)

    memory = [megabytes(hub, name) for name in names]
    print(f"\nEach student: median {np.median(memory):.0f} MB, most {max(memory):.0f} MB")
    print(f"The hub and its proxy: {megabytes(hub, None):.0f} MB")
    for lesson in others:
        await Notebook().run(servers[0], lesson)
    print(f"A student with every lesson run and left open: {megabytes(hub, names[0]):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[1, 10, 30], help="class sizes")
    parser.add_argument("--seconds", type=int, default=30, help="for each row of the table")
    options = parser.parse_args()
    if min(*options.students, options.seconds) < 1:
        parser.error("--students and --seconds must be at least 1")
    with running_hub() as (url, hub):
        asyncio.run(measure(url, hub, options.students, options.seconds))


if __name__ == "__main__":
    main()
