"""What only the text around a sentence can tell: quotations, and terms of art."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wordfit.analyzers.results import Flag

_FEWEST_USES_OF_A_TERM = 3
_TIMES_THE_USUAL_RATE = 12
_LETTERS_A_WORD = 6
_CODE_SHARE_OF_A_MANUAL = 0.1
# A quotation of several paragraphs is not closed in this one, or not opened.
_QUOTATION = re.compile(
    r'(?<![\w.,!?])"(?=\S)[^"]*(?:"|$)'
    r'|^[^"]*[.,!?]"(?!\w)'
    r"|«[^«»]*»"
    r"|(?<![\w.,!?])'(?=\w)(?:[^']|(?<=\w)'(?=\w)){1,600}+'(?!\w)"
)


@lru_cache(maxsize=5000)
def quotations(paragraph: str) -> list[tuple[int, int]]:
    return [match.span() for match in _QUOTATION.finditer(paragraph)]


class Terms(NamedTuple):
    """A document's terms of art."""

    uses: Mapping[str, int]
    """Of each hard word."""
    letters: int
    code_share: float
    """Of its paragraphs, those with code in them."""

    @property
    def is_manual(self) -> bool:
        return self.code_share >= _CODE_SHARE_OF_A_MANUAL

    def has(self, flag: Flag) -> bool:
        if flag.is_computing_term and self.is_manual:
            return True
        if flag.usual_zipf is None:
            return False
        # It is used often, and far more often than text in general would have it.
        expected = self.letters / _LETTERS_A_WORD * 10 ** (flag.usual_zipf - 9)
        least: float = max(_FEWEST_USES_OF_A_TERM, _TIMES_THE_USUAL_RATE * expected)
        return self.uses[flag.lemma] >= least
