"""Loads a spaCy pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordfit.models.errors import native_imports
from wordfit.models.rows import HashRows

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline


def _vector_rows(path: Path) -> HashRows:
    """spaCy's own dictionary of them takes 70 MB, and a fifth of a second to read."""
    from srsly.msgpack import Unpacker

    with path.open("rb") as stream:
        unpacker = Unpacker(stream)
        entries = unpacker.read_map_header()
        keys, rows = np.fromiter(unpacker, np.uint64, 2 * entries).reshape(entries, 2).T
    return HashRows(keys, rows.astype(np.min_scalar_type(rows.max())))


def load_parser(folder: Path, unused: Sequence[str]) -> Pipeline:
    with native_imports():
        import spacy

    pipeline = spacy.load(folder, exclude=[*unused, "vectors"])
    vectors = pipeline.vocab.vectors
    vectors.data = np.load(folder / "vocab" / "vectors")
    vectors.key2row = _vector_rows(folder / "vocab" / "key2row")
    return pipeline
