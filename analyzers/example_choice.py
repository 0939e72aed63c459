"""Picks examples that differ from each other, and one that is like the writer's sentence."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordfit.analyzers.clarification import frequency
from wordfit.analyzers.example_terms import Term
from wordfit.analyzers.sentence import Sentence, Slot, read_contexts
from wordfit.models.language import Language

_FUNCTION_WORD_FREQUENCY = 1e-3
# What a sentence loses for each chosen one that it repeats, on the scale of the score.
_SAME_FORM, _SAME_BEFORE, _SAME_AFTER, _SAME_WORDS = 0.05, 0.3, 0.3, 0.8
_TOO_ALIKE = 0.6
"""The share of words in common from which two sentences are one."""


@dataclass(eq=False)
class Candidate:
    slot: Slot
    credit: str
    tier: int = 0
    """A higher tier is used only when the lower ones run out."""
    score: float = 0

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.lower() for token in self.slot.sentence.tokens if token.isalpha())

    @cached_property
    def pattern(self) -> tuple[str, str, str]:
        """The word's form, and the tokens on each side of it."""
        slot, starts = self.slot, self.slot.sentence.starts
        tokens = ["", *map(str.lower, slot.sentence.tokens), ""]
        before, after = bisect_left(starts, slot.start), bisect_left(starts, slot.end) + 1
        return slot.text.lower(), tokens[before], tokens[after]


class WritersSentence:
    def __init__(self, language: Language, text: str, terms: Sequence[Term]) -> None:
        self._language = language
        sentence = Sentence(text)
        found = next((match for term in terms if (match := term.pattern.search(text))), None)
        self._slot = Slot(sentence, *found.span()) if found else None
        at = bisect_left(sentence.starts, found.start()) if found else 0
        compared = {form for term in terms for form in term.forms}
        self.clues: dict[str, float] = {}
        """Its telling words: a rare one near the compared word weighs most."""
        for index, word in enumerate(map(str.lower, sentence.tokens)):
            rarity = math.log10(_FUNCTION_WORD_FREQUENCY / frequency(language, word))
            if word.isalpha() and word not in compared and rarity > 0:
                distance = abs(index - at) if found else 0
                self.clues[word] = max(self.clues.get(word, 0), rarity / (2 + distance))

    def closest(self, candidates: Sequence[Candidate]) -> Candidate:
        if self._slot:
            read_contexts(self._language, [self._slot, *(c.slot for c in candidates)])
        return max(candidates, key=lambda c: (-c.tier, self._likeness(c), c.score))

    def _likeness(self, candidate: Candidate) -> float:
        """Words in common, and the BiLSTM's view of the two slots, which holds their syntax."""
        likeness = sum(weight for word, weight in self.clues.items() if word in candidate.words)
        ours, theirs = self._slot.context if self._slot else None, candidate.slot.context
        if ours is not None and theirs is not None:
            likeness += float(ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs))
        return likeness


def choose_varied(
    candidates: Sequence[Candidate], count: int, near: WritersSentence | None = None
) -> list[Candidate]:
    """Greedy: each pick makes the sentences that repeat it worth less."""
    worth = {candidate: candidate.score for candidate in candidates}
    tiers = {candidate: candidate.tier for candidate in candidates}
    chosen: list[Candidate] = []
    while worth and len(chosen) < count:
        if near and not chosen:
            best = near.closest(candidates)
        else:
            best = max(worth, key=lambda candidate: (-tiers[candidate], worth[candidate]))
        chosen.append(best)
        del worth[best]
        for other in worth:
            overlap = len(best.words & other.words) / max(1, len(best.words | other.words))
            same = zip(
                (_SAME_FORM, _SAME_BEFORE, _SAME_AFTER), best.pattern, other.pattern, strict=True
            )
            worth[other] -= _SAME_WORDS * overlap + sum(cost for cost, a, b in same if a == b)
            tiers[other] += overlap >= _TOO_ALIKE
    return chosen
