"""Merges what wordfit has trained into the checkpoint that it was trained on."""

from __future__ import annotations

import numpy as np

from wordfit.models.download.transformer import Tensors
from wordfit.models.tables import Floats, Table


def merged(base: Tensors, deltas: Table) -> Tensors:
    def tensor(name: str) -> Floats:
        if name in deltas:
            return deltas.floats(name)
        if f"{name}.up" not in deltas:
            return base(name)
        down = deltas.floats(f"{name.rsplit('.', 2)[0]}.down")
        return np.asarray(base(name) + deltas.floats(f"{name}.up").T @ down)

    return tensor
