"""A word's other spellings, and the word that it is regularly made from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Derivation:
    pos: str
    base_pos: str
    rewrites: tuple[tuple[str, str], ...]
    """A pattern, and what the base has in its place."""
    meaning: str
    """The derivative's, from `{base}` and its `{meaning}`."""


@dataclass(frozen=True)
class Families:
    """The rules only propose: the caller must find the word in a list."""

    spellings: tuple[tuple[str, str], ...] = ()
    """A pattern, and what another country writes for it."""
    open_compounds: tuple[str, ...] = ()
    """Patterns for the hyphenated words that mean the same when written with spaces."""
    derivations: tuple[Derivation, ...] = ()
    compound_links: tuple[str, ...] = ()
    """What may stand between the parts of a closed compound, "" included."""
    compound_meaning: str = ""
    """A compound's, from its hard part: `{base}` and its `{meaning}`."""

    def other_spellings(self, word: str) -> tuple[str, ...]:
        others = _rewritten(word, self.spellings)
        return (*others, word.replace(" ", "-")) if self.is_open_spelling(word) else others

    def is_open_spelling(self, phrase: str) -> bool:
        """Whether it may stand for a hyphenated word, as *time consuming* does."""
        return " " in phrase and any(
            re.fullmatch(pattern, phrase.replace(" ", "-")) for pattern in self.open_compounds
        )

    def bases(self, word: str, pos: str) -> Iterator[tuple[str, Derivation]]:
        for derivation in self.derivations:
            if derivation.pos == pos and " " not in word:
                yield from ((base, derivation) for base in _rewritten(word, derivation.rewrites))


@lru_cache(maxsize=20_000)
def _rewritten(word: str, rewrites: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    others = (re.sub(pattern, replacement, word, count=1) for pattern, replacement in rewrites)
    return tuple(other for other in others if other != word)
