"""Lay the chapters out as linked pages. A handout needs no other file and no network."""

import re
import sys
from html import escape, unescape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...language import tr
from . import formulas, links
from .book import Chapter, Edition
from .cells import cells_html
from .markdown import MARKED, PUNCTUATED
from .words import NAMES, TAGS, WORDS, translated

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def warn(chapter: str, message: str) -> None:
    print(f"{chapter}: {message}", file=sys.stderr)


class Pages:
    def __init__(self, chapters: list[Chapter], edition: Edition, style: str = "") -> None:
        self.chapters, self.edition, self.style = chapters, edition, style
        self.equations = links.equation_addresses(chapters)
        self.texts = {chapter.name: self._text(chapter) for chapter in chapters}
        self.entries = [self._entry(chapter) for chapter in chapters]

    def chapter(self, chapter: Chapter, live: dict[str, Any] | None = None) -> str:
        """`live` is what the live site's scripts are told about this page."""
        place, text = self.chapters.index(chapter), self.texts[chapter.name]
        around: list[Any] = [None, *self.entries, None]
        return self._render(
            "chapter.html.j2",
            chapter.source.name,
            title=self._plain(around[place + 1]["title"]),
            text=str(text),
            is_english=chapter.source.suffix == ".md",  # the note on the data is not translated
            sections=[{"id": h2["id"], "title": _inside(h2)} for h2 in text.select("h2[id]")],
            previous=around[place],
            next=around[place + 2],
            live=live,
        )

    def front(self, figure: str = "", live: dict[str, Any] | None = None) -> str:
        return self._render("front.html.j2", "index", title="mathlearn", figure=figure, live=live)

    def _text(self, chapter: Chapter) -> BeautifulSoup:
        text, folder = (
            BeautifulSoup(cells_html(chapter.cells), "html.parser"),
            chapter.source.parent,
        )
        pages = {each.source: links.address_of(each) for each in self.chapters}
        links.point_links_at_pages(text, folder, pages)
        links.link_citations(text, self.equations)
        for address in links.embed_pictures(text, folder):
            warn(
                chapter.source.name,
                tr(
                    "The picture {address} is not on this computer, so the page only names it.",
                    address=address,
                ),
            )
        for heading in text.select("h1, h2, h3, h4, h5, h6"):
            heading["id"] = heading.get_text().replace(" ", "-")  # as in Jupyter, for old links
        for header in text.select("th:empty"):
            header.name = "td"  # an empty corner heads nothing
        for table in text.select("table"):
            table.wrap(text.new_tag("div", attrs={"class": "wide"}))
        return text

    def _entry(self, chapter: Chapter) -> dict[str, Any]:
        heading = self.texts[chapter.name].h1
        return {
            "name": chapter.name,
            "address": links.address_of(chapter),
            "title": _inside(heading) if heading else escape(chapter.name),
            "is_lesson": chapter.is_lesson,
        }

    def _plain(self, html: str) -> str:
        drawn = BeautifulSoup(self._with_formulas(html, ""), "html.parser")
        for picture in drawn.select("svg"):
            picture.decompose()
        return drawn.get_text()

    def _with_formulas(self, html: str, chapter: str) -> str:
        def formula(mark: re.Match[str]) -> str:
            tex = unescape(mark["tex"])
            try:
                if mark["kind"] == "inline":
                    return formulas.inline_html(tex)
                return formulas.display_html(tex, self.equations)
            except formulas.FormulaError as error:
                warn(
                    chapter,
                    tr(
                        "The formula {tex} is shown as it was typed ({error}).",
                        tex=tex.strip(),
                        error=error,
                    ),
                )
                return f"<code>{mark['tex']}</code>"

        return MARKED.sub(formula, PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html))

    def _render(self, template: str, chapter: str, **parts: Any) -> str:
        html = TEMPLATES.get_template(template).render(
            words=translated(WORDS),
            tags=TAGS,
            names=NAMES,
            entries=self.entries,
            edition=self.edition,
            style=self.style,
            **parts,
        )
        html = self._with_formulas(html, chapter)
        return html.replace("<!-- glyphs -->", formulas.glyphs(html), 1)


def _inside(heading: Tag) -> str:
    """Without its links, since it will be the words of a link."""
    return re.sub("</?a( [^>]*)?>", "", heading.decode_contents())
