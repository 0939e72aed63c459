"""Turns the tagger into int8 ONNX graphs."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wordfit.models.download.deltas import merged
from wordfit.models.download.transformer import LAYERS, LOWER_LAYERS, Tensors, Transformer
from wordfit.models.scorers.graph import save_graph
from wordfit.models.tables import Floats, Table, save_table


def export_tagger(
    base: Tensors, deltas: Table, outliers: Mapping[int, float], biases: Floats, target: Path
) -> None:
    """In two halves, so that a sentence that is clearly right need not go through the second."""
    tensor = merged(base, deltas)
    lower = Transformer(tensor, outliers)
    hidden = lower.positioned("embeddings")
    for layer in range(LOWER_LAYERS):
        hidden = lower.layer(hidden, layer)
    doubts = lower.graph.op(
        "Sigmoid", lower.exact(lower.activated(hidden, "exit.wide"), "exit.out")
    )
    model = lower.graph.model({"embeddings": np.float32}, hidden, doubts)
    save_graph(model, target / "tagger-lower.onnx")

    upper, hidden = Transformer(tensor, outliers), "hidden"
    for layer in range(LOWER_LAYERS, LAYERS):
        hidden = upper.layer(hidden, layer)
    model = upper.graph.model({"hidden": np.float32}, _states(upper, hidden))
    save_graph(model, target / "tagger-upper.onnx")

    words = {name: tensor(name) for name in ("rest_scale", "several", "extras")}
    save_table(
        target / "tagger-words.npz", biases=biases, extra_words=deltas["extra_words"], **words
    )


def _states(network: Transformer, hidden: str) -> str:
    """For each token, a state for its word and one for the gap before it."""
    op, one = network.graph.op, np.array([1])
    shifted = op("Pad", hidden, np.array([0, 1, 0, 0, 0, 0]))
    previous = op("Slice", shifted, np.array([0]), -one, one)
    heads = []
    for name, rows in ("word_head", hidden), ("gap_head", op("Concat", previous, hidden, axis=-1)):
        state = network.norm(network.activated(rows, f"{name}.dense"), f"{name}.norm")
        whole = op("Concat", state, network.exact(state, f"{name}.keep"), axis=-1)
        heads.append(op("Unsqueeze", whole, np.array([2])))
    return op("Concat", *heads, axis=2)
