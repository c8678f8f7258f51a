"""Name the full-width punctuation that a Chinese keyboard puts into code."""

import re
import string

from .language import tr

PLAIN = {chr(ord(sign) + 0xFEE0): sign for sign in string.punctuation + string.digits}
PLAIN |= dict(zip("。、“”‘’【】《》\u3000", ".,\"\"''[]<> ", strict=True))
TEXT_OR_COMMENT = re.compile(r"""(?s:('{3}|"{3}).*?\1)|(['"])(?:\\.|(?!\2).)*\2|#.*""")


def full_width_note(source: str) -> str:
    """What to say about code that raised a SyntaxError; empty if no such sign is in it."""
    code = TEXT_OR_COMMENT.sub(lambda text: "\n" * text[0].count("\n"), source)
    signs = dict.fromkeys(sign for sign in code if sign in PLAIN)
    if not signs:
        return ""
    changes = [
        tr(
            "Line {number}: change [ {typed} ] to [ {plain} ].",
            number=code[: code.index(sign)].count("\n") + 1,
            typed=sign,
            plain=PLAIN[sign],
        )
        for sign in signs
    ]
    advice = tr(
        "This code has full-width characters, which Python cannot read. Switch your keyboard to "
        "English, and type them again."
    )
    return "\n".join([advice, *changes])
