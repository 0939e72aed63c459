"""Loads a spaCy pipeline."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordfit.models.errors import native_imports
from wordfit.models.rows import HashRows

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline


# Nearly every entry of the file's MessagePack map is a 64-bit key and a 16-bit row.
_USUAL_ENTRY = np.dtype({"names": ["key", "row"], "formats": [">u8", ">u2"], "offsets": [1, 10]})
_NUMBER = rb"([\x00-\x7f]|\xcc.|\xcd..|\xce.{4}|\xcf.{8})"
_UP_TO_AN_UNUSUAL_ENTRY = re.compile(rb"((?:\xcf.{8}\xcd..)*+)(?:%b%b)?" % (_NUMBER, _NUMBER), re.S)
_MAP_HEADER = 5


def _vector_rows(path: Path) -> HashRows:
    """spaCy's own dictionary of them takes 70 MB, and a fifth of a second to read."""
    found = _UP_TO_AN_UNUSUAL_ENTRY.findall(path.read_bytes(), _MAP_HEADER)
    usual = (run + _widened(key, 9) + _widened(row, 3) if key else run for run, key, row in found)
    entries = np.frombuffer(b"".join(usual), _USUAL_ENTRY)
    return HashRows(entries["key"].astype(np.uint64), entries["row"].astype(np.uint16))


def _widened(number: bytes, size: int) -> bytes:
    """Its first byte says its size, unless that is all of it."""
    return (number[1:] or number).rjust(size, b"\0")


def load_parser(folder: Path, unused: Sequence[str]) -> Pipeline:
    with native_imports():
        import spacy

    pipeline = spacy.load(folder, exclude=[*unused, "vectors"])
    vectors = pipeline.vocab.vectors
    vectors.data = np.load(folder / "vocab" / "vectors")
    vectors.key2row = _vector_rows(folder / "vocab" / "key2row")
    return pipeline
