"""A plain web host on loopback, for the live site. Browser tests and benchmarks share it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

FIRST_SLIDER = ".mathlearn-figure[data-live] input[type=range]"
ALL_RAN = "body[data-ran]"


@dataclass
class Host:
    url: str
    fetched: list[Path]
    is_up: bool = True


@contextmanager
def host(site: Path) -> Iterator[Host]:
    """It serves the site under a sub-path, compresses nothing, and sends no special header."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            with suppress(ConnectionError):  # a page may close in the middle of a file
                super().__init__(*arguments, directory=str(site.parent))

        def do_GET(self) -> None:
            if served.is_up:
                served.fetched.append(Path(self.translate_path(self.path)))
                super().do_GET()

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        served = Host(f"http://127.0.0.1:{server.server_port}/{site.name}/", [])
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield served
        finally:
            server.shutdown()
