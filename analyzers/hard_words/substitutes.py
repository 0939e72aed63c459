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
from wordfit.analyzers.hard_words.places import frames_at
from wordfit.analyzers.hard_words.selection import Judged, select
from wordfit.analyzers.hard_words.target import Target
from wordfit.models.grammar.inflection import PHRASE
from wordfit.models.language import Language
from wordfit.models.lexical.related import Relation

_GUESSES = 12


def substitutes(target: Target) -> list[Judged]:
    """Best first. Those that a frame rules out by name are last."""
    (ranked,) = rank(target.language, weigh(target.language, {target: related(target)}))
    kept, frames = [each for each in ranked if _may_mean_the_same(target, each)], frames_at(target)
    return sorted(kept, key=lambda each: any(f.rules_out(each.candidate.lemma) for f in frames))


def _is_linked(target: Target, lemma: str) -> bool:
    return lemma in target.links and target.links[lemma].relation >= Relation.HYPERNYM


def _may_mean_the_same(target: Target, judged: Judged) -> bool:
    """Vectors and the masked model also find what only fits alike, as *third* for *seventh*."""
    lemma, facts = judged.candidate.lemma, target.language.hard_word_facts
    listed = target.entry.words if target.entry else []
    if lemma in listed:
        return True
    contrasted = {word for words in facts.contrasts for word in words.split()}
    if _is_linked(target, lemma):
        # The wordnet has *blue* for *northern*, from the uniforms of a war.
        is_contrast = {target.lemma, lemma} <= contrasted and target.pos == "a"
        return not is_contrast and judged.chance >= facts.ranking.least_chance
    if target.lemma in contrasted or _is_slip(target.word, judged.candidate.form):
        return False
    opposites = target.language.related.of(lemma, target.pos)
    if any(opposites[word].relation == Relation.ANTONYM for word in listed if word in opposites):
        return False
    # No part of speech narrows the guesses for a function word.
    if listed and target.pos != PHRASE:
        return judged.chance >= facts.ranking.least_chance
    return judged.chance >= facts.ranking.least_chance_of_a_guess


def _is_slip(word: str, other: str) -> bool:
    """Writers mix up *effect* and *affect*, so the models take them for synonyms."""
    return len(word) == len(other) and sum(map(str.__ne__, word, other)) == 1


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
