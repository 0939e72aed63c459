"""A word's substitutes from every source, ranked. A check weighs only the listed ones."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from wordfit.analyzers.hard_words import features
from wordfit.analyzers.hard_words.candidates import (
    Candidate,
    candidates,
    guessed_lemmas,
    listed_lemmas,
)
from wordfit.analyzers.hard_words.features import ALL_FEATURES, Options
from wordfit.analyzers.hard_words.selection import Judged, select
from wordfit.analyzers.hard_words.target import Target
from wordfit.models.language import Language
from wordfit.models.lexical.related import Relation

_GUESSES = 12


def substitutes(target: Target) -> list[Judged]:
    """Best first."""
    (ranked,) = rank(target.language, weigh(target.language, {target: related(target)}))
    return [each for each in ranked if _may_mean_the_same(target, each)]


def _may_mean_the_same(target: Target, judged: Judged) -> bool:
    """Vectors and the masked model also find what only fits alike, as *third* for *seventh*."""
    lemma = judged.candidate.lemma
    if target.entry is not None and lemma in target.entry.words:
        return True
    link = target.links.get(lemma)
    is_linked = link is not None and link.relation >= Relation.HYPERNYM
    facts = target.language.hard_word_facts
    if not is_linked and any(target.lemma in words.split() for words in facts.contrasts):
        return False
    if is_linked or target.entry is not None:
        return judged.chance >= facts.ranking.least_chance
    return judged.chance >= facts.ranking.least_chance_of_a_guess


def related(target: Target) -> list[Candidate]:
    """From the thesaurus, the wordnet and the word's vector neighbours."""
    return candidates(target, [*listed_lemmas(target), *target.links])


def weigh(language: Language, found: Mapping[Target, Sequence[Candidate]]) -> list[Options]:
    """Adds the masked model's guesses, and gives all the features."""
    plain = features.read_fits(language, found)
    hinted = features.read_fits(language, found, hinted=True)
    with_guesses = {}
    for (target, group), fits in zip(found.items(), hinted, strict=True):
        guessed = candidates(target, guessed_lemmas(target, fits[()].guesses(_GUESSES)))
        forms = {candidate.form for candidate in group}
        with_guesses[target] = [*group, *(c for c in guessed if c.form not in forms)]
    return [
        features.with_masked(options, bare, hint) if options.rows else options
        for options, bare, hint in zip(features.describe(with_guesses), plain, hinted, strict=True)
    ]


def rank(language: Language, found: Sequence[Options]) -> list[list[Judged]]:
    trees, ranked = language.trees("ranking", ALL_FEATURES), []
    facts = language.hard_word_facts.ranking
    for (target, _), group in zip(found, select(language, found), strict=True):
        scores = trees.scores([judged.features for judged in group]).tolist()
        merits = {
            judged.candidate: score
            + facts.weight_of_chance * math.log(chance / (1 - chance))
            + facts.weight_of_mark * (target.is_sure(lemma) - target.is_loose(lemma))
            for judged, score in zip(group, scores, strict=True)
            for chance, lemma in [(judged.chance, judged.candidate.lemma)]
        }
        ranked.append(sorted(group, key=lambda judged: -merits[judged.candidate]))
    return ranked
