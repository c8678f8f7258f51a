"""Turn one notebook into one HTML page that needs no other file and no network."""

from base64 import b64encode
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from .course import CourseError
from .formulas import with_formulas

# No widget and no script: a page has no kernel behind it.
OUTPUT_KINDS = [
    "image/png",
    "image/jpeg",
    "image/svg+xml",
    "text/html",
    "text/markdown",
    "text/latex",
    "text/plain",
]


class HandoutExporter(HTMLExporter):
    def __init__(self, *, solutions: bool) -> None:
        config = Config()
        config.NbConvertBase.display_data_priority = OUTPUT_KINDS
        config.TagRemovePreprocessor.remove_cell_tags = set() if solutions else {"solution"}
        config.TagRemovePreprocessor.remove_all_outputs_tags = {"exercise"}
        super().__init__(
            config=config,
            template_file="handout.html.j2",
            extra_template_paths=[str(Path(__file__).parent / "templates")],
        )

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        plain_markdown = super().markdown2html
        return with_formulas(source, lambda text: plain_markdown(context, text))

    def page(self, notebook: NotebookNode, source: Path, pages: dict[Path, str]) -> BeautifulSoup:
        """The page for the notebook at `source`. `pages` names the page of each exported file."""
        resources = {"code_colours": HtmlFormatter().get_style_defs(".highlight")}
        html, _ = self.from_notebook_node(notebook, resources)
        page = BeautifulSoup(html, "html.parser")
        set_title(page, source.stem)
        point_links_at_pages(page, source.parent, pages)
        embed_pictures(page, source.parent)
        return page


def set_title(page: BeautifulSoup, fallback: str) -> None:
    """Name the page after its first heading."""
    for pilcrow in page.select("a.anchor-link"):
        pilcrow.decompose()
    page.select("title")[0].string = page.h1.get_text() if page.h1 else fallback


def point_links_at_pages(page: BeautifulSoup, folder: Path, pages: dict[Path, str]) -> None:
    """A link to a file that is not exported would be dead, so only its words stay."""
    for link in page.select("main a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc or not url.path:
            continue
        name = pages.get((folder / unquote(url.path)).resolve())
        if name:
            link["href"] = url._replace(path=quote(name)).geturl()
        else:
            link.unwrap()


def embed_pictures(page: BeautifulSoup, folder: Path) -> None:
    """nbconvert's embed_images would do this, but it also closes each <details> too early."""
    for picture in page.select('img[src]:not([src^="data:"])'):
        path = folder / unquote(str(picture["src"]))
        kind = guess_type(path.name)[0] or ""
        if not (kind.startswith("image/") and path.is_file()):
            raise CourseError(f"{picture['src']} is not a picture file on this computer.")
        picture["src"] = f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
