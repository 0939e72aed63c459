"""The model-written list of plainer words. Its header gives the format."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wordfit.models.languages import CEFR
from wordfit.models.lexical.headwords import Headword, HeadwordLines

KINDS = "TNSFP"
"""From a term that its field needs to a pompous word: ever more worth changing."""
SIMPLER, FORMAL, POMPOUS = map(KINDS.index, "SFP")


@dataclass(frozen=True)
class Entry:
    headword: str
    pos: str
    level: int
    kind: int
    senses: tuple[tuple[str, ...], ...]
    sure: frozenset[str]
    """The substitutes that mean the same in all its common uses."""
    loose: frozenset[str]
    """Those that are never a fix."""

    @property
    def words(self) -> list[str]:
        return [word for sense in self.senses for word in sense]


class Thesaurus:
    def __init__(self, path: Path) -> None:
        self._lines = HeadwordLines([path])
        self.get = lru_cache(maxsize=2000)(self._entry)

    def _entry(self, headword: str, pos: str) -> Entry | None:
        line = self._lines.get(headword, pos)
        if line is None:
            return None
        level, kind, words = line.split(" ", 2)
        marked = [sense.split(", ") for sense in words.split("; ")]
        senses = tuple(tuple(word.rstrip("!?") for word in sense) for sense in marked)
        sure, loose = (
            frozenset(word[:-1] for sense in marked for word in sense if word[-1] == mark)
            for mark in "!?"
        )
        return Entry(headword, pos, CEFR.index(level) + 1, KINDS.index(kind), senses, sure, loose)

    def heads(self) -> Iterator[Headword]:
        return self._lines.heads()

    def __iter__(self) -> Iterator[Entry]:
        return (entry for head in self.heads() if (entry := self.get(*head)))
