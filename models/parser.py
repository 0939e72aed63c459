"""Loads a spaCy pipeline."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordfit.models.errors import native_imports

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline


class _VectorRows(Mapping[int, int]):
    """By a word's hash. spaCy's own dictionary of them takes 70 MB, and this takes 7."""

    def __init__(self, rows: dict[int, int]) -> None:
        keys = np.fromiter(rows, np.uint64, len(rows))
        order = keys.argsort()
        self._keys = keys[order].data
        self._rows = np.fromiter(rows.values(), np.uint16, len(rows))[order].data

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError(key)
        return self._rows[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def load_parser(folder: Path, unused: Sequence[str]) -> Pipeline:
    with native_imports():
        import spacy
        import srsly

    # First, so that the pipeline can have the memory that this frees.
    rows = _VectorRows(srsly.read_msgpack(folder / "vocab" / "key2row"))
    pipeline = spacy.load(folder, exclude=[*unused, "vectors"])
    vectors = pipeline.vocab.vectors
    vectors.data, vectors.key2row = np.load(folder / "vocab" / "vectors"), rows
    return pipeline
