"""The models that one downloaded checkpoint gives, shared by the languages that it knows."""

from __future__ import annotations

import threading
from functools import cache
from pathlib import Path

from wordfit.models.lazy import lazy
from wordfit.models.scorers.masked import MaskedModel
from wordfit.models.scorers.substitution import SubstitutionHeads
from wordfit.models.scorers.subwords import Subwords
from wordfit.models.scorers.tagger import Tagger


class Encoder:
    def __init__(self, folder: Path, heads: Path) -> None:
        self._folder, self._heads = folder, heads

    @lazy
    def subwords(self) -> Subwords:
        return Subwords(self._folder)

    @lazy
    def masked_model(self) -> MaskedModel:
        return MaskedModel(self._folder, self.subwords)

    @lazy
    def tagger(self) -> Tagger:
        return Tagger(self._folder, self.subwords)

    @lazy
    def substitution_heads(self) -> SubstitutionHeads:
        return SubstitutionHeads(self._heads, self.tagger)


_encoders, _lock = cache(Encoder), threading.Lock()


def shared_encoder(folder: Path, heads: Path) -> Encoder:
    with _lock:
        return _encoders(folder, heads)
