"""RoBERTa's layers as int8 ONNX nodes."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from wordfit.models.scorers.graph import GraphBuilder
from wordfit.models.scorers.tagger import LONGEST_INPUT
from wordfit.models.tables import Floats

LAYERS = 12
LOWER_LAYERS = 6
"""Every sentence goes through these of the tagger's. Only a doubtful one needs the rest."""
HEADS = 12
_CONTRIB = "com.microsoft"

Tensors = Callable[[str], Floats]
"""By their names in the checkpoint."""


class Transformer:
    def __init__(self, tensor: Tensors, outliers: Mapping[int, float]) -> None:
        """`outliers` has the hidden dimensions that dwarf the rest, and how much to damp each."""
        self._tensor = tensor
        self.graph = GraphBuilder()
        self.damping = np.ones_like(tensor("lm_head.dense.bias"))
        self.damping[list(outliers)] = list(outliers.values())

    def positioned(self, embeddings: str) -> str:
        op = self.graph.op
        # RoBERTa's positions start at 2.
        places = self._tensor("roberta.embeddings.position_embeddings.weight")[2:]
        places = places + self._tensor("roberta.embeddings.token_type_embeddings.weight")
        length = op("Shape", embeddings, start=1, end=2)
        used = op("Slice", places[:LONGEST_INPUT], np.array([0]), length)
        return self.norm(op("Add", embeddings, used), "roberta.embeddings.LayerNorm")

    def layer(self, hidden: str, number: int, only: str | None = None) -> str:
        """`only` has the places whose states are wanted, if not all."""
        op, name = self.graph.op, f"roberta.encoder.layer.{number}"
        attention = f"{name}.attention"
        parts = [f"{attention}.self.{part}" for part in ("query", "key", "value")]
        if only is None:
            queries, keys, values = self.damped(hidden, *parts)
        else:
            keys, values = self.damped(hidden, *parts[1:])
            hidden = op("GatherND", hidden, only, batch_dims=1)
            (queries,) = self.damped(hidden, parts[0])
        mixed = op("MultiHeadAttention", queries, keys, values, num_heads=HEADS, domain=_CONTRIB)
        hidden = self._output(mixed, hidden, f"{attention}.output")
        wide = self.activated(hidden, f"{name}.intermediate.dense")
        return self._output(wide, hidden, f"{name}.output")

    def damped(self, hidden: str, *names: str) -> list[str]:
        """Layers whose input's outliers are moved into the weights, where int8 can hold them.

        The input may be several states side by side.
        """
        weights = [self._tensor(f"{name}.weight") for name in names]
        damping = np.resize(self.damping, weights[0].shape[1])
        damped = self.graph.op("Mul", hidden, 1 / damping)
        return [
            self.graph.linear(damped, weight * damping, self._tensor(f"{name}.bias"))
            for name, weight in zip(names, weights, strict=True)
        ]

    def activated(self, hidden: str, name: str) -> str:
        return self.graph.op("Gelu", self.damped(hidden, name)[0], domain=_CONTRIB)

    def exact(self, rows: str, name: str) -> str:
        """A layer that is too small to be worth int8."""
        product = self.graph.op("MatMul", rows, self._tensor(f"{name}.weight").T)
        return self.graph.op("Add", product, self._tensor(f"{name}.bias"))

    def norm(self, rows: str, name: str) -> str:
        scale, bias = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")
        return self.graph.op("LayerNormalization", rows, scale, bias, epsilon=1e-5)

    def _output(self, rows: str, residual: str, name: str) -> str:
        weight, bias = self._tensor(f"{name}.dense.weight"), self._tensor(f"{name}.dense.bias")
        total = self.graph.op("Add", self.graph.linear(rows, weight, bias), residual)
        return self.norm(total, f"{name}.LayerNorm")
