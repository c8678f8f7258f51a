"""Real JupyterLab on loopback, in headless Chromium. Browser tests and benchmarks share it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Playwright

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
QUIET_BROWSER = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


def find_chromium(playwright: Playwright) -> str | None:
    names = "chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET_BROWSER)


def free_port() -> int:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def wait_for_server(url: str, server: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(url, timeout=1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server at {url} did not start.")


@dataclass(frozen=True)
class Lab:
    url: str
    token: str
    folder: Path

    @contextmanager
    def open(
        self, browser: Browser, notebook: str, init_script: str = "", **options: bool
    ) -> Iterator[Page]:
        """A page of 1280×720 with the notebook open. Its kernel ends with it."""
        page = browser.new_page(viewport={"width": 1280, "height": 720}, **options)
        page.add_init_script(init_script)
        workspace = f"{self.url}/lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/notebooks/{notebook}?token={self.token}")
        try:
            wait_until_idle(page)
            yield page
        finally:
            page.evaluate(f"{NOTEBOOK}?.sessionContext?.shutdown()")
            page.close()


@contextmanager
def serve(folder: Path, *, plain: bool = False, python: str = sys.executable) -> Iterator[Lab]:
    """`mathlearn lab` on this folder, or with `plain`, `jupyter lab` as it comes."""
    port, token = free_port(), secrets.token_hex(16)
    command = (
        ["jupyterlab", f"--notebook-dir={folder}"] if plain else ["mathlearn", "lab", str(folder)]
    )
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    flags += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    # With Node.js on the path, every new page would start it to see if JupyterLab needs building.
    flags += ["--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}"]
    with tempfile.TemporaryDirectory() as scratch:
        for name, values in SETTINGS.items():
            path = Path(scratch, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        environment = os.environ | {
            "JUPYTER_TOKEN": token,
            "JUPYTERLAB_SETTINGS_DIR": str(Path(scratch, "settings")),
            "JUPYTERLAB_WORKSPACES_DIR": str(Path(scratch, "workspaces")),
        }
        server = subprocess.Popen(
            [python, "-m", *command, *flags],
            cwd=scratch,
            env=environment,
            stderr=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        try:
            wait_for_server(f"http://127.0.0.1:{port}/api", server)
            yield Lab(f"http://127.0.0.1:{port}", token, folder)
        finally:
            server.terminate()
            server.wait()


def wait_until_idle(page: Page) -> None:
    kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=60_000)


def command(page: Page, name: str, wait: bool = True) -> None:
    page.evaluate(f"async name => {{ {'await' * wait} jupyterapp.commands.execute(name) }}", name)


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def bring_into_view(part: Locator) -> None:
    """Twice, because JupyterLab lays a cell out only when it comes near the window."""
    for _ in range(2):
        part.evaluate("part => part.scrollIntoView({block: 'start'})")
        part.page.wait_for_timeout(150)


def set_slider(slider: Locator, share: float) -> None:
    """Put the handle this far along its track."""
    slider.locator(".noUi-target").evaluate(
        """(track, share) => {
          const {min, max} = track.noUiSlider.options.range;
          track.noUiSlider.set(min + share * (max - min));
        }""",
        share,
    )
