"""The format of trained files: named arrays and word lists in an .npz, with no pickles."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordfit.models.errors import ModelError

Floats = NDArray[np.float32]

_SMALLEST_QUANTIZED = 40_000


class Table(dict[str, NDArray[Any]]):
    def words(self, name: str) -> list[str]:
        return self[name].tobytes().decode().split("\n")

    def index(self, name: str) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words(name))}

    def floats(self, name: str) -> Floats:
        """As `quantized` stored them."""
        values, scales = self[name].astype(np.float32), self.get(f"{name}.scales")
        return values if scales is None else values * scales[:, None]


def quantize_rows(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / np.float32(127)
    return np.round(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def quantized(name: str, values: Floats) -> dict[str, NDArray[Any]]:
    """Columns for a table. A large matrix is int8, with a scale for each row."""
    if values.size < _SMALLEST_QUANTIZED:
        return {name: values.astype(np.float16)}
    return dict(zip((name, f"{name}.scales"), quantize_rows(values), strict=True))


def load_table(path: Path) -> Table:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return Table(arrays)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path} is missing or damaged. Install wordfit again.") from error


def save_table(path: Path, **columns: NDArray[Any] | Sequence[str] | Sequence[float]) -> None:
    arrays: dict[str, Any] = {name: _array(column) for name, column in columns.items()}
    np.savez_compressed(path, **arrays)


def _array(column: Any) -> NDArray[Any]:
    if isinstance(column, np.ndarray) or not isinstance(column[0], str):
        return np.asarray(column)
    return np.frombuffer("\n".join(column).encode(), np.uint8)
