"""Bring the Chinese catalogue up to date with the package's messages, and compile it.

python -m tools.catalogue
"""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "mathlearn"
PO = PACKAGE / "locale" / "zh" / "LC_MESSAGES" / "mathlearn.po"
MO = PO.with_suffix(".mo")
SOURCES = [("**.py", "python"), ("**.j2", "jinja2.ext:babel_extract")]
# Which arguments of each call are messages. A Mistake's or a Trap's is translated when it is shown.
CALLS = {
    "tr": (1,),
    "tr_count": (1, 2),
    "tr_as": ((1, "c"), 2),
    "to_translate": (1,),
    "Mistake": (1,),
    "Trap": (1,),
}
DATE = datetime(2027, 1, 4, tzinfo=UTC)  # fixed, so that a second run changes nothing


def translations() -> Catalog:
    return read_po(io.BytesIO(PO.read_bytes()))


def extracted(known: Catalog) -> Catalog:
    """Every message of the package, with its place and any translation that is known."""
    catalogue = Catalog(
        "zh",
        header_comment="# The Simplified Chinese of mathlearn. The translation is model-made.",
        project="mathlearn",
        version="",
        creation_date=DATE,
        revision_date=DATE,
        last_translator="model-made",
        language_team="none",
        msgid_bugs_address="none",
        fuzzy=False,
    )
    for file, line, id, _, context in extract_from_dir(PACKAGE, SOURCES, keywords=CALLS):
        earlier = known.get(id, context)
        place = [(Path(file).as_posix(), line)]
        message = catalogue.add(id, earlier.string if earlier else None, place, context=context)
        message.flags.discard("python-format")  # "95% of" is not a format
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        "{}, line {}: ".format(*message.locations[0]) + repr(message.id)
        for message in catalogue
        if message.id and not "".join(message.string or "")
    ]


def save(catalogue: Catalog) -> None:
    with PO.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, sort_by_file=True)
    MO.write_bytes(compiled(catalogue))


if __name__ == "__main__":
    save(catalogue := extracted(translations()))
    print("\n".join(untranslated(catalogue)) or "Every message has its Chinese.")
