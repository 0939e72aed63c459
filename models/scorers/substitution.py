"""Heads on the tagger's state of a word. They score other words in its place, with no new pass."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.tagger import TaggedSentence, Tagger
from wordfit.models.tables import Floats, load_table

GAP, PEOPLE = "gap", "people"
"""What the masked model would guess in the gap, and what people would give for the word."""


class SubstitutionHeads:
    def __init__(self, path: Path, tagger: Tagger) -> None:
        table, self._tagger = load_table(path), tagger
        self._heads = {
            name: [table.floats(f"{name}.{part}") for part in ("wide", "bias", "out", "kept")]
            for name in table.words("heads")
        }

    def score(self, tagged: TaggedSentence, slot: Slot) -> dict[str, Floats]:
        """By head, about the log probability of each word's first piece."""
        state, words = tagged.state(slot)[:-1], self._tagger.first_pieces(slot.words)
        return {name: _scores(state, words, *weights) for name, weights in self._heads.items()}


def _scores(
    state: Floats, words: Floats, wide: Floats, bias: Floats, out: Floats, kept: Floats
) -> Floats:
    hidden = np.maximum(wide @ state + bias, 0)
    # The last output estimates the softmax's sum, so the other words need not be scored.
    outputs = out @ hidden
    return np.asarray(words[:, :-1] @ (outputs[:-1] + kept * state) + words[:, -1] - outputs[-1])
