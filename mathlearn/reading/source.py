"""From a path or an upload to text."""

import re
from pathlib import Path

from .limits import check_bytes

NOT_A_TABLE = "The file is not a table saved as text or .xlsx: save it as CSV or .xlsx first."
# The bytes that numbers and rows are not made of.
_WORDS = bytes(set(range(256)) - set(b'0123456789+-.,;"\t\n'))


def load(source: str | Path | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | Path):
        raise ValueError(f"Give the path of a file, not a value of type {type(source).__name__}.")
    if "://" in str(source):
        raise ValueError("Web addresses are not read: download the file and give its path.")
    try:
        path = Path(source).expanduser()
        if path.exists() and not path.is_file():
            raise ValueError(f"{path} is a folder or a device, not a file.")
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise FileNotFoundError(f"There is no file {path.absolute()}.") from None
    except (OSError, RuntimeError) as error:
        raise ValueError(f"{source} cannot be opened: {error}.") from None


def decode(raw: bytes, encoding: str | None) -> str:
    """The text, with every line ending in a single line feed."""
    import chardet

    codec = encoding or chardet.detect(_clues(raw))["encoding"]
    if codec is None or raw.startswith(b"%PDF"):
        raise ValueError(NOT_A_TABLE)
    try:
        text = raw.decode(codec)
    except (LookupError, UnicodeError):
        text = None
    # A wrong guess may garble a name, but it must leave every digit and separator in place.
    guessed = not encoding and not codec.lower().startswith(("utf-8", "utf-16", "utf-32"))
    if text is None or guessed and _skeleton(text.encode()) != _skeleton(raw):
        raise ValueError(
            f"The file cannot be read as {codec}: "
            "name its encoding, as in encoding='cp1252' or encoding='gbk'."
        )
    if "\0" in text:
        raise ValueError(NOT_A_TABLE)
    if "\r" in text:
        text = re.sub("\r\r+\n", "\n", text) if "\r\r\n" in text else text
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\n\x1a") + "\n"


def _clues(raw: bytes) -> bytes:
    """The lines that say something about the encoding. Rows of digits would drown them."""
    if b"\0" in raw:  # UTF-16, or not text
        return raw
    lines = [] if raw.isascii() else raw.splitlines()
    return b"\n".join([line for line in lines if not line.isascii()])


def _skeleton(raw: bytes) -> bytes:
    return raw.translate(None, _WORDS)
