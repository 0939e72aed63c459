"""Which of some words fits a slot."""

from __future__ import annotations

from itertools import permutations

import numpy as np

from wordfit.models.grammar.edits import match_case
from wordfit.models.language import Language
from wordfit.models.scorers.scorer import Slot
from wordfit.models.tables import Floats


def choose(language: Language, slot: Slot) -> list[float]:
    """A probability for each of its words, from the language models."""
    if not slot.words:
        return []
    shares = language.wrong_word_facts.choice_weights
    (scores,) = language.masked_model.score([slot])
    (second,) = language.bilstm.score([slot._replace(words=[word.lower() for word in slot.words])])
    if not np.isnan(second).any():
        scores = (1 - shares.bilstm) * scores + shares.bilstm * second
    if shares.tagger:
        scores = scores + shares.tagger * _tagger_scores(language, slot)
    weights = np.exp(scores - scores.max())
    return [float(weight) for weight in weights / weights.sum()]


def _tagger_scores(language: Language, slot: Slot) -> Floats:
    """How firmly it keeps each word, once that is written. It knows only the catalogue's rivals."""
    words, rivals = [word.lower() for word in slot.words], language.confusions.rivals
    if len(words) < 2 or not all(b in rivals.get(a, ()) for a, b in permutations(words, 2)):
        return np.zeros(len(words), np.float32)
    left, right = slot.sentence[: slot.start], slot.sentence[slot.end :]
    filled = [
        Slot(
            left + match_case(word, "a" if left else "A") + right,
            slot.start,
            slot.start + len(word),
            [other for other in words if other != word],
        )
        for word in words
    ]
    return np.nan_to_num([-odds.max() / 2 for odds in language.tagger.score(filled)])
