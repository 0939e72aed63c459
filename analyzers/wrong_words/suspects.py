"""The places where the tagger thinks that another word, or none, may be right."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.catalogue.confusions import Confusion, Confusions, Place
from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.tagger import TaggedSentence
from wordfit.models.tables import Floats

# Log odds. Most places are below the first, and add nothing to any doubt that matters.
_FAINTEST, _SUREST = -8, 30


class Suspect(NamedTuple):
    phrase: Phrase
    """Empty where a word is missing."""
    form: str
    """The fix; "" drops the phrase."""
    confusion: Confusion
    odds: float
    """The tagger's log odds for the fix against the text, before the error's rate is counted."""
    chance: float
    """That the fix is right, by the tagger and the rate."""
    doubt: float
    """That any fix there is."""
    early_doubt: float = 1
    """Of the whole sentence, half way through the tagger."""


class Proposer:
    def __init__(self, confusions: Confusions, weight: Callable[[Confusion], float]) -> None:
        """`weight` multiplies an error's rate for this writer."""
        self._confusions, self._weight = confusions, weight
        self._priors: dict[int, tuple[tuple[str, ...], Floats]] = {}

    def suspects(
        self, sentence: Sentence, tagged: TaggedSentence, least: float
    ) -> Iterator[Suspect]:
        """The best fix for each word and each gap whose chance is at least `least`, in order."""
        places = self._confusions.places(sentence.tokens)
        for _, same in groupby(places, lambda place: (place.start, place.start == place.end)):
            best, total = (-math.inf, 0.0, "", Place(0, 0, {})), 0.0
            for place in same:
                forms, priors = self._rivals(place)
                odds = tagged.score(Slot(sentence.text, place.start, place.end, forms))
                index = int((weighed := odds + priors).argmax())
                if not weighed[index] > _FAINTEST:
                    continue
                weighed = np.minimum(weighed, _SUREST)
                total += float(np.exp(weighed).sum())
                if weighed[index] > best[0]:
                    best = float(weighed[index]), float(odds[index]), forms[index], place
            log_odds, own_odds, form, (start, end, rivals) = best
            if (chance := math.exp(log_odds) / (1 + total)) >= least:
                phrase = Phrase(sentence, start, end)
                doubts = total / (1 + total), tagged.early_doubt
                yield Suspect(phrase, form, rivals[form], own_odds, chance, *doubts)

    def _rivals(self, place: Place) -> tuple[tuple[str, ...], Floats]:
        if (known := self._priors.get(id(place.rivals))) is None:
            rates = [each.rate * self._weight(each) for each in place.rivals.values()]
            known = self._priors[id(place.rivals)] = tuple(place.rivals), np.log(rates, dtype="f")
        return known
