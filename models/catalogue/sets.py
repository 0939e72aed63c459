"""The sets of words that learners confuse."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, permutations
from pathlib import Path

from wordfit.models.catalogue.entries import Entries, Table

POS_LETTERS = {
    "noun": "n",
    "verb": "v",
    "adjective": "a",
    "adverb": "r",
    "quantifier": "q",
    "function": "p",
}
SUREST_GRADE = 3
_ARROW = " > "
_ERRORS = re.compile(r'\n(?:errors\b|").*')


@dataclass(frozen=True)
class ConfusionSet:
    pos: Mapping[str, str]
    """Each word's part of speech, as a letter."""
    notes: Mapping[str, str]
    errors: Mapping[tuple[str, str], int]
    """Pairs of a wrong and a right word, each graded by how surely it is an error when the right
    one fits much better. A set with none is for examples only."""
    rule: str = "near-synonym"
    causes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By wrong word and then by first language: why its speakers make the error."""
    is_family: bool = False
    """If so, its notes only tell its own words apart."""


@dataclass(frozen=True)
class UserSet:
    """Words that the user's readers confuse. Each may be flagged in favour of any other."""

    words: tuple[str, ...]
    pos: str
    """verb, noun, adjective or adverb."""
    notes: tuple[tuple[str, str], ...] = ()
    """Pairs of a word and its note."""
    language: str = "en"

    def as_set(self) -> ConfusionSet:
        errors = dict.fromkeys(permutations(self.words, 2), SUREST_GRADE)
        pos = dict.fromkeys(self.words, POS_LETTERS[self.pos])
        return ConfusionSet(pos, dict(self.notes), errors)


class Catalogue:
    """The written sets, and then the families."""

    def __init__(self, folder: Path, families: Callable[[], Iterable[ConfusionSet]]) -> None:
        self._written = Entries(folder, "set", _ERRORS, _written_set)
        self._load_families = families

    def __iter__(self) -> Iterator[ConfusionSet]:
        return chain(self._written, self._families)

    def get(self, error: tuple[str, str]) -> ConfusionSet | None:
        """The first that has this wrong and right word."""
        written = next(self._written.having(_ARROW.join(error)), None)
        return written or self._families_by_error.get(error)

    @cached_property
    def _families(self) -> list[ConfusionSet]:
        return list(self._load_families())

    @cached_property
    def _families_by_error(self) -> dict[tuple[str, str], ConfusionSet]:
        return {error: each for each in reversed(self._families) for error in each.errors}


def _written_set(entry: Table, file: Table) -> ConfusionSet:
    pos: Table = entry.get("pos_of") or dict.fromkeys(entry["notes"], entry["pos"])
    return ConfusionSet(
        {word: POS_LETTERS[name] for word, name in pos.items()},
        entry["notes"],
        {error.partition(_ARROW)[::2]: grade for error, grade in entry["errors"].items()},
        file.get("rule", "near-synonym"),
        entry.get("causes", {}),
    )
