"""What only the text around a sentence can tell: quotations, and terms of art."""

from __future__ import annotations

import re
from collections.abc import Mapping

from wordfit.analyzers.results import Flag

_FEWEST_USES_OF_A_TERM = 3
_TIMES_THE_USUAL_RATE = 12
# A quotation that runs on into the next paragraph is not closed; one that ends here may not be opened.
_QUOTATION = re.compile(
    r'(?<![\w.,!?])"(?=\S)[^"]*(?:"|$)'
    r'|^[^"]*[.,!?]"(?!\w)'
    r"|«[^«»]*»"
    r"|(?<![\w.,!?])'(?=\w)(?:[^']|(?<=\w)'(?=\w)){1,600}+'(?!\w)"
)


def quotations(paragraph: str) -> list[tuple[int, int]]:
    return [match.span() for match in _QUOTATION.finditer(paragraph)]


def is_term(flag: Flag, uses: Mapping[str, int], document_words: int) -> bool:
    """Whether the document uses the word often, and far more often than text in general does."""
    if flag.usual_zipf is None:
        return False
    expected = document_words * 10 ** (flag.usual_zipf - 9)
    return bool(uses[flag.lemma] >= max(_FEWEST_USES_OF_A_TERM, _TIMES_THE_USUAL_RATE * expected))
