"""Text as the tokens of a transformer."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from tokenizers import Tokenizer

from wordfit.models.tables import Floats


class Encoded(NamedTuple):
    ids: list[int]
    """With the marks for the start and the end."""
    ends: list[int]

    def token_at(self, offset: int) -> int:
        """The token that holds this character, or the next that is no space."""
        return bisect_right(self.ends, offset) + 1


class Subwords:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._scales = np.load(folder / "scales.npy")
        self.first, self.last, self.mask = self.tokens("<s></s><mask>")
        # A writer's own "<mask>" is text.
        self._tokenizer.encode_special_tokens = True
        self.word_tokens = lru_cache(maxsize=30_000)(self.tokens)

    def tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def sentence(self, text: str) -> Encoded:
        """Its first word is read as after a space, like any other."""
        encoding = self._tokenizer.encode(f" {text}", add_special_tokens=False)
        ends = [end - 1 for _, end in encoding.offsets]
        return Encoded([self.first, *encoding.ids, self.last], ends)

    def embed(self, tokens: ArrayLike) -> Floats:
        ids = np.asarray(tokens)
        return np.asarray(self._embeddings[ids] * self._scales[ids][..., None])

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """Unit vectors: the mean of each word's embeddings."""
        tokens = [self.word_tokens(f" {word}") for word in words]
        starts = np.cumsum([0, *map(len, tokens[:-1])])
        vectors = np.add.reduceat(self.embed([token for word in tokens for token in word]), starts)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def text(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))
