"""Point a page's links and pictures at what the export has, and at no other host."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

from ...language import tr
from .book import Chapter
from .formulas import CITATION, TAG, anchor
from .words import WORDS


def address_of(chapter: Chapter) -> str:
    return quote(chapter.page)


def equation_addresses(chapters: list[Chapter]) -> dict[str, str]:
    """Where each numbered equation first appears."""
    return {
        number: f"{address_of(chapter)}#{quote(anchor(number))}"
        for chapter in reversed(chapters)
        for cell in chapter.cells
        if cell.cell_type == "markdown"
        for number in TAG.findall(cell.source)
    }


def link_citations(text: BeautifulSoup, equations: Mapping[str, str]) -> None:
    for words in text.find_all(string=CITATION):
        if words.find_parent(["a", "code", "pre", "span", "summary"]):
            continue
        parts: list = CITATION.split(str(words))
        for place in range(1, len(parts), 2):
            address, parts[place] = equations.get(parts[place]), f"({parts[place]})"
            if address:
                parts[place] = text.new_tag("a", href=address, string=parts[place])
        words.replace_with(*parts)


def point_links_at_pages(text: BeautifulSoup, folder: Path, pages: Mapping[Path, str]) -> None:
    """A link to a file that is not exported would be dead, so only its words stay."""
    for link in text.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme in ("http", "https", "mailto") or url.netloc or not url.path:
            continue
        if page := pages.get((folder / unquote(url.path)).resolve()):
            link["href"] = url._replace(path=page).geturl()
        else:
            link.unwrap()


def embed_pictures(text: BeautifulSoup, folder: Path) -> Iterator[str]:
    """Yields the address of each picture that is not a file here. Its description stands in."""
    for picture in text.select('img[src]:not([src^="data:"])'):
        address = str(picture["src"])
        is_remote = bool(urlsplit(address).netloc)
        path, kind = folder / unquote(address), guess_type(address)[0] or ""
        if not is_remote and kind.startswith("image/") and path.is_file():
            picture["src"] = f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
            continue
        words = tr(WORDS["picture"], description=picture.get("alt") or address)
        as_link = is_remote and not picture.find_parent("a")
        picture.replace_with(text.new_tag("a", href=address, string=words) if as_link else words)
        yield address
