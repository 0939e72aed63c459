"""A paragraph's sentences, each with its language."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordfit.prose import PLACEHOLDER, sentence_spans

if TYPE_CHECKING:
    from wordfit.models.identifier import Identifier

LONGEST_SENTENCE = 1000


class Part(NamedTuple):
    start: int
    end: int
    language: str


def outline(paragraph: str, languages: Sequence[str], identifier: Identifier) -> list[Part]:
    language = identifier.language(paragraph, languages)
    spans = [piece for span in sentence_spans(paragraph) for piece in _pieces(paragraph, *span)]
    if len(spans) == 1:
        return [Part(*spans[0], language)]
    # A sentence is in its paragraph's language unless it is clearly in another.
    return [Part(*span, identifier.language(paragraph[slice(*span)], [language])) for span in spans]


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Text with no full stop is cut at a comma or a space, so that its cost stays in step."""
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        cut = text.rfind(", ", limit - LONGEST_SENTENCE // 2, limit) + 1 or text.rfind(
            " ", start, limit
        )
        if cut > start:
            yield start, cut
        else:
            # No word is this long.
            cut = text.find(" ", limit, end)
            if cut < 0:
                return
        start = cut + 1
    yield start, end


def readable(sentence: str) -> str:
    """The models take a capital X for the name of something, which is what code and maths are."""
    return sentence.replace(PLACEHOLDER, "X")
