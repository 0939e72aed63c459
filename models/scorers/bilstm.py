"""The BiLSTM: one pass over a sentence scores any known word in any of its slots."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordfit.models.scorers.graph import open_session
from wordfit.models.scorers.scorer import Slot
from wordfit.models.tables import Floats, load_table
from wordfit.models.words import tokenize

EDGE, UNKNOWN, NAME, NUMBER = "<edge>", "<unknown>", "<name>", "<number>"
_BATCH = 32
_SHORTEST_PART, _LONGEST_HEAD = 3, 20


class Vocabulary:
    def __init__(self, ids: dict[str, int], has_compounds: bool) -> None:
        self.ids = ids
        self._has_compounds = has_compounds

    def head(self, word: str) -> str:
        """An unseen compound counts as its longest known ending: *bluegrassmuziek*, *muziek*."""
        if not self._has_compounds or word in self.ids:
            return word
        starts = range(max(_SHORTEST_PART, len(word) - _LONGEST_HEAD), len(word) - _SHORTEST_PART)
        return next((word[start:] for start in starts if word[start:] in self.ids), word)

    def id(self, token: str) -> int:
        known = self.ids.get(token.lower() if token[0].isupper() else self.head(token.lower()))
        if known is not None:
            return known
        return self.ids[NUMBER if token.isdigit() else NAME if token[0].isupper() else UNKNOWN]


class BiLSTM:
    def __init__(self, folder: Path, has_compounds: bool) -> None:
        table = load_table(folder / "bilstm-words.npz")
        self.ranks = table.index("words")
        """Of the words that it knows, by their frequency."""
        self.vocabulary = Vocabulary(self.ranks, has_compounds)
        self._rows, self._scales = table["vectors"], table["scales"]
        self._bias = table["bias"]
        self._session = open_session(folder / "bilstm.onnx")

    def zipf(self, phrase: str) -> float:
        """Log10 of its rarest word's uses in a billion, from its rank; 0 for an unknown one."""
        ranks = [self.ranks.get(word) for word in phrase.split()]
        return min((0 if rank is None else 8 - math.log10(rank + 1) for rank in ranks), default=9)

    def score(self, slots: Sequence[Slot]) -> list[Floats]:
        scores = []
        for slot, context in zip(slots, self.contexts(slots), strict=True):
            ids = np.array([self.ranks.get(word, -1) for word in slot.words], np.intp)
            known = self._vectors(ids) @ context + self._bias[ids]
            scores.append(np.where(ids < 0, np.float32("nan"), known))
        return scores

    def contexts(self, slots: Sequence[Slot]) -> Floats:
        """A vector for what is around each slot."""
        by_sentence: dict[str, list[int]] = defaultdict(list)
        for row, slot in enumerate(slots):
            by_sentence[slot.sentence].append(row)
        contexts = np.empty((len(slots), self._rows.shape[1]), np.float32)
        order = sorted(by_sentence, key=len)
        for first in range(0, len(order), _BATCH):
            batch = list(map(tokenize, order[first : first + _BATCH]))
            lengths = np.array([len(tokens.words) + 2 for tokens in batch], np.int32)
            ids = np.full((lengths.max(), len(batch)), self.ranks[EDGE])
            rows, before, after = [], [], []
            for column, tokens in enumerate(batch):
                ids[1 : lengths[column] - 1, column] = list(map(self.vocabulary.id, tokens.words))
                for row in by_sentence[tokens.text]:
                    rows.append(row)
                    before.append((tokens.index(slots[row].start), 0, column))
                    after.append((tokens.index(slots[row].end) + 1, 1, column))
            inputs = {
                "words": self._vectors(ids),
                "lengths": lengths,
                "before": np.array(before, np.int64),
                "after": np.array(after, np.int64),
            }
            contexts[rows] = self._session.run(None, inputs)[0]
        return contexts

    def _vectors(self, ids: NDArray[np.intp]) -> Floats:
        return np.asarray(self._rows[ids] * self._scales[ids][..., None])
