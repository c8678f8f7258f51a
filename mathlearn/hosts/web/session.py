"""One page's Python: it runs the cells, and answers the figures and forms that they show."""

import ast
import io
import json
import linecache
import re
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from ...full_width import full_width_note
from .views import Views

MOST_CHARACTERS = 30_000  # of one cell's text: an endless loop may print without end
MAGIC = re.compile(r"^\s*[%!]|^[\w.]+\?+$", re.MULTILINE)


class Printer(io.TextIOBase):
    """Sends text as it comes, so that it is not lost if the cell has to be stopped."""

    def __init__(self, emit: Callable[..., None]) -> None:
        self.emit, self.room = emit, MOST_CHARACTERS

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            self.emit(kind="text", text=text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.emit(kind="too_long")
        return len(text)


class Session:
    """`send` takes each output as JSON, while a request is being answered."""

    def __init__(self, send: Callable[[str], None], names: dict[str, Any]) -> None:
        self.emit = lambda **output: send(json.dumps(output))
        self.names = names
        self.views = Views(self.emit)
        self.lacking: dict[str, str] = {}  # names left undefined, and for want of which library

    def answer(self, request: str, content: Any = None) -> str:
        """`content` is the memory of a file that the reader has chosen."""
        call, *arguments = json.loads(request)
        if content:
            arguments.append(content.to_bytes())
        return json.dumps(getattr(self if call == "run" else self.views, call)(*arguments))

    def run(self, number: int, source: str) -> dict[str, Any]:
        name, printer = f"<cell {number}>", Printer(self.emit)
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
        result: dict[str, Any] = {}
        with (
            redirect_stdout(printer),
            redirect_stderr(printer),
            self.views.of_cell(number) as marks,
        ):
            try:
                self._execute(source, name, result)
            except BaseException as error:
                if isinstance(error, SyntaxError) and MAGIC.search(source):
                    result["missing"] = "IPython"
                else:
                    result["error"] = True
                    self.emit(kind="error", text=report(error, source)[-MOST_CHARACTERS:])
        return result | {"passed": bool(marks) and all(marks)}

    def _execute(self, source: str, name: str, result: dict[str, Any]) -> None:
        """Statement by statement, so that a missing library stops only what needs it."""
        statements = ast.parse(source, name).body
        result["functions"] = [s.name for s in statements if isinstance(s, ast.FunctionDef)]
        for statement in statements:
            is_shown = statement is statements[-1] and not source.rstrip().endswith(";")
            try:
                if is_shown and isinstance(statement, ast.Expr):
                    value = eval(compile(ast.Expression(statement.value), name, "eval"), self.names)
                    if value is not None:
                        self.views.display(value)
                else:
                    exec(compile(ast.Module([statement], []), name, "exec"), self.names)
            except (ModuleNotFoundError, NameError) as error:
                wanted = error.name or ""
                library = self.lacking.get(wanted) if isinstance(error, NameError) else wanted
                if not library:
                    raise
                result["missing"] = library.partition(".")[0]
                self.lacking |= dict.fromkeys(names_bound(statement), library)


def names_bound(statement: ast.stmt) -> list[str]:
    nodes = list(ast.walk(statement))
    imported = [n.asname or n.name.partition(".")[0] for n in nodes if isinstance(n, ast.alias)]
    return imported + [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]


def report(error: BaseException, source: str) -> str:
    """A traceback with the reader's own lines alone."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename.startswith("<cell")]
    note = full_width_note(source) if isinstance(error, SyntaxError) else ""
    return "".join(summary.format(chain=False)) + note
