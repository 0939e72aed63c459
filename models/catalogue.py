"""The sets of words that learners confuse."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

POS_LETTERS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r", "quantifier": "q"}
SUREST_GRADE = 3


@dataclass(frozen=True)
class ConfusionSet:
    pos: Mapping[str, str]
    """Each word's part of speech, as a letter."""
    notes: Mapping[str, str]
    errors: Mapping[tuple[str, str], int]
    """Pairs of a wrong and a right word, each graded by how surely it is an error when the right
    one fits much better. A set with none is for examples only."""
    rule: str = "near-synonym"

    @classmethod
    def of_user(cls, words: Sequence[str], pos: str, notes: Mapping[str, str]) -> ConfusionSet:
        errors = dict.fromkeys(permutations(words, 2), SUREST_GRADE)
        return cls(dict.fromkeys(words, POS_LETTERS[pos]), notes, errors)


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
                    {
                        error.partition(" > ")[::2]: grade
                        for error, grade in entry["errors"].items()
                    },
                    part.get("rule", "near-synonym"),
                )
            )
    return sets
