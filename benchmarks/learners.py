"""Learners' sentences and their corrections, from M2 files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from training.pools import detokenize


class Correction(NamedTuple):
    place: int
    """How many characters other than spaces come before it."""
    wrong: str
    right: str


class Essay(NamedTuple):
    """One sentence of an essay, as it was typed."""

    text: str
    corrections: list[Correction]

    def correction_at(self, offset: int) -> Correction | None:
        place = offset - self.text.count(" ", 0, offset)
        return next(
            (c for c in self.corrections if c.place <= place < c.place + len(c.wrong)), None
        )

    def confirms(self, offset: int, word: str, fix: str) -> bool:
        """Strict: the corpus replaces just this word with just this fix."""
        correction = self.correction_at(offset)
        return correction is not None and correction[1:] == (word.lower(), fix.lower())


def write_and_improve(folder: Path, split: str = "train") -> Iterator[Essay]:
    for level in "ABC":
        text = (folder / f"{level}.{split}.gold.bea19.m2").read_text(encoding="utf-8")
        for entry in text.strip().split("\n\n"):
            source, *edits = entry.split("\n")
            tokens, corrections = source.split(" ")[1:], []
            for edit in edits:
                span, kind, right, *_ = edit[2:].split("|||")
                first, after = map(int, span.split())
                if kind not in ("noop", "UNK") and after > first:
                    place = len(detokenize(" ".join(tokens[:first])).replace(" ", ""))
                    wrong = "".join(tokens[first:after]).lower()
                    corrections.append(Correction(place, wrong, right.lower()))
            yield Essay(detokenize(" ".join(tokens)), corrections)
