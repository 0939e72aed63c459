"""Picks examples that differ from each other, and one that is like the writer's sentence."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.lessons.clarification import frequency
from wordfit.lessons.terms import Term
from wordfit.models.language import Language

_FUNCTION_WORD_FREQUENCY = 1e-3


@dataclass(eq=False)
class Candidate:
    phrase: Phrase
    credit: str
    tier: int = 0
    """A higher tier is used only when the lower ones run out."""
    score: float = 0

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(filter(str.isalpha, self.phrase.sentence.tokens.lower))

    @cached_property
    def pattern(self) -> tuple[str, str, str]:
        """The word's form, and the tokens on each side of it."""
        phrase, tokens = self.phrase, self.phrase.sentence.tokens
        words = ["", *tokens.lower, ""]
        before, after = tokens.index(phrase.start), tokens.index(phrase.end) + 1
        return phrase.text.lower(), words[before], words[after]

    def overlap(self, other: Candidate) -> float:
        return len(self.words & other.words) / max(1, len(self.words | other.words))

    def is_twin(self, other: Candidate) -> bool:
        return self.overlap(other) >= self.phrase.sentence.language.facts.lessons.too_alike

    def repeat_cost(self, other: Candidate) -> float:
        costs = self.phrase.sentence.language.facts.lessons.repeat_costs
        by_part = costs.form, costs.word_before, costs.word_after
        parts = zip(by_part, self.pattern, other.pattern, strict=True)
        return costs.all_words * self.overlap(other) + sum(cost for cost, a, b in parts if a == b)


class WritersSentence:
    def __init__(self, language: Language, text: str, terms: Sequence[Term]) -> None:
        self._language = language
        sentence = Sentence(language, text)
        found = next((match for term in terms if (match := term.pattern.search(text))), None)
        self._phrase = Phrase(sentence, *found.span()) if found else None
        at = sentence.tokens.index(found.start()) if found else 0
        compared = {form for term in terms for form in term.forms}
        self.clues: dict[str, float] = {}
        """Its telling words: a rare one near the compared word weighs most."""
        for index, word in enumerate(sentence.tokens.lower):
            rarity = math.log10(_FUNCTION_WORD_FREQUENCY / frequency(language, word))
            if word.isalpha() and word not in compared and rarity > 0:
                distance = abs(index - at) if found else 0
                self.clues[word] = max(self.clues.get(word, 0), rarity / (2 + distance))

    def closest(self, candidates: Sequence[Candidate]) -> Candidate:
        """By words in common, and the BiLSTM's view of the two slots, which holds their syntax."""
        likeness = np.array(
            [sum(w for word, w in self.clues.items() if word in c.words) for c in candidates], float
        )
        if self._phrase:
            slots = [self._phrase.slot(), *(candidate.phrase.slot() for candidate in candidates)]
            contexts = self._language.bilstm.contexts(slots)
            contexts /= np.linalg.norm(contexts, axis=1, keepdims=True)
            likeness += contexts[1:] @ contexts[0]
        alike = dict(zip(candidates, likeness.tolist(), strict=True))
        return max(candidates, key=lambda c: (-c.tier, alike[c], c.score))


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
            worth[other] -= best.repeat_cost(other)
            tiers[other] += best.is_twin(other)
    return chosen
