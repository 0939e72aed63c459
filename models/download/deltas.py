"""Merges what wordfit has trained into the checkpoint that it was trained on."""

from __future__ import annotations

import numpy as np

from wordfit.models.download.transformer import Tensors
from wordfit.models.tables import Floats, Table


def stored_delta(deltas: Table, name: str) -> Floats:
    """A large one is int8, with a scale for each row."""
    values = deltas[name].astype(np.float32)
    return values * deltas[f"{name}.scales"][:, None] if f"{name}.scales" in deltas else values


def merged(base: Tensors, deltas: Table) -> Tensors:
    def tensor(name: str) -> Floats:
        if name in deltas:
            return stored_delta(deltas, name)
        if f"{name}.up" not in deltas:
            return base(name)
        down = stored_delta(deltas, f"{name.rsplit('.', 2)[0]}.down")
        return np.asarray(base(name) + stored_delta(deltas, f"{name}.up").T @ down)

    return tensor
