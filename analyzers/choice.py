"""Which of some words fits a slot."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wordfit.analyzers.sentence import Slot, read_contexts
from wordfit.analyzers.usage import REACH
from wordfit.models.grammar import match_case
from wordfit.models.language import Language

_LSTM_WEIGHT = 0.3


def choose(language: Language, slot: Slot, options: Sequence[str]) -> list[float]:
    """A probability for each option, from both language models."""
    if not options:
        return []
    gap = slot.sentence.gap(slot.start, slot.end, 2 * REACH)
    words = options if gap.left else [match_case(option, "A") for option in options]
    scores = language.encoder.fit([gap.offering(words)])[0].options
    read_contexts(language, [slot])
    assert slot.context is not None
    second = language.slots.scores(slot.context, [option.lower() for option in options])
    if not np.isnan(second).any():
        scores = (1 - _LSTM_WEIGHT) * scores + _LSTM_WEIGHT * second
    weights = np.exp(scores - scores.max())
    return [float(weight) for weight in weights / weights.sum()]
