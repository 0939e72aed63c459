"""Fits CatBoost models and stores them as `wordfit.models.trees` reads them."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordfit.models.tables import save_table
from wordfit.models.trees import Features

QUIET = {"verbose": False, "allow_writing_files": False, "random_seed": 0, "thread_count": 1}


def feature_names(rows: Sequence[Features]) -> list[str]:
    return sorted({name for row in rows for name in row})


def save_trees(model: Any, names: Sequence[str], path: Path, shift: float = 0) -> None:
    """`shift` is added to every score."""
    with tempfile.TemporaryDirectory() as folder:
        model.save_model(f"{folder}/model.json", format="json")
        dump = json.loads(Path(folder, "model.json").read_bytes())
    trees = dump["oblivious_trees"]
    deepest = max(len(tree["splits"]) for tree in trees)
    columns = np.zeros((deepest, len(trees)), np.int16)
    # A shallower tree is padded with splits that no value passes.
    borders = np.full((deepest, len(trees)), np.inf, np.float32)
    leaves = np.zeros((len(trees), 2**deepest), np.float32)
    scale, (bias,) = dump["scale_and_bias"]
    for index, tree in enumerate(trees):
        for depth, split in enumerate(tree["splits"]):
            columns[depth, index] = split["float_feature_index"]
            borders[depth, index] = split["border"]
        leaves[index, : len(tree["leaf_values"])] = np.array(tree["leaf_values"]) * scale
    save_table(
        path,
        features=names,
        columns=columns,
        borders=borders,
        leaves=leaves.astype(np.float16),
        bias=np.array(bias + shift),
    )
