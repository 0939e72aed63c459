"""The sets of words that learners confuse."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

POS_LETTERS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r", "quantifier": "q"}


@dataclass(frozen=True)
class ConfusionSet:
    pos: Mapping[str, str]
    """Each word's part of speech, as a letter."""
    notes: Mapping[str, str]
    errors: tuple[tuple[str, str], ...]
    """Pairs of a wrong and a right word. A set with none is for examples only."""
    rule: str = "near-synonym"

    @classmethod
    def of_user(cls, words: Sequence[str], pos: str, notes: Mapping[str, str]) -> ConfusionSet:
        return cls(dict.fromkeys(words, POS_LETTERS[pos]), notes, tuple(permutations(words, 2)))


def load_catalogue(folder: Path) -> list[ConfusionSet]:
    sets = []
    for path in sorted(folder.glob("*.toml")):
        part = tomllib.loads(path.read_text(encoding="utf-8"))
        for entry in part["set"]:
            pos = entry.get("pos_of") or dict.fromkeys(entry["notes"], entry["pos"])
            sets.append(
                ConfusionSet(
                    {word: POS_LETTERS[name] for word, name in pos.items()},
                    entry["notes"],
                    tuple(error.partition(" > ")[::2] for error in entry["errors"]),
                    part.get("rule", "near-synonym"),
                )
            )
    return sets
