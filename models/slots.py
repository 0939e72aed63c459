"""The BiLSTM: one pass over a sentence scores any known word in any of its slots."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordfit.models.graph import Floats, open_session
from wordfit.models.tables import load_table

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


class SlotModel:
    def __init__(self, folder: Path, has_compounds: bool) -> None:
        table = load_table(folder / "slot-words.npz")
        self.ids = table.index("words")
        self.vocabulary = Vocabulary(self.ids, has_compounds)
        self._vectors = table["vectors"] * table["scales"][:, None]
        self._bias = table["bias"]
        self._session = open_session(folder / "slot-lstm.onnx")

    def contexts(
        self, sentences: Sequence[Sequence[str]], slots: Sequence[Sequence[tuple[int, int]]]
    ) -> list[Floats]:
        """For each sentence, a vector for each slot: a range of tokens that is not looked at."""
        results = [np.empty((0, self._vectors.shape[1]), np.float32)] * len(sentences)
        order = sorted((i for i, s in enumerate(slots) if s), key=lambda i: len(sentences[i]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            lengths = np.array([len(sentences[i]) + 2 for i in batch], np.int32)
            ids = np.full((lengths.max(), len(batch)), self.ids[EDGE])
            before, after = [], []
            for column, i in enumerate(batch):
                ids[1 : lengths[column] - 1, column] = list(map(self.vocabulary.id, sentences[i]))
                before += [(start, 0, column) for start, _ in slots[i]]
                after += [(end + 1, 1, column) for _, end in slots[i]]
            inputs = {
                "words": self._vectors[ids],
                "lengths": lengths,
                "before": np.array(before, np.int64),
                "after": np.array(after, np.int64),
            }
            vectors = self._session.run(None, inputs)[0]
            for i in batch:
                results[i], vectors = vectors[: len(slots[i])], vectors[len(slots[i]) :]
        return results

    def scores(self, context: Floats, words: Sequence[str]) -> Floats:
        """About the log probability of each lower-case word; NaN for a word it never learned."""
        ids = np.array([self.ids.get(word, -1) for word in words], np.intp)
        scores = self._vectors[ids] @ context + self._bias[ids]
        return np.where(ids < 0, np.float32("nan"), scores)
