"""Reads documents, with what `prose` needs to know of languages."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from wordfit import prose
from wordfit.cache.memory import Memory
from wordfit.errors import WordfitError
from wordfit.models.languages import LANGUAGE_NAMES, language_table
from wordfit.prose.segmenter import SegmentCache
from wordfit.settings import LANGUAGES, Settings

if TYPE_CHECKING:
    from wordfit.cache.saved_results import SavedResults
    from wordfit.models.identifier import Identifier

FEWEST_LETTERS_FOR_A_NOTICE = 40


@cache
def conventions() -> prose.Conventions:
    """Not by way of `Language`, which imports NumPy."""
    return prose.Conventions.of(language_table(code)["prose"] for code in LANGUAGES)


class DocumentReader:
    """Remembers each paragraph's sentences, so that the identifier loads only for new text."""

    def __init__(self, saved: SavedResults | None = None) -> None:
        self._segments: SegmentCache = Memory(saved, lambda rows: [prose.Segment(*r) for r in rows])
        # A check is followed by requests about the same text, and a report reads its own often.
        self.read = lru_cache(maxsize=1)(self._read)

    def _read(self, text: str, markup: str, languages: tuple[str, ...]) -> prose.Document:
        segmenter = prose.Segmenter(conventions(), languages, self._identify, self._segments)
        try:
            return prose.read(text, markup, segmenter)
        except prose.UnreadableText as error:
            raise WordfitError(str(error)) from error

    def _identify(self, text: str, expected: Sequence[str]) -> str:
        return self._identifier.language(text, expected)

    @cached_property
    def _identifier(self) -> Identifier:
        from wordfit.models.identifier import Identifier

        return Identifier()


def language_notice(document: prose.Document, settings: Settings) -> str:
    total = sum(document.languages.values())
    for code, name in LANGUAGE_NAMES.items():
        letters = document.languages[code]
        if code not in settings.languages and letters > max(total / 2, FEWEST_LETTERS_FOR_A_NOTICE):
            codes = ", ".join(f'"{each}"' for each in (*settings.languages, code))
            return (
                f"This text is mostly {name}, which is off. "
                f"To check it, set languages = [{codes}] in wordfit.toml."
            )
    return ""
