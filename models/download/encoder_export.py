"""Turns a RoBERTa checkpoint into int8 ONNX graphs, without PyTorch."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from safetensors import safe_open

from wordfit.models.download.tagger_export import export_tagger
from wordfit.models.download.transformer import LAYERS, Transformer
from wordfit.models.scorers.graph import save_graph
from wordfit.models.tables import Floats, Table, quantize_rows

WORDS = "roberta.embeddings.word_embeddings.weight"


def export_encoder(
    downloads: Path,
    target: Path,
    outliers: dict[int, float],
    kept: NDArray[np.intp] | None,
    deltas: Table,
) -> None:
    """`kept` lists the tokens to keep, if not all. `deltas` make the tagger."""
    checkpoint: Any
    with safe_open(downloads / "model.safetensors", "np") as checkpoint:
        words = checkpoint.get_tensor(WORDS)
        bias = checkpoint.get_tensor("lm_head.bias")
        save_subwords(downloads, target, words, kept)
        if kept is not None:
            words, bias = words[kept], bias[kept]
        network = partial(Transformer, checkpoint.get_tensor, outliers)
        save_graph(_masked_layers(network()), target / "graph.onnx")
        save_graph(_masked_head(network(), words, bias), target / "head.onnx")
        export_tagger(checkpoint.get_tensor, deltas, outliers, bias, target)


def save_subwords(
    downloads: Path, target: Path, words: Floats, kept: NDArray[np.intp] | None
) -> None:
    """As `Subwords` reads them."""
    tokenizer = json.loads((downloads / "tokenizer.json").read_bytes())
    if kept is not None:
        tokenizer["model"]["vocab"] = [tokenizer["model"]["vocab"][row] for row in kept]
        for token in tokenizer["added_tokens"]:
            token["id"] = int(np.searchsorted(kept, token["id"]))
    (target / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    embeddings, scales = quantize_rows(words if kept is None else words[kept])
    np.save(target / "embeddings.npy", embeddings)
    np.save(target / "scales.npy", scales)


def _masked_layers(network: Transformer) -> onnx.ModelProto:
    hidden = network.positioned("embeddings")
    for layer in range(LAYERS):
        # Only the mask's own state is read after the last.
        hidden = network.layer(hidden, layer, "masks" if layer == LAYERS - 1 else None)
    return network.graph.model({"embeddings": np.float32, "masks": np.int64}, hidden)


def _masked_head(network: Transformer, words: Floats, bias: Floats) -> onnx.ModelProto:
    state = network.norm(network.activated("states", "lm_head.dense"), "lm_head.layer_norm")
    scores = network.graph.op("LogSoftmax", network.graph.linear(state, words, bias), axis=-1)
    return network.graph.model({"states": np.float32}, scores)
