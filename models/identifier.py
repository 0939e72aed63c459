"""Tells which language a text is in, by naive Bayes over each language's commonest words."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from wordfit.models.tables import load_table
from wordfit.models.words import WORD

STEPS_PER_ZIPF = 10
_DOUBT = 2.5 * STEPS_PER_ZIPF
"""How far another language must lead before an expected one is given up."""


class Identifier:
    def __init__(self) -> None:
        table = load_table(Path(__file__).parent / "languages.npz")
        self._rows = table.index("words")
        self._columns = table.index("languages")
        self._codes = list(self._columns)
        self._scores = table["scores"]

    def language(self, text: str, expected: Sequence[str]) -> str:
        """Any language's code. Ties go to the first that is expected."""
        words = WORD.findall(text)
        # Names say little of the sentence around them.
        plain = [word for word in words[1:] if word[0].islower()]
        if len(plain) > 1:
            words = [words[0], *plain]
        rows = [row for word in words if (row := self._rows.get(word.lower())) is not None]
        totals = self._scores[rows].sum(axis=0).tolist()
        likeliest = max(expected, key=lambda code: totals[self._columns[code]])
        best = max(totals)
        if best > totals[self._columns[likeliest]] + _DOUBT:
            return str(self._codes[totals.index(best)])
        return likeliest
