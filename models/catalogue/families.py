"""Words of one family, as sets: *success*, *succeed*, *successful*."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from wordfit.models.catalogue.sets import ConfusionSet

FAMILIES_FILE = "families.txt"
_GRADE = 2


def load_families(path: Path, notes: Mapping[str, str]) -> Iterator[ConfusionSet]:
    """A line is two words, as `WORD/POS`. `notes` has a template for each kind of word."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    for line in (line for line in lines if line[:1] != "#"):
        pos = dict(word.partition("/")[::2] for word in line.split())
        first, second = pos
        # Two of one part of speech differ by their endings, as "bored" and "boring" do.
        kinds = {w: p if pos[first] != pos[second] else f"{p}-{w[-2:]}" for w, p in pos.items()}
        yield ConfusionSet(
            pos,
            {word: notes[kind].format(word=word.capitalize()) for word, kind in kinds.items()},
            dict.fromkeys([(first, second), (second, first)], _GRADE),
            is_family=True,
        )
