"""The language of everything that the package says."""

import gettext
from pathlib import Path

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).with_name("locale")

_language, _catalogue = "en", gettext.NullTranslations()


def set_language(language: str) -> None:
    """From now on, figures, feedback and errors are in English ("en") or in Chinese ("zh")."""
    global _language, _catalogue
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}.")
    _language = language
    _catalogue = gettext.translation("mathlearn", CATALOGUES, [language], fallback=language == "en")


def current_language() -> str:
    return _language


def tr(message: str, /, **values: object) -> str:
    """A whole sentence or label, translated, with the values put in its {braces}."""
    translated = _catalogue.gettext(message) if message else ""
    return translated.format(**values) if values else translated


def tr_count(one: str, many: str, n: int, /, **values: object) -> str:
    """The same for a message about {n} things."""
    return _catalogue.ngettext(one, many, n).format(n=n, **values)


def tr_as(context: str, message: str, /) -> str:
    """The same for a word that is translated differently in different places."""
    return _catalogue.pgettext(context, message)


def to_translate(message: str) -> str:
    """Mark a constant for the catalogue. It goes through `tr` when it is used."""
    return message
