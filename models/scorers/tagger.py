"""The tagger: one pass over a sentence as written scores other words, or none, in all its slots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordfit.models.scorers.graph import in_batches, open_session
from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.subwords import Encoded, Subwords
from wordfit.models.tables import Floats, load_table

LONGEST_INPUT = 512
MOST_PIECES_A_WORD = 5


class TaggedSentence:
    def __init__(self, tagger: Tagger, encoded: Encoded, states: Floats, doubt: float) -> None:
        self._tagger, self._encoded, self._states = tagger, encoded, states
        self.early_doubt = doubt
        """Half way, the chance that its most doubtful word is wrong."""

    def score(self, slot: Slot) -> Floats:
        """Each word's log odds against the text as it stands, before any prior.

        An empty slot is the gap before a token. The word "" drops what the slot has.
        """
        state = self.state(slot)
        rivals, biases = self._tagger.vectors(slot.text.lower(), tuple(slot.words))
        return np.asarray(rivals @ state[:-1] + biases - state[-1])

    def fit(self, slot: Slot) -> Floats:
        """Each word's own score there. Only those of one slot compare."""
        vectors, state = np.array(list(map(self._tagger.vector, slot.words))), self.state(slot)
        return np.asarray(vectors[:, :-1] @ state[:-1] + vectors[:, -1])

    def state(self, slot: Slot) -> Floats:
        """It ends with a bonus for keeping the text. Past the longest input, it is not a number."""
        token = self._encoded.token_at(slot.start)
        if token >= len(self._states):
            return np.full(self._states.shape[-1], np.nan, np.float32)
        return np.asarray(self._states[token, int(slot.start == slot.end)])


class Tagger:
    def __init__(self, folder: Path, subwords: Subwords) -> None:
        self._subwords = subwords
        self._lower = open_session(folder / "tagger-lower.onnx")
        self._upper = open_session(folder / "tagger-upper.onnx")
        self._table = load_table(folder / "tagger-words.npz")
        self._extras = self._table.index("extra_words")
        self.vectors = lru_cache(maxsize=400)(self._vectors)
        self.vector = lru_cache(maxsize=1500)(self._word_vector)

    def score(self, slots: Sequence[Slot]) -> list[Floats]:
        tagged = self.read(slot.sentence for slot in slots)
        return [tagged[slot.sentence].score(slot) for slot in slots]

    def read(self, sentences: Iterable[str], least_doubt: float = 0) -> dict[str, TaggedSentence]:
        """Leaves out a sentence if, half way, no word's chance of being wrong is `least_doubt`."""
        encoded = [(text, self._subwords.sentence(text)) for text in dict.fromkeys(sentences)]

        def run(batch: Sequence[tuple[str, Encoded]]) -> list[tuple[Floats, float] | None]:
            embeddings = self._subwords.embed([each.ids[:LONGEST_INPUT] for _, each in batch])
            hidden, doubts = self._lower.run(None, {"embeddings": embeddings})
            doubts = doubts.max(axis=(1, 2))
            is_doubted = doubts >= least_doubt
            if not is_doubted.any():
                return [None] * len(batch)
            states = iter(self._upper.run(None, {"hidden": hidden[is_doubted]})[0])
            return [(next(states), float(d)) if d >= least_doubt else None for d in doubts]

        return {
            text: TaggedSentence(self, tokens, *result)
            for (text, tokens), result in in_batches(run, encoded, lambda each: len(each[1].ids))
            if result is not None
        }

    def first_pieces(self, words: Sequence[str]) -> Floats:
        return self._rows([word_pieces(self._subwords, word)[0] for word in words])

    def _rows(self, tokens: Sequence[int]) -> Floats:
        """The masked model's vector for each, which ends with its bias."""
        ids = np.array(tokens, np.intp)
        return np.column_stack([self._subwords.embed(ids), self._table["biases"][ids]])

    def _vectors(self, own: str, words: tuple[str, ...]) -> tuple[Floats, Floats]:
        differences = np.array([self.vector(word) for word in words]) - self.vector(own)
        # A view would keep the whole matrix in the cache a second time.
        return differences[:, :-1].copy(), differences[:, -1].copy()

    def _word_vector(self, word: str) -> Floats:
        """Its first piece's, moved by the other pieces. It ends with the word's bias."""
        table, rows = self._table, self._rows(word_pieces(self._subwords, word))
        vector: Floats = rows[0]
        if len(rows) > 1:
            vector = vector + rows[1:].mean(axis=0) * table["rest_scale"] + table["several"]
        return vector + table["extras"][self._extras[word]] if word in self._extras else vector


def word_pieces(subwords: Subwords, word: str) -> tuple[int, ...]:
    return subwords.word_tokens(f" {word}")[:MOST_PIECES_A_WORD] if word else (subwords.mask,)
