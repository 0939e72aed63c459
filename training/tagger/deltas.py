"""Stores what the tagger has learned, under the names that the product merges it by."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from training.tagger.network import EXIT_SHIFT, NORMS, PARTS, Network
from wordfit.models.tables import load_table, quantized, save_table


def _tensors(network: Network) -> Iterator[tuple[str, Tensor]]:
    for number, layer in enumerate(network.layers):
        prefix = f"roberta.encoder.layer.{number}"
        for attribute, parts in PARTS.items():
            adapted = getattr(layer, attribute)
            ups, biases = adapted.up.chunk(len(parts)), adapted.bias.chunk(len(parts))
            # The parts of the attention share theirs.
            yield f"{prefix}.{parts[0].rpartition('.')[0]}.down", adapted.down
            for part, up, bias in zip(parts, ups, biases, strict=True):
                yield f"{prefix}.{part}.weight.up", up.T
                yield f"{prefix}.{part}.bias", bias
        for attribute, name in NORMS.items():
            yield from getattr(layer, attribute).named_parameters(f"{prefix}.{name}")
    for head in ("word_head", "gap_head", "exit"):
        yield from getattr(network, head).named_parameters(head)
    yield from {"rest_scale": network.rest_scale, "several": network.several}.items()
    yield "extras", network.extras.weight[1:]


def _shift(name: str) -> int:
    return EXIT_SHIFT if name == "exit.out.bias" else 0


@torch.no_grad()
def load_deltas(network: Network, path: Path) -> None:
    table = load_table(path)
    for name, tensor in _tensors(network):
        tensor.copy_(torch.from_numpy(table.floats(name) - _shift(name)))


def save_deltas(network: Network, extras: Sequence[str], path: Path) -> None:
    columns: dict[str, Any] = {"extra_words": extras}
    for name, tensor in _tensors(network):
        columns |= quantized(name, tensor.detach().cpu().numpy() + _shift(name))
    save_table(path, **columns)
