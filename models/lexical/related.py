"""Words related to a word, by a wordnet and by word vectors."""

from __future__ import annotations

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from wordfit.models.rows import WordRows
from wordfit.models.tables import load_table


class Relation(IntEnum):
    ANTONYM = 0
    NONE = 1
    HYPERNYM = 2
    SIMILAR = 3
    SYNONYM = 4


class Link(NamedTuple):
    relation: int
    sense: int
    """The rank of the word's first sense that has the relation."""
    other_sense: int
    """The rank of that sense for the related word."""
    similarity: int
    """The cosine of the two vectors, in hundredths."""


class RelatedWords:
    def __init__(self, path: Path) -> None:
        table = load_table(path)
        self._heads = WordRows(table, "heads")
        self._words = table.words("words")
        self._starts, self._others, self._links = table["starts"], table["others"], table["links"]

    def of(self, lemma: str, pos: str) -> dict[str, Link]:
        head = self._heads.get(f"{lemma}/{pos}")
        if head is None:
            return {}
        rows = slice(*self._starts[head : head + 2])
        pairs = zip(self._others[rows].tolist(), self._links[:, rows].T.tolist(), strict=True)
        return {self._words[other]: Link(*link) for other, link in pairs}
